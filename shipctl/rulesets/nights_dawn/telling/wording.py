"""How the log writes distances, rolls and the names of systems."""

from math import ceil

from shipctl.combat.events import Roll
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.distances import KM


def metres(distance_km: float) -> int:
    return round(distance_km * KM)


def km(distance_km: float) -> str:
    """Rounded up to a tenth, so that what is just out of a weapon's reach never reads as in it."""
    tenths = ceil(10 * metres(distance_km) / KM)
    return f"{tenths / 10:,.1f}".removesuffix(".0") + " km"


def spaced(word: str) -> str:
    return word.replace("_", " ")


def succeeded(roll: Roll) -> bool:
    return roll.total >= TARGET_NUMBER


def against(roll: Roll) -> str:
    return f"{roll} against {TARGET_NUMBER}"
