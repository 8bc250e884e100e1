"""What the commands print for programs to read."""
