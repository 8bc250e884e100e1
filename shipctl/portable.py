"""The marks for code and data that run both as plain Python and compiled.

docs/architecture.md lists what a rule may contain. Nothing here imports the compiler.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules, resolve_name
from types import ModuleType
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
D = TypeVar("D", bound="Declaration")

# Each rule, and whether the compiler should copy it into its callers.
RULES: dict[Callable[..., Any], bool] = {}
LOG_ONLY: set[Callable[..., Any]] = set()


def rule(function: Function) -> Function:
    """List a function as one that `batch` compiles. The function itself is unchanged."""
    RULES[function] = True
    return function


def rare_rule(function: Function) -> Function:
    """A rule that is large or seldom reached: compiled once, and kept off the hot path."""
    RULES[function] = False
    return function


def log_only(function: Function) -> Function:
    """A function that only keeps a record. A rule's calls to it are left out when compiled.

    It may hold any Python. Neither it nor its arguments may roll a die or change the fight.
    """
    LOG_ONLY.add(function)
    return function


class Tally:
    """The base of data that adds up over many fights, and so is not rewound between them."""

    __slots__ = ()


class Shared:
    """The base of data that all copies of a fight share, on every core. No result rests on it."""

    __slots__ = ()


class Declaration:
    """The base of orders, states and obstacles, each declared once at the top level of a module.

    Compiled, one is its position in its game's list of them, so nothing is numbered by hand.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled by name, as a function is."""
        modules = (module for name, module in sys.modules.copy().items() if "shipctl." in name)
        names = (
            f"{m.__name__}:{word}" for m in modules for word, v in vars(m).items() if v is self
        )
        return resolve_name, (next(names),)


def declared_in(kind: type[D], *modules: ModuleType) -> tuple[D, ...]:
    """All that the modules hold, in written order. A package stands for every module in it."""
    found: dict[D, None] = {}
    for module in modules:
        inner = iter_modules(getattr(module, "__path__", []), f"{module.__name__}.")
        for each in [import_module(info.name) for info in inner] or [module]:
            found |= {value: None for value in vars(each).values() if isinstance(value, kind)}
    return tuple(found)


def u64(value: int) -> int:
    """Wrap to 64 bits, as compiled arithmetic does by itself."""
    return value & 0xFFFF_FFFF_FFFF_FFFF
