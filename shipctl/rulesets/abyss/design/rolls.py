"""The numbers of every roll that a player makes, for the fight and the card alike."""

from shipctl.portable import rule
from shipctl.rulesets.abyss.design.tables import MP_PER_GEE

PERCENTILE = 100
FIRING_ORDER_DIE = 10
# A die of 100 always misses, and one at or under a tenth of the chance is critical (R16).
BEST_CHANCE = PERCENTILE - 1
CRITICAL_ONE_IN = 10


@rule
def order_of_battle_bonus(computer: int, space_tactics: int) -> int:
    return computer + space_tactics


@rule
def firing_order_modifier(pnspd: int, computer_speed: int) -> int:
    """The lowest total fires first (R13)."""
    return computer_speed - pnspd


@rule
def control_chance(space_tactics: int, hull: int, full_hull: int) -> int:
    """The pilot's skill plus the percentage of hull that is left (R11)."""
    return space_tactics + PERCENTILE * hull // full_hull


@rule
def hull_for_sure_control(space_tactics: int, full_hull: int) -> int:
    """The least hull with which the control roll cannot fail, and so is skipped (R11)."""
    return ((PERCENTILE - space_tactics) * full_hull + PERCENTILE - 1) // PERCENTILE


@rule
def attack_chance(bac: int, range_penalty: int, hexes: int, dodge_and_cover: int) -> int:
    """R14 and R15."""
    return bac - range_penalty * hexes - dodge_and_cover


@rule
def stress_dice(load: int, safe_speed: int) -> int:
    """One for each started G over the structure rating (R9)."""
    return max(0, (load - safe_speed + MP_PER_GEE - 1) // MP_PER_GEE)
