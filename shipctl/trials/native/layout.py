"""The shape that a fight's dataclasses take in memory: one 8-byte word for each field.

A number is its own word. A dataclass, a list or a tuple is a word that points to it, so that
compiled rules share and assign them exactly as Python does. Any other field (a name, a mapping, an
optional value) is left out, and only `log` statements may use it.
"""

from dataclasses import dataclass, fields, is_dataclass
from enum import IntEnum
from typing import Any, Self, TypeVar, get_args, get_origin, get_type_hints

from shipctl.caching import cache
from shipctl.combat.fight import Combatant, Fight, Game
from shipctl.portable import Scratch, Tally


@dataclass(frozen=True)
class Row:
    """A list or a tuple: its length, then its items. Neither can change its length."""

    item: "Shape"
    constant: bool


@dataclass(frozen=True)
class Record:
    cls: type
    game: Game[Any, Any]

    @property
    def constant(self) -> bool:
        return is_constant(self.cls)

    @property
    def fields(self) -> dict[str, "Shape"]:
        return fields_of(self.cls, self.game)


Shape = Row | Record | type[int] | type[float] | type[bool]


def is_constant(cls: type) -> bool:
    return issubclass(cls, tuple) or cls.__dataclass_params__.frozen  # type: ignore[attr-defined]


@cache
def is_rewound(cls: type) -> bool:
    return not is_constant(cls) and not issubclass(cls, Tally | Scratch)


@cache
def fields_of(cls: type, game: Game[Any, Any]) -> dict[str, Shape]:
    """A base class's fields come first, so a subclass can stand wherever its base is declared."""
    hints = get_type_hints(cls)
    names = [field.name for field in fields(cls)] if is_dataclass(cls) else list(hints)
    shapes = {name: _shape_of(hints[name], game) for name in names}
    return {name: shape for name, shape in shapes.items() if shape is not None}


def _shape_of(hint: Any, game: Game[Any, Any]) -> Shape | None:
    cls, arguments = get_origin(hint) or hint, get_args(hint)
    if cls is list or (cls is tuple and arguments[-1] is Ellipsis):
        item = _shape_of(arguments[0], game)
        return None if item is None else Row(item, constant=cls is tuple)
    if cls is Self or cls is Combatant:
        return Record(game.ship_class, game)
    if isinstance(cls, TypeVar):
        return Record(game.ship_class if cls.__bound__ else game.task_class, game)
    if cls is Fight:
        return Record(game.fight_class, game)
    if cls is int or cls is float or cls is bool:
        return cls
    if not isinstance(cls, type) or cls is Game:
        return None
    if issubclass(cls, IntEnum):
        return int
    numbers_only = hasattr(cls, "_fields") and all(
        _shape_of(inner, game) in (int, float, bool) for inner in get_type_hints(cls).values()
    )
    return Record(cls, game) if numbers_only or is_dataclass(cls) else None
