"""`halt`: coming to rest, as a ship does that waits for an enemy to arrive."""

from shipctl.model.tactics import POSSIBLE, Obstacle, Plan
from shipctl.portable import rare_rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, safe_mp
from shipctl.rulesets.abyss.combat.movement import thrust
from shipctl.rulesets.abyss.combat.order import NO_CHANGE, AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.prices import most_affordable


@rare_rule
def _most_to_shed(ship: Ship, axis: int) -> int:
    mp = max(0, min(ship.mp, safe_mp(ship) - ship.spent))
    return most_affordable(ship, axis, -ship.motion[axis], mp) if ship.motion[axis] != 0 else 0


@rare_rule
def cannot_halt(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    for axis in range(len(ship.motion)):
        if _most_to_shed(ship, axis) != 0:
            return POSSIBLE
    return NO_CHANGE


@rare_rule
def halt(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    for axis in range(len(ship.motion)):
        change = _most_to_shed(ship, axis)
        if change != 0:
            thrust(fight, ship, axis, change)


HALT = AbyssOrder(
    "halt",
    "Takes off as much momentum, slip and climb as it safely can",
    plan=lambda vessel, instruction: [Plan(Task(), None)],
    blocked_at=cannot_halt,
    perform=halt,
)
