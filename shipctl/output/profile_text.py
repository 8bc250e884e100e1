"""The text in a ship's profile, taken as a whole."""

from collections.abc import Callable, Iterator
from typing import Any

from shipctl.language.plain import plain_keys
from shipctl.language.schema import part_keys
from shipctl.model.statblock import CardTable
from shipctl.model.vessel import Vessel
from shipctl.output.directions import can_reorder, containing, without_controls
from shipctl.output.profile import Listing, Profile, listing


def with_directions_contained(profile: Profile, ship: Vessel[Any, Any], form: str) -> Profile:
    """The profile without its user's controls, and with right-to-left text put in `form`.

    The name, notes and secret stand alone, so they are left for a template to set either way.
    """
    if not can_reorder(all_text(profile)):
        return profile
    changed: Profile = _with_each_text(profile, containing(form, _typed_texts(ship)))
    return changed._replace(
        name=without_controls(profile.name),
        notes=without_controls(profile.notes),
        secret=without_controls(profile.secret),
    )


def all_text(values: tuple[object, ...]) -> str:
    """The strings in nested tuples, joined."""
    text = ""
    for value in values:
        if isinstance(value, str):
            text += value
        elif isinstance(value, tuple):
            text += all_text(value)
    return text


def _typed_texts(ship: Vessel[Any, Any]) -> Iterator[str]:
    yield ship.design.ship_class
    yield from (waiver.reason for waiver in ship.waivers)
    for key in part_keys(type(ship.design)).values():
        for part in getattr(ship.design, key.field):
            yield part.name
            yield from (value for value in plain_keys(part).values() if isinstance(value, str))


def _with_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, Listing):
        # Made again, because its columns know the lengths of their cells.
        titles = tuple(column.title for column in value.columns)
        return listing(CardTable(value.title, titles, _with_each_text(value.rows, change)))
    if isinstance(value, tuple):
        inner = (_with_each_text(each, change) for each in value)
        return value._make(inner) if hasattr(value, "_make") else tuple(inner)
    return change(value) if isinstance(value, str) else value
