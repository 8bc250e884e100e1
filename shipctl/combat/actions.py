"""Following tactics: which line a ship takes, and who aboard carries it out."""

from typing import Any

from shipctl.combat.conditions import condition_holds
from shipctl.combat.events import Holds, log
from shipctl.combat.fight import NOBODY, Combatant, Fate, Fight, Hindrance, Line
from shipctl.combat.targets import choose_target
from shipctl.model.tactics import HOLD
from shipctl.portable import rule


@rule
def can_act(fight: Fight[Any], ship: Combatant[Any]) -> bool:
    return ship.fate == Fate.ACTIVE and ship.held != fight.turn


@rule
def take_action(fight: Fight[Any], ship: Combatant[Any]) -> bool:
    """Take the first line that is unused this turn, whose condition holds and that is possible."""
    if can_act(fight, ship):
        for line in ship.lines:
            if is_open(fight, line) and try_line(fight, ship, line) == Hindrance.NONE:
                return True
    return False


@rule
def is_open(fight: Fight[Any], line: Line[Any]) -> bool:
    return line.use.turn != fight.turn and is_due(fight, line)


@rule
def is_due(fight: Fight[Any], line: Line[Any]) -> bool:
    """Whether the fight is within the line's `turn` and `round` blocks."""
    in_turn = line.first_turn <= fight.turn <= line.last_turn
    return in_turn and line.first_round <= fight.round <= line.last_round


@rule
def try_line(fight: Fight[Any], ship: Combatant[Any], line: Line[Any]) -> int:
    """Take the line if it is possible. Returns what hindered it, which is NONE if it was taken."""
    hindrance = _attempt(fight, ship, line)
    line.tally.counts[hindrance] += 1
    return hindrance


@rule
def _attempt(fight: Fight[Any], ship: Combatant[Any], line: Line[Any]) -> int:
    hindrance = Hindrance.NONE if line.verb == HOLD else fight.game.hindrance(fight, ship, line)
    if hindrance != Hindrance.NONE:
        return hindrance
    member = NOBODY
    for hand in line.hands:
        if hand.spent < fight.turn:
            member = hand.member
            break
    if member == NOBODY and not line.free:
        return Hindrance.NO_CREW
    condition = line.condition
    # A condition that does not need the target is the cheaper thing to try first.
    first = line.conditional and not condition.about_target
    if first and not condition_holds(fight, ship, condition, NOBODY):
        return Hindrance.CONDITION
    chosen = choose_target(fight, ship, line) if line.aimed or condition.about_target else NOBODY
    if line.aimed and chosen == NOBODY:
        return Hindrance.NO_TARGET
    if condition.about_target and not condition_holds(fight, ship, condition, chosen):
        return Hindrance.CONDITION
    if line.verb == HOLD:
        ship.held = fight.turn
        log(fight, Holds(ship.name))
        return Hindrance.NONE

    target = fight.ships[chosen] if line.aimed else ship
    hindrance = fight.game.hindrance_at(fight, ship, line, target)
    if hindrance == Hindrance.NONE:
        line.use.turn, line.use.target = fight.turn, chosen
        if member != NOBODY:
            ship.hands[member].spent = fight.turn
        fight.game.obey(fight, ship, line, target, member)
    return hindrance
