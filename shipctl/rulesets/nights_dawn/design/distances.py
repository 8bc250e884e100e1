"""Distances are kept in metres, and speeds in metres a turn."""

KM = 1000
# A wasp at 25 g covers 1.2 km in its first turn, so a gee adds 48 m a turn (R20).
SPEED_PER_GEE = 48
# How far a salvo flies in the turn of its launch. Each later leg is twice the last.
FIRST_LEG = 1200
FIRST_ANTIMATTER_LEG = 1900
