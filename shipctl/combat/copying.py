"""Copying a fight, and putting one back as it was."""

from collections.abc import Iterator
from copy import copy
from dataclasses import fields
from operator import is_
from typing import Any, TypeVar

from shipctl.caching import cache
from shipctl.combat.fight import Fight
from shipctl.portable import Tally

FightType = TypeVar("FightType", bound=Fight[Any])


@cache
def _changing_fields(cls: type) -> tuple[str, ...]:
    """No fields, unless it is a dataclass that is not frozen."""
    parameters = getattr(cls, "__dataclass_params__", None)
    if parameters is None or parameters.frozen:
        return ()
    return tuple(field.name for field in fields(cls) if field.name != "events")


def _parts(fight: Fight[Any]) -> Iterator[Any]:
    """Each object of the fight that can change, once. Frozen ones hold none."""
    seen, waiting = {id(fight)}, [fight]
    while waiting:
        part: Any = waiting.pop()
        if type(part) in (list, tuple):
            held = part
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
    parts = list(_parts(fight))
    copies = {id(part): copy(part) for part in parts}

    def copied(value: Any) -> Any:
        if id(value) not in copies and type(value) in (list, tuple):
            copies[id(value)] = type(value)(map(copied, value))
            if type(value) is tuple and all(map(is_, value, copies[id(value)])):
                copies[id(value)] = value
        return dict(value) if type(value) is dict else copies.get(id(value), value)

    for part in parts:
        for name in _changing_fields(type(part)):
            setattr(copies[id(part)], name, copied(getattr(part, name)))
    twin: FightType = copies[id(fight)]
    twin.events = None
    return twin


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
