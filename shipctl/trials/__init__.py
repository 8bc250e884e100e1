"""Many fights: compiling the rules, playing trials on every core, and adding up."""
