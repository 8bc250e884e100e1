"""How many dice each roll takes. The fight and the card both ask here."""

from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Ship
from shipctl.rulesets.infinite_macabre.design.crew import INITIATIVE


@rule
def attack_pool(ship: Ship, traits: int) -> int:
    """Before the target's Defense."""
    return traits + ship.penalty


@rule
def evasion_pool(ship: Ship, traits: int) -> int:
    return traits + ship.silhouette + ship.penalty


@rule
def repair_pool(ship: Ship, traits: int) -> int:
    return traits + ship.penalty


@rule
def scan_pool(ship: Ship, traits: int) -> int:
    """Within the sensors' own band."""
    return traits + ship.build.sensors + ship.penalty


def quickest_flyer(ship: Ship) -> int:
    """Who rolls initiative: the pilot, or an autopilot that is running and does better (R8)."""
    roster = ship.build.roster
    flyers = (roster.pilot, ship.build.people) if ship.autopilot else (roster.pilot,)
    return max(flyers, key=roster.dice(INITIATIVE).__getitem__)


@rule
def dice_lost_to_defense(pool: int, defense: int) -> int:
    """A chance die counts as one that the attack has rolled."""
    return max(0, min(defense, pool - 1))
