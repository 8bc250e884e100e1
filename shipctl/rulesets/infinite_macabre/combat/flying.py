"""Closing, withdrawing and escaping."""

from typing import Any

from shipctl.combat.distance import NO_ENEMY, gap, nearest_gap
from shipctl.combat.events import log
from shipctl.combat.fight import Combatant, Fate
from shipctl.combat.outcomes import escape
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import STEPS, Battle, Ship
from shipctl.rulesets.infinite_macabre.telling.events import Move

_SHORT = 1


@rule
def apart(ship: Ship, enemy: Combatant[Any]) -> int:
    """In Thrust."""
    return gap(ship, enemy) // STEPS


@rule
def close(fight: Battle, ship: Ship, target: Ship) -> None:
    """A move that starts beyond Short stops there."""
    before = apart(ship, target)
    moved = min(ship.thrust + ship.burn, before - _SHORT * (before > _SHORT))
    ship.distance -= moved * STEPS
    log(fight, Move(ship.name, target.name, ship.thrust, ship.burn, moved, before - moved))


@rule
def withdraw(fight: Battle, ship: Ship) -> None:
    moved = ship.thrust + ship.burn
    ship.distance += moved * STEPS
    steps = nearest_gap(ship, Fate.ACTIVE)
    distance, alone = steps // STEPS, steps == NO_ENEMY
    log(fight, Move(ship.name, None, ship.thrust, ship.burn, moved, None if alone else distance))
    if distance >= fight.house.escape_distance and not alone:
        escape(fight, ship, True)
