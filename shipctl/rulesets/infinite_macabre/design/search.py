"""What `improve` and `tune` try in Infinite Macabre."""

from shipctl.language.schema import Block
from shipctl.model.search_hints import NewPart, Rating, SearchHints
from shipctl.rulesets.infinite_macabre.design.keys import ATTRIBUTES, EFFECTS, Module

_RATINGS = {word: Rating(least=1) for word in (*ATTRIBUTES, *EFFECTS, "damage")}


def _values_part(part: Block) -> bool:
    """A module with notes does something that the fight knows nothing of."""
    if not isinstance(part, Module):
        return True
    return bool(part.damage or part.effects or part.autopilot) and not part.notes


HINTS = SearchHints(
    ratings=lambda house: _RATINGS,
    unvalued=("autopilot", "sensor_range"),
    values_part=_values_part,
    defining=EFFECTS,
    is_armed=lambda ship: bool(ship.weapons),
    new_parts=(
        NewPart("module", "Guns", {"damage": 2}),
        NewPart("module", "Lance", {"damage": "1 critical"}),
        NewPart("module", "Plating", {"armor": 1}),
        NewPart("module", "Shields", {"shields": 1}),
        NewPart("module", "Bracing", {"hull_reinforcement": 1}),
        NewPart("module", "Boosters", {"boosters": 1}),
        NewPart("module", "Batteries", {"backup_power": 1}),
        NewPart("module", "Autopilot", {"autopilot": True}),
    ),
    lines=(
        "fire at best",
        "close",
        "withdraw",
        "withdraw if range < self.reach",
        "boost",
        "evade",
        "repair if self.integrity < 50%",
    ),
    conditions=("turn <= 1", "self.integrity < 50%", "range > self.reach"),
    microseconds_a_turn=0.11,
    usual_choices=5,
)
