"""Text to statements, keys and expressions. Nothing here knows a game."""
