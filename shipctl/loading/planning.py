"""Tactics to the lines that one ship will follow."""

from collections.abc import Iterator
from typing import Any

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake
from shipctl.model.engagement import PlannedLine
from shipctl.model.tactics import Instruction, Plan, Tactics
from shipctl.model.vessel import Vessel, find_part
from shipctl.rulesets.ruleset import Ruleset


def plan_lines(
    vessel: Vessel[Any, Any], tactics: Tactics, ruleset: Ruleset[Any, Any], findings: list[Finding]
) -> tuple[PlannedLine, ...]:
    """A line for each way of carrying out each instruction; none for what the ship can never do."""
    lines: list[PlannedLine] = []
    for instruction in tactics.instructions:
        try:
            for plan in _plans(vessel, instruction, ruleset):
                lines.append(PlannedLine(instruction, plan))
        except Mistake as mistake:
            findings.append(mistake.finding)
        if len(lines) > limits.ORDER_LINES:
            place = vessel.design.place if tactics.stock else instruction.place
            message = (
                f'with a line for each weapon, "{vessel.name}" has more than '
                f"{limits.ORDER_LINES} order lines"
            )
            findings.append(codes.TOO_LARGE.at(place, message, "name the weapons, or cut lines"))
            return ()
    return tuple(lines)


def _plans(
    vessel: Vessel[Any, Any], instruction: Instruction, ruleset: Ruleset[Any, Any]
) -> Iterator[Plan]:
    by = None
    if instruction.by is not None:
        by = find_part(ruleset.crew_names(vessel), instruction.by, "crew member", vessel.name)
    for plan in instruction.order.plan(vessel, instruction):
        if by is None:
            if plan.crew != ():
                yield plan
        elif plan.crew is None:
            message = f"`{instruction.order.word}` takes no crew member's action"
            raise codes.BAD_VALUE.mistake(instruction.place, message, "remove `by`")
        elif by in plan.crew:
            yield plan._replace(crew=(by,))
