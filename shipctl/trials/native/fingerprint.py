"""A hash of a game's rules as this process holds them in memory, whatever the files now say.

Two processes with the same fingerprint would compile the same code for the same layout.
"""

import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property, partial
from hashlib import sha256
from inspect import get_annotations
from types import CodeType, FunctionType, ModuleType
from typing import Any, ForwardRef, TypeVar, get_args, get_origin

from shipctl.portable import RULES
from shipctl.rulesets import ruleset
from shipctl.trials import series
from shipctl.trials.native import layout, memory

_LAYOUT_MODULES = (layout, memory)
_LITERALS = (type(None), bool, int, float, str, bytes, range)


def fingerprint(game: str) -> str:
    """It covers the rules, the code that lays a fight out, and all that those refer to."""
    # Asking for the game imports its rules, so that must come first.
    hooks, package = ruleset(game).game, ruleset(game).package
    own_rules = [each for each in RULES if f"{each.__module__}.".startswith(f"{package}.")]
    # The order in which they were listed depends on the order of imports.
    own_rules.sort(key=lambda each: (each.__module__, each.__qualname__))
    layout_code = [
        value
        for module in _LAYOUT_MODULES
        for value in vars(module).values()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    roots = [series.play_trials, series.Series, hooks, own_rules, layout_code]
    return sha256(ascii(_Description().of_all(roots)).encode()).hexdigest()


class _Description:
    """Turns objects into nested lists of text that hold no address and no file name."""

    def __init__(self) -> None:
        # Functions, classes and instances may refer to each other, so each is given a number.
        self._numbers: dict[int, int] = {}
        self._numbered: list[Any] = []

    def of_all(self, roots: list[Any]) -> list[Any]:
        described = [self._of(roots)]
        # The list grows as describing one object finds others.
        for value in self._numbered:
            if isinstance(value, FunctionType):
                described.append(self._function(value))
            elif isinstance(value, type):
                described.append(self._class(value))
            else:
                described.append(self._of([type(value), _attributes(value)]))
        return described

    def _of(self, value: Any) -> Any:
        if type(value) in _LITERALS:
            return repr(value)
        if isinstance(value, Enum):
            return self._of([type(value), value.value])
        if isinstance(value, tuple | list):
            return [self._of(type(value)), *map(self._of, value)]
        if isinstance(value, FunctionType | type):
            return self._number(value) if _is_ours(value) else value.__qualname__
        if isinstance(value, CodeType):
            names = (*value.co_names, *value.co_varnames, *value.co_freevars)
            return [value.co_code.hex(), " ".join(names), self._of(value.co_consts)]
        if isinstance(value, set | frozenset):
            # A set's own order differs from one process to the next.
            return self._of(sorted(value, key=lambda item: ascii(_Description().of_all([item]))))
        if isinstance(value, Mapping):
            return [[self._of(key), self._of(item)] for key, item in value.items()]
        if isinstance(value, partial):
            return self._of([value.func, value.args, value.keywords])
        if isinstance(value, property):
            return self._of(value.fget)
        if isinstance(value, staticmethod | classmethod):
            return self._of(value.__func__)
        if _is_ours(type(value)):
            return self._number(value)
        if callable(value) and hasattr(value, "__wrapped__"):
            return self._of(value.__wrapped__)
        return getattr(value, "__name__", type(value).__name__)

    def _number(self, value: Any) -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._numbered)
            self._numbered.append(value)
        return self._numbers[id(value)]

    def _function(self, function: FunctionType) -> Any:
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        parts = [function.__qualname__, function.__code__, function.__defaults__, cells]
        # What other functions read, such as those of the log, never reaches the machine code.
        if function in RULES or sys.modules.get(function.__module__) in _LAYOUT_MODULES:
            parts += [RULES.get(function), _globals_read(function)]
        return self._of(parts)

    def _class(self, cls: type) -> Any:
        module = vars(sys.modules[cls.__module__])
        hints = {name: _hint(hint, module) for name, hint in get_annotations(cls).items()}
        members = {
            name: value
            for name, value in vars(cls).items()
            if not name.startswith("_") or isinstance(value, FunctionType)
            if not name.startswith("__") or (name == "__init__" and not is_dataclass(cls))
        }
        frozen = getattr(getattr(cls, "__dataclass_params__", None), "frozen", None)
        values = getattr(cls, "__members__", None)
        return self._of([cls.__qualname__, cls.__bases__, hints, members, frozen, values])


def _is_ours(definition: Any) -> bool:
    package, _, _ = str(definition.__module__).partition(".")
    return package == "shipctl" or definition in RULES


def _names_in(code: CodeType) -> Iterable[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _globals_read(function: FunctionType) -> dict[str, Any]:
    """With what it may read through a module, as in `limits.TURNS`."""
    names = list(_names_in(function.__code__))
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for module in list(found.values()):
        if isinstance(module, ModuleType) and module.__name__.startswith("shipctl."):
            inner = vars(module)
            found |= {f"{module.__name__}.{name}": inner[name] for name in names if name in inner}
    return found


def _attributes(instance: Any) -> dict[str, Any]:
    """Without those that are worked out on first use, which one process has and another lacks."""
    cls = type(instance)
    if is_dataclass(cls):
        return {field.name: getattr(instance, field.name) for field in fields(cls)}
    return {
        name: getattr(instance, name)
        for name in (*getattr(cls, "__slots__", ()), *getattr(instance, "__dict__", ()))
        if not isinstance(getattr(cls, name, None), cached_property)
    }


def _hint(hint: Any, module: Mapping[str, Any]) -> Any:
    """The classes that an annotation names, also where it is written as text."""
    if isinstance(hint, ForwardRef):
        return _hint(hint.__forward_arg__, module)
    if isinstance(hint, str):
        return [hint, *map(module.get, re.findall(r"\w+", hint))]
    if isinstance(hint, TypeVar):
        return [hint.__name__, _hint(hint.__bound__, module)]
    if arguments := get_args(hint):
        return [get_origin(hint), *(_hint(argument, module) for argument in arguments)]
    return hint
