"""Copying a fight, and putting one back as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from operator import is_
from typing import Any, TypeVar

from shipctl.caching import cache
from shipctl.combat.fight import Fight
from shipctl.portable import Shared, Tally

FightType = TypeVar("FightType", bound=Fight[Any])
_NUMBERS = frozenset((int, bool, float))


@cache
def _changing_fields(cls: type) -> tuple[str, ...]:
    """No fields, unless it is a dataclass that is neither frozen nor shared."""
    parameters = getattr(cls, "__dataclass_params__", None)
    if parameters is None or parameters.frozen or Shared in cls.__mro__:
        return ()
    return tuple(field.name for field in fields(cls) if field.name != "events")


def _parts(fight: Fight[Any]) -> Iterator[Any]:
    """Each object of the fight that can change, once. Frozen ones hold none."""
    seen, waiting = {id(fight)}, [fight]
    while waiting:
        part: Any = waiting.pop()
        if type(part) in (list, tuple):
            held = () if _holds_numbers(part) else part
        elif names := _changing_fields(type(part)):
            yield part
            held = [getattr(part, name) for name in names]
        else:
            continue
        for inner in held:
            if id(inner) not in seen and not isinstance(inner, int | float):
                seen.add(id(inner))
                waiting.append(inner)


def copy_of(fight: FightType) -> FightType:
    """One that can be played on without changing the original. It has no log."""
    copies: dict[int, Any] = {}
    # Their fields are filled in by a loop, since ships that point to each other nest too deeply.
    unfilled: list[Any] = []

    def copied(value: Any) -> Any:
        kind = type(value)
        if kind in _NUMBERS:
            return value
        if id(value) in copies:
            return copies[id(value)]
        if kind is list:
            twin: Any = list(value if _holds_numbers(value) else map(copied, value))
        elif kind is tuple:
            twin = tuple(map(copied, value))
            twin = value if all(map(is_, value, twin)) else twin
        elif _changing_fields(kind):
            twin = object.__new__(kind)
            unfilled.append(value)
        else:
            twin = dict(value) if kind is dict else value
        copies[id(value)] = twin
        return twin

    whole: FightType = copied(fight)
    for part in unfilled:
        twin = copies[id(part)]
        for name in _changing_fields(type(part)):
            value = getattr(part, name)
            setattr(twin, name, value if type(value) is int else copied(value))
    whole.events = None
    return whole


def _holds_numbers(items: Sequence[Any]) -> bool:
    """All of a list's items are of one sort."""
    return not items or type(items[0]) in _NUMBERS


class Snapshot:
    """A fight as it stands, but for its tallies."""

    def __init__(self, fight: Fight[Any]) -> None:
        self._values = [
            (part, name, value, list(value) if type(value) is list else None)
            for part in _parts(fight)
            if not isinstance(part, Tally)
            for name in _changing_fields(type(part))
            for value in [getattr(part, name)]
        ]

    def restore(self) -> None:
        for part, name, value, items in self._values:
            setattr(part, name, value)
            if items is not None:
                value[:] = items
