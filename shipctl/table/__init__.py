"""A fight that people command: their entries, the odds from here, and the saved game."""
