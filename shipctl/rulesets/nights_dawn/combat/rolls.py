"""The Unisystem's roll: d10 + attribute + skill, with 9 to succeed."""

from shipctl.combat.dice import Cup, roll
from shipctl.portable import rule

TARGET_NUMBER = 9


@rule
def d10(cup: Cup) -> int:
    return roll(cup, 10)


@rule
def success_levels(total: int) -> int:
    """One at 9 and one more every 2 up to five at 17; then six at 21 and one more every 3."""
    return min(5, max(0, total - 7) >> 1) + max(0, total - 18) // 3


@rule
def damage_penalty(left: int, capacity: int) -> int:
    """−2 at a quarter of the ship's damage capacity, and −4 at a fifth."""
    return -2 * (left * 4 <= capacity) - 2 * (left * 5 <= capacity)
