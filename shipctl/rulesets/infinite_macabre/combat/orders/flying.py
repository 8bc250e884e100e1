"""`close` and `withdraw`: a ship's one move a turn, which takes no action (R24)."""

from shipctl.combat.actions import NO_CREW
from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate, is_present
from shipctl.combat.outcomes import escape
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.distances import (
    SHORT_EDGE,
    apart,
    is_clear,
    longest_approach,
    move_away,
    move_toward,
)
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, is_of_fleets
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, answer, answer_apart
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import main_enemy, review_enemies
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import promise_of_closing
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    has_no_use_for_withdrawal,
    is_near_enough,
    wise_withdrawal,
)
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALONGSIDE,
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
from shipctl.rulesets.infinite_macabre.telling.log import log_withdrawal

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
def cannot_close(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    obstacle = cannot_move(fight, ship, line)
    # Looking at every enemy saves choosing a target, but in a fleet it would take longer.
    if obstacle is not POSSIBLE or is_of_fleets(fight):
        return obstacle
    for number in line.candidates:
        other = fight.ships[number]
        if apart(ship, other) > 0 and (
            other.fate == Fate.ACTIVE or (line.named and is_present(other))
        ):
            return POSSIBLE
    return ALONGSIDE


@rule
def cannot_close_on(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    if apart(ship, target) == 0:
        return NO_NEED
    if not line.task.wisely:
        return POSSIBLE
    if is_near_enough(ship, target):
        return UNWISE
    ship.wise_move = answer(fight, ship, line, target, Question.APPROACH)
    return POSSIBLE if ship.wise_move > 0 else UNWISE


@rule
def close(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    before, moved = apart(ship, target), longest_approach(ship, target, ship.thrust + ship.burn)
    if line.task.wisely:
        moved = min(moved, ship.wise_move)
    move_toward(fight, ship, target, moved)
    ship.moved, ship.withdrew, ship.main_enemy = True, False, NOBODY
    ship.last_moved = fight.turn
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
    if not line.task.wisely:
        return POSSIBLE
    if len(ship.enemies) != 1:
        # Among several enemies it weighs no volleys, so there is nothing to remember.
        review_enemies(fight, ship)
        ship.wise_move = wise_withdrawal(fight, ship, main_enemy(fight, ship))
    elif has_no_use_for_withdrawal(ship, ship.enemies[0]):
        return UNWISE
    else:
        ship.wise_move = answer_apart(fight, ship, line, ship, Question.WITHDRAWAL)
    return POSSIBLE if ship.wise_move > 0 else UNWISE


@rule
def withdraw(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """A ship that gets to `escape_distance` from every active enemy has escaped (R25)."""
    moved = ship.wise_move if line.task.wisely else ship.thrust + ship.burn
    move_away(fight, ship, moved)
    ship.moved, ship.withdrew, ship.closed_with = True, True, NOBODY
    ship.main_enemy, ship.last_moved = NOBODY, fight.turn
    log_withdrawal(fight, ship, moved)
    if is_clear(ship, fight.house.escape_distance):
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
