"""The Unisystem's roll: d10 + attribute + skill, with 9 to succeed."""

from shipctl.portable import rule

TARGET_NUMBER = 9
# What damage takes off a ship's rolls at a quarter of its damage capacity, and at a fifth.
PENALTY_AT_A_QUARTER = -2
PENALTY_AT_A_FIFTH = -4


@rule
def success_levels(total: int) -> int:
    """One at 9 and one more every 2, up to five at 17; then six at 21 and one more every 3."""
    up_to_five = min(5, max(0, total - 7) // 2)
    beyond_five = max(0, total - 18) // 3
    return up_to_five + beyond_five


@rule
def damage_penalty(left: int, capacity: int) -> int:
    if left * 5 <= capacity:
        return PENALTY_AT_A_FIFTH
    if left * 4 <= capacity:
        return PENALTY_AT_A_QUARTER
    return 0
