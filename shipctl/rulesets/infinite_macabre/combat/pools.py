"""How many dice each roll takes. The fight and the card both ask here."""

from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Ship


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
