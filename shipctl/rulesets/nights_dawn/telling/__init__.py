"""What a referee reads: the log, what each side sees of it, the card and what `play` offers."""
