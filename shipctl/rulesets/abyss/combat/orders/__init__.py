"""Every order declared in a module here is one of the game's. Nothing else lists them."""
