"""The one evaluator, for `require`, `if` and `expect`.

An expression is a short table of steps over numbered registers. It is data, so new tactics never
need compiling. Truth is 1 and falsehood 0; what cannot be known is NaN, which fails every
comparison.
"""

import math
from dataclasses import dataclass
from enum import IntEnum

from shipctl.portable import rule

UNKNOWN = math.nan
# Wide enough that `7% * 100 == 7`, and far too narrow to join two whole numbers within the limits.
ROUNDING = 1e-9


class Operation(IntEnum):
    LESS = 0
    AT_MOST = 1
    EQUAL = 2
    UNEQUAL = 3
    AND = 4
    OR = 5
    NOT = 6
    ADD = 7
    SUBTRACT = 8
    MULTIPLY = 9
    DIVIDE = 10


ARITHMETIC = (Operation.ADD, Operation.SUBTRACT, Operation.MULTIPLY, Operation.DIVIDE)


@dataclass(frozen=True, slots=True)
class Step:
    operation: Operation
    left: int
    right: int
    result: int


@rule
def holds(steps: tuple[Step, ...], registers: list[float]) -> bool:
    """Run the steps, of which there is at least one, and say whether the last came out true."""
    value = 0.0
    for step in steps:
        value = apply(step.operation, registers[step.left], registers[step.right])
        registers[step.result] = value
    return value > 0


@rule
def apply(operation: Operation, left: float, right: float) -> float:
    match operation:
        case Operation.ADD:
            return left + right
        case Operation.SUBTRACT:
            return left - right
        case Operation.MULTIPLY:
            return left * right
        case Operation.DIVIDE:
            return left / right if right != 0 else UNKNOWN
    return 1.0 if is_true(operation, left, right) else 0.0


@rule
def is_true(operation: Operation, left: float, right: float) -> bool:
    slack = ROUNDING + abs(left) * 1e-13
    match operation:
        case Operation.AND:
            return left > 0 and right > 0
        case Operation.OR:
            return left > 0 or right > 0
        case Operation.NOT:
            return not left > 0
        case Operation.LESS:
            return right - left > slack
        case Operation.AT_MOST:
            return left - right <= slack
        case Operation.EQUAL:
            return abs(left - right) <= slack
    return abs(left - right) > slack
