"""What a referee reads: the log's events, the card and the record sheet."""
