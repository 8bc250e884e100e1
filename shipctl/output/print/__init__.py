"""Cards and record sheets."""
