"""Lines of tactics that can never be taken."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from shipctl import codes
from shipctl.findings import Finding, Place
from shipctl.language.evaluation import ARITHMETIC
from shipctl.model.engagement import Engagement
from shipctl.model.tactics import Instruction, Subject

# A longer condition is assumed to be sometimes true, since the test is quadratic in its length.
_LONGEST_CONDITION = 16


def check_reachable(line: Instruction, above: list[Instruction]) -> Iterator[Finding]:
    """As far as can be told without a ship or an engagement."""
    if not line.turns or not line.rounds:
        return
    for hold in above:
        certain = hold.order.word == "hold" and hold.condition is None and hold.by is None
        # A ship that holds does so for the rest of the turn.
        in_time = certain and hold.rounds and hold.rounds.start <= line.rounds.start
        if in_time and line.turns[0] in hold.turns and line.turns[-1] in hold.turns:
            message = f"this line is never reached: the ship always holds on line {hold.place.line}"
            yield codes.UNREACHABLE.at(line.place, message, "move it above the `hold`")
            return
    if line.condition and _never_holds(line):
        shares = any(state and state.type.share for _, (_, state), _ in line.condition.inputs)
        help = "integrity runs from 0% to 100%" if shares else "change the condition"
        yield codes.UNREACHABLE.at(line.condition.place, "this condition is never true", help)


def _never_holds(line: Instruction) -> bool:
    """Decided for a constant, and for plain comparisons of the turn, the round or an integrity."""
    condition = line.condition
    assert condition is not None
    if not condition.inputs:
        return not condition.holds(float)
    arithmetic = any(step.operation in ARITHMETIC for step in condition.steps)
    if arithmetic or len(condition.inputs) > 1 or len(condition.steps) > _LONGEST_CONDITION:
        return False
    # Its truth can change only at a constant, so values at and beside those stand for all.
    ((_, (subject, state), _),) = condition.inputs
    values: list[float]
    if subject in (Subject.TURN, Subject.ROUND):
        window = line.turns if subject == Subject.TURN else line.rounds
        near = (math.floor(c) + step for c in condition.registers for step in (0, 1))
        values = [window[0], *(value for value in near if value in window)]
    elif state and state.type.share:
        marks = sorted({0, 1, *(c for c in condition.registers if 0 < c < 1)})
        values = [*marks, *((low + high) / 2 for low, high in pairwise(marks))]
    else:
        return False
    return not any(condition.holds({(subject, state): value}.__getitem__) for value in values)


def past_the_limit(engagements: Iterable[Engagement]) -> Iterator[Finding]:
    """Lines that come too late for every engagement that follows them.

    Tactics from another file are left alone: they may serve a longer fight that is not being read.
    """
    longest: dict[Place, tuple[int, int]] = {}
    at_home: set[Place] = set()
    for engagement in engagements:
        for tactics in {id(ship.tactics): ship.tactics for ship in engagement.ships}.values():
            for line in tactics.instructions:
                if line.turns and line.turns.start > 1:
                    turns = (engagement.scene.turns, line.turns.start)
                    longest[line.place] = max(turns, longest.get(line.place, turns))
                    if line.place.source is engagement.place.source:
                        at_home.add(line.place)
    for place, (last, first) in longest.items():
        if first > last and place in at_home:
            message = f"this line is never reached: the engagement ends with turn {last:,}"
            yield codes.UNREACHABLE.at(place, message, "raise `turns`, or move the line")
