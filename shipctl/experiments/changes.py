"""The changes that can be made to a design, and to an engagement, as data.

A value is a number in the unit that a file would give it in, True or False, or a string that holds
the words after the key: "6 antimatter", "3d6+1", "kinetic". Text and names need no quotes. It may
also be an enum or a record, as a design holds them, or an `Entry` that has been read already.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from shipctl.model.tactics import Tactics
from shipctl.model.vessel import Vessel


class SetKey(NamedTuple):
    """Of the ship, or of the part or crew member named. A part with no name goes by its key."""

    key: str
    value: Any
    part: str = ""
    # Such as "wasps" or "crew". Needed only where two parts have one name.
    part_key: str = ""


class DropKey(NamedTuple):
    """The key goes back to the game's default, even if the ship had inherited it.

    In a part that is `from` another, it goes back to that one's value.
    """

    key: str
    part: str = ""
    part_key: str = ""


class AddPart(NamedTuple):
    """It comes after the ship's other parts of that key.

    `parent` names one of `vessel.catalogue` for it to be `from`. `part` may then be "", for it to
    go by that name.
    """

    part_key: str
    part: str
    keys: Mapping[str, Any] = {}
    parent: str = ""


class DropPart(NamedTuple):
    part: str
    part_key: str = ""


class SetTactics(NamedTuple):
    """A name that the ship's file can see, "stock", or a block such as "{ fire at weakest }"."""

    tactics: str


DesignChange = SetKey | DropKey | AddPart | DropPart | SetTactics


class SetSceneKey(NamedTuple):
    """One of the engagement's own keys, such as `range`."""

    key: str
    value: Any


class SetHouseKey(NamedTuple):
    key: str
    value: Any


class SetSideKey(NamedTuple):
    side: int
    key: str
    value: Any


class SetPlacementKey(NamedTuple):
    """`line` counts the engagement's `ship` lines from 0, through all its sides."""

    line: int
    key: str
    value: Any


class RefitLine(NamedTuple):
    line: int
    changes: Sequence[DesignChange]


class ReplaceVessel(NamedTuple):
    """The line keeps its name and its keys."""

    line: int
    vessel: Vessel[Any, Any]
    # In place of the vessel's own, which spares a search the reading of a block for each design.
    tactics: Tactics | None = None


EngagementChange = (
    SetSceneKey | SetHouseKey | SetSideKey | SetPlacementKey | RefitLine | ReplaceVessel
)
