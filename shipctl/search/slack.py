"""An expectation's formula as a number, which tells how far it is from holding."""

from collections.abc import Mapping
from math import isnan, nan

from shipctl.language.evaluation import ARITHMETIC, ROUNDING, Operation, apply
from shipctl.language.expressions import Formula
from shipctl.model.engagement import Question

# For a figure that cannot be known, such as the state of a ship that never survives.
WORST = -1e6


def figure(formula: Formula, values: Mapping[Question, float]) -> float:
    """The right side of `0 < (…)`."""
    registers = _registers(formula, values)
    for step in formula.steps[:-1]:
        registers[step.result] = apply(step.operation, registers[step.left], registers[step.right])
    return registers[formula.steps[-1].right]


def slack(formula: Formula, values: Mapping[Question, float], unknown: float = WORST) -> float:
    """How far a condition is from turning false; below 0, how far it is from turning true.

    `unknown` is the slack of a comparison whose value is NaN, or is not in `values`.
    """
    registers = _registers(formula, values)
    for step in formula.steps:
        left, right = registers[step.left], registers[step.right]
        if step.operation in ARITHMETIC:
            result = apply(step.operation, left, right)
        elif step.operation == Operation.NOT:
            result = -left
        elif step.operation in (Operation.AND, Operation.OR):
            left, right = (unknown if isnan(each) else each for each in (left, right))
            result = max(left, right) if step.operation == Operation.OR else _both(left, right)
        else:
            # Turns and hit points are put on the scale of rates.
            gap = abs(right - left) / max(1, abs(left), abs(right)) + ROUNDING
            result = gap if apply(step.operation, left, right) else -gap
        registers[step.result] = result
    last = registers[formula.steps[-1].result]
    return unknown if isnan(last) else last


def _both(left: float, right: float) -> float:
    return left + right if left < 0 and right < 0 else min(left, right)


def _registers(formula: Formula, values: Mapping[Question, float]) -> list[float]:
    registers = list(formula.registers)
    for register, question, _ in formula.inputs:
        registers[register] = values.get(question, nan)
    return registers
