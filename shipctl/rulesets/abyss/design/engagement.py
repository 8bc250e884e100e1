"""The keys of an Abyss engagement, and of a ship placed in one."""

from collections.abc import Iterator
from typing import ClassVar

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.schema import block, key
from shipctl.language.values import FLAG, SIGNED, WHOLE, Kind
from shipctl.model.engagement import Engagement, Placed, Placement, Scene
from shipctl.rulesets.abyss.design.keys import HEXES
from shipctl.rulesets.abyss.design.starting_state import COURSE_STATES, DEGREES

# Each key of a placed ship that stands for states, and those states.
_SHORTHANDS = {
    "position": ("q", "r"),
    "height": ("height",),
    "heading": ("heading",),
    "momentum": ("momentum",),
}


@block
class Encounter(Scene):
    range: int = key(HEXES, "Hexes between the sides, for ships with no position", default=20)
    atmosphere: bool = key(
        FLAG, "A hex is 0.5 km, and engines give their atmospheric_thrust", default=False
    )


@block
class ShipPlacement(Placement):
    # A tournament sets these itself.
    START_STATES: ClassVar = COURSE_STATES

    position: tuple[int, int] | None = key(
        Kind("Q R", lambda cursor: (SIGNED.read(cursor), SIGNED.read(cursor))),
        "Its hex",
        default=None,
    )
    height: int = key(SIGNED, "Its level above the 0-plane", default=0)
    heading: int | None = key(
        DEGREES, "In steps of 30; 0 if it has a position, else toward the enemy", default=None
    )
    momentum: int = key(SIGNED, "Hexes a turn along its heading", default=0)
    cover: int = key(WHOLE, "Comes off every attack on it", default=0)


def _placed_states(placement: ShipPlacement) -> dict[str, int]:
    states: dict[str, int] = {}
    for word in filter(placement.wrote, _SHORTHANDS):
        value = getattr(placement, word)
        states.update(zip(_SHORTHANDS[word], value if word == "position" else [value], strict=True))
    return states


def starting_states(placed: Placed) -> dict[str, int]:
    """What was written of how a ship starts. Where it is placed overrules its own file."""
    return {s.word: s.value for s in placed.state.values()} | _placed_states(placed.placement)


def check_engagement(engagement: Engagement) -> Iterator[Finding]:
    for placed in {id(placed.placement): placed for placed in engagement.ships}.values():
        for slot, found in placed.state.items():
            inherited = found is placed.vessel.state.get(slot)
            if not inherited and found.word in _placed_states(placed.placement):
                message = f"`{found.word}` is given twice: here, and outside `state`"
                yield codes.DUPLICATE.at(found.place, message, "keep one")
