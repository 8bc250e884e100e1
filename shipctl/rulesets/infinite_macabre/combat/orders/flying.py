"""`close` and `withdraw`: a ship's one move a turn, which takes no action (R24)."""

from shipctl.combat.actions import NO_CREW
from shipctl.combat.distance import NO_ENEMY, nearest_gap
from shipctl.combat.events import log
from shipctl.combat.fight import Fate, is_present
from shipctl.combat.outcomes import escape
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import STEPS, Battle, Ship, apart
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_MOVED,
    NO_NEED,
    MacabreLine,
    MacabreOrder,
    Task,
)
from shipctl.rulesets.infinite_macabre.design.bands import Band, far_edge
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.events import Move

NO_THRUST = Obstacle("the ship had no Thrust")


def plan_move(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    return [Plan(Task(), None)]


@rule
def cannot_move(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    if ship.moved:
        return ALREADY_MOVED
    if ship.build.people == 0 and not ship.autopilot:
        return NO_CREW
    return POSSIBLE if ship.thrust + ship.burn > 0 else NO_THRUST


@rule
def cannot_close(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    obstacle = cannot_move(fight, ship, line)
    if obstacle is not POSSIBLE:
        return obstacle
    for number in line.candidates:
        other = fight.ships[number]
        if apart(ship, other) > 0 and (
            other.fate == Fate.ACTIVE or (line.named and is_present(other))
        ):
            return POSSIBLE
    return NO_NEED


@rule
def cannot_close_on(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    return POSSIBLE if apart(ship, target) > 0 else NO_NEED


@rule
def close(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """A move that starts beyond Short stops there (R23)."""
    before, short = apart(ship, target), far_edge(Band.SHORT)
    moved = min(ship.thrust + ship.burn, before - short if before > short else before)
    ship.distance -= moved * STEPS
    ship.moved = True
    log(fight, Move(ship.name, target.name, ship.thrust, ship.burn, moved, before - moved))


CLOSE = MacabreOrder(
    "close",
    "Moves up to Thrust nearer; uses no action",
    aim=Aim.ENEMY,
    plan=plan_move,
    blocked_by=cannot_close,
    blocked_at=cannot_close_on,
    perform=close,
    follows_shots=True,
)


@rule
def withdraw(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """A ship that gets to `escape_distance` from every active enemy has escaped (R25)."""
    moved = ship.thrust + ship.burn
    ship.distance += moved * STEPS
    ship.moved = True
    steps = nearest_gap(ship)
    distance, alone = steps // STEPS, steps == NO_ENEMY
    log(fight, Move(ship.name, None, ship.thrust, ship.burn, moved, None if alone else distance))
    if distance >= fight.house.escape_distance and not alone:
        escape(fight, ship, True)


WITHDRAW = MacabreOrder(
    "withdraw",
    "Moves Thrust away from every enemy; uses no action",
    plan=plan_move,
    blocked_by=cannot_move,
    perform=withdraw,
)
