"""`close` and `withdraw`: a ship's one move a turn, which takes no action (R24)."""

from shipctl.combat.actions import NO_CREW
from shipctl.combat.distance import NO_ENEMY, nearest_distance
from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate, is_present
from shipctl.combat.outcomes import escape
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.distances import (
    SHORT_EDGE,
    apart,
    longest_approach,
    move_away,
    move_toward,
)
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, answer
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    is_near_enough,
    promise_of_closing,
)
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_MOVED,
    NO_NEED,
    UNWISE,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    is_wise,
)
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.events import Move

NO_THRUST = Obstacle("the ship had no Thrust")


def plan_move(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    return [Plan(Task(wisely=is_wise(instruction)), None)]


@rule
def cannot_move(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    if ship.moved:
        return ALREADY_MOVED
    if ship.build.people == 0 and not ship.autopilot:
        return NO_CREW
    return POSSIBLE if ship.thrust + ship.burn > 0 else NO_THRUST


@rule
def _choose_move(
    fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int
) -> Obstacle:
    if not line.task.wisely:
        return POSSIBLE
    if question == Question.APPROACH and is_near_enough(ship, target):
        return UNWISE
    ship.wise_move = answer(fight, ship, line, target, question)
    return POSSIBLE if ship.wise_move > 0 else UNWISE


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
    if apart(ship, target) == 0:
        return NO_NEED
    return _choose_move(fight, ship, line, target, Question.APPROACH)


@rule
def close(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    before, moved = apart(ship, target), longest_approach(ship, target, ship.thrust + ship.burn)
    if line.task.wisely:
        moved = min(moved, ship.wise_move)
    move_toward(ship, target, moved)
    ship.moved, ship.withdrew = True, False
    ship.closed_with = target.number if before - moved <= SHORT_EDGE else NOBODY
    log(fight, Move(ship.name, target.name, ship.thrust, ship.burn, moved, before - moved))


CLOSE = MacabreOrder(
    "close",
    "Moves up to Thrust nearer; uses no action",
    aim=Aim.ENEMY,
    arguments=(WISELY,),
    plan=plan_move,
    promise=promise_of_closing,
    blocked_by=cannot_close,
    blocked_at=cannot_close_on,
    perform=close,
    follows_shots=True,
)


@rule
def unwise_to_withdraw(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    return _choose_move(fight, ship, line, target, Question.WITHDRAWAL)


@rule
def withdraw(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """A ship that gets to `escape_distance` from every active enemy has escaped (R25)."""
    moved = ship.wise_move if line.task.wisely else ship.thrust + ship.burn
    move_away(ship, moved)
    ship.moved, ship.withdrew, ship.closed_with = True, True, NOBODY
    distance = nearest_distance(fight, ship)
    alone = distance == NO_ENEMY
    log(fight, Move(ship.name, None, ship.thrust, ship.burn, moved, None if alone else distance))
    if distance >= fight.house.escape_distance and not alone:
        escape(fight, ship, True)


WITHDRAW = MacabreOrder(
    "withdraw",
    "Moves Thrust away from every enemy; uses no action",
    arguments=(WISELY,),
    plan=plan_move,
    blocked_by=cannot_move,
    blocked_at=unwise_to_withdraw,
    perform=withdraw,
)
