"""What `best` and `wisely` go by. These are a player's estimates, and no rule rests on them."""
