"""What `improve` and `tune` must know of a game, beyond what its keys and its ledger declare."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from shipctl.language.schema import Block


class Rating(NamedTuple):
    """The values that are worth trying for a number."""

    step: int = 1
    # A ship is not taken below this, even if no fight that it is judged in would miss the rest.
    least: int = 0


class NewPart(NamedTuple):
    """A part that is worth trying to add. Its keys are then searched like those of any other."""

    part_key: str
    name: str
    keys: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class SearchHints:
    # By a key's word, for the house numbers given. Any other key that costs points is searched
    # as well, in steps of 1.
    ratings: Callable[[Any], Mapping[str, Rating]]
    # The values worth trying for a key that is not a number, a flag or a single choice.
    choices: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    # The keys and the kinds of part whose worth lies outside a fight.
    unvalued: tuple[str, ...]
    # Whether a design has a weapon. One that has is left one, even if hiding would score better.
    is_armed: Callable[[Any], bool]
    # Whether a fight can value a part, where its kind does not settle that.
    values_part: Callable[[Block], bool] = lambda part: True
    # The keys that say what a part is, and so are not given to one that lacks them.
    defining: tuple[str, ...] = ()
    # For a ship that sees no catalogue.
    new_parts: tuple[NewPart, ...]

    # Lines of tactics to try beside the stock ones. A search changes their numbers and targets.
    lines: tuple[str, ...]
    # Conditions to try on any line.
    conditions: tuple[str, ...]

    # About how long one ship's turn takes when compiled, by which a search counts its work.
    microseconds_a_turn: float
    # Past this many crew times weapons, the time of its choices grows with the square of that.
    usual_choices: int = 12
    # How many times as long as usual it takes to check one of its ships, or to set up a fight.
    slowness_to_prepare: float = 1.0
