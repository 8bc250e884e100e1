"""The marks for code and data that run both as plain Python and compiled.

docs/architecture.md lists what a rule may contain. Nothing here imports the compiler.
"""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

# Each rule, and whether the compiler should copy it into its callers.
RULES: dict[Callable[..., Any], bool] = {}


def rule(function: Function) -> Function:
    """List a function as one that `batch` compiles. The function itself is unchanged."""
    RULES[function] = True
    return function


def rare_rule(function: Function) -> Function:
    """A rule that is large or seldom reached: compiled once, and kept off the hot path."""
    RULES[function] = False
    return function


class Tally:
    """The base of data that adds up over many fights, and so is not rewound between them."""

    __slots__ = ()


class Scratch:
    """The base of data that a fight always writes before it reads, and so need not be rewound."""

    __slots__ = ()


def u64(value: int) -> int:
    """Wrap to 64 bits, as compiled arithmetic does by itself."""
    return value & 0xFFFF_FFFF_FFFF_FFFF
