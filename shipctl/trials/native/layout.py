"""The shape that a fight's dataclasses take in memory: one 8-byte word for each field.

A number is its own word, and so is an order or a state. A dataclass, a list or a tuple is a word
that points to it, so that compiled rules share and assign them exactly as Python does. Any other
field (a name, a mapping, an optional value) is left out, and only the log may use it.
"""

from dataclasses import dataclass, fields, is_dataclass
from enum import IntEnum
from typing import Any, Self, get_args, get_origin, get_type_hints

from shipctl.caching import cache
from shipctl.combat.fight import Combatant, Fight, ShipType
from shipctl.combat.game import Game
from shipctl.combat.lines import OrderType, TaskType
from shipctl.portable import Declaration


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
        return issubclass(self.cls, tuple) or self.cls.__dataclass_params__.frozen  # type: ignore[attr-defined]

    @property
    def fields(self) -> dict[str, "Shape"]:
        return fields_of(self.cls, self.game)


Shape = Row | Record | type[int] | type[float] | type[bool] | type[Declaration]


@cache
def numbers_of(game: Game[Any, Any]) -> dict[Declaration, int]:
    """What stands for each of the game's declarations in compiled code."""
    tables = (game.orders, game.states, game.obstacles)
    return {declared: number for table in tables for number, declared in enumerate(table)}


@cache
def fields_of(cls: type, game: Game[Any, Any]) -> dict[str, Shape]:
    """A base class's fields come first, so a subclass can stand wherever its base is declared."""
    hints = get_type_hints(cls, localns={"Game": Game})
    names = [field.name for field in fields(cls)] if is_dataclass(cls) else list(hints)
    shapes = {name: _shape_of(hints[name], game) for name in names}
    return {name: shape for name, shape in shapes.items() if shape is not None}


def _shape_of(hint: Any, game: Game[Any, Any]) -> Shape | None:
    cls, arguments = get_origin(hint) or hint, get_args(hint)
    if cls is list or (cls is tuple and arguments[-1] is Ellipsis):
        item = _shape_of(arguments[0], game)
        return None if item is None else Row(item, constant=cls is tuple)
    own: dict[Any, type] = {
        Self: game.ship_class,
        Combatant: game.ship_class,
        ShipType: game.ship_class,
        Fight: game.fight_class,
        TaskType: game.task_class,
        OrderType: Declaration,
    }
    cls = own.get(cls, cls)
    if cls is int or cls is float or cls is bool:
        return cls
    if not isinstance(cls, type) or cls is Game:
        return None
    if issubclass(cls, Declaration):
        return Declaration
    if issubclass(cls, IntEnum):
        return int
    numbers_only = hasattr(cls, "_fields") and all(
        _shape_of(inner, game) in (int, float, bool) for inner in get_type_hints(cls).values()
    )
    return (
        Record(cls, game) if numbers_only or is_dataclass(cls) or cls is game.task_class else None
    )
