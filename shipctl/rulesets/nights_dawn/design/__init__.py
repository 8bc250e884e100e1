"""Building a ship: its keys, prices, stats and checks."""
