"""One fight: dice, tactics, crew, targets and outcomes. Nothing here knows a game."""
