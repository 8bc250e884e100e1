"""Keeping the direction of a user's text from changing the order of the words around it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from shipctl.language.plain import plain_keys
from shipctl.language.schema import part_keys
from shipctl.model.statblock import CardTable
from shipctl.model.vessel import Vessel
from shipctl.output.profile import Listing, Profile, listing

# Embeddings, overrides and isolates, each of which acts on all that follows it in its paragraph.
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
# The blocks of Unicode that run from right to left, and the mark that counts as such a letter.
_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

# Each sets right-to-left text apart. The second is for terminals and Markdown, which take no
# controls: its left-to-right mark keeps a number that follows from joining the text.
ISOLATED = "\u2068{}\u2069"
MARKED = "{}\u200e"


def with_directions_contained(profile: Profile, ship: Vessel[Any, Any], form: str) -> Profile:
    """The profile without its user's controls, and with right-to-left text put in `form`.

    The name, notes and secret stand alone, so they are left for a template to set either way.
    """
    everything = all_text(profile)
    if not _CONTROL.search(everything) and not re.search(_LETTER, everything):
        return profile
    typed = {_without_controls(text) for text in _typed_texts(ship) if re.search(_LETTER, text)}
    whole_texts = map(re.escape, sorted(typed, key=len, reverse=True))
    right_to_left = re.compile("|".join([*whole_texts, f"{_LETTER}+(?: +{_LETTER}+)*"]))

    def contained(text: str) -> str:
        return right_to_left.sub(lambda found: form.format(found[0]), _without_controls(text))

    changed: Profile = _with_each_text(profile, contained)
    return changed._replace(
        name=_without_controls(profile.name),
        notes=_without_controls(profile.notes),
        secret=_without_controls(profile.secret),
    )


def marked(text: str) -> str:
    """A user's text, made fit to have numbers after it on a terminal's line."""
    text = _without_controls(text)
    return MARKED.format(text) if re.search(_LETTER, text) else text


def all_text(values: tuple[object, ...]) -> str:
    """The strings in nested tuples, joined."""
    text = ""
    for value in values:
        if isinstance(value, str):
            text += value
        elif isinstance(value, tuple):
            text += all_text(value)
    return text


def _without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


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
