"""What `improve` and `tune` try in Abyss."""

from shipctl.model.search_hints import NewPart, Rating, SearchHints
from shipctl.rulesets.abyss.design.arcs import Arc

_RATINGS = {
    "thrust": Rating(least=1),
    "drives": Rating(least=1),
    "maneuver": Rating(least=1),
    "structure": Rating(least=1),
    "hull": Rating(2, least=10),
    "armor": Rating(),
    "computer": Rating(5),
    "bac": Rating(5, least=10),
    "damage": Rating(least=1),
    "range": Rating(least=1),
    "shots": Rating(least=1),
    "count": Rating(least=1),
    "ammunition": Rating(least=1),
    "space_tactics": Rating(5),
}

HINTS = SearchHints(
    ratings=lambda house: _RATINGS,
    choices={"arc": ((Arc.FORE,), (Arc.ALL,))},
    unvalued=("part", "atmospheric_thrust"),
    is_armed=lambda ship: bool(ship.weapons),
    new_parts=(NewPart("weapon", "Gun", {"bac": 60, "damage": "2d6", "range": 8, "arc": "fore"}),),
    lines=(
        "round 1 { pursue nearest range 6 }",
        "round 1 { pursue weakest }",
        "round 1 { dodge }",
        "round 1 { dodge 4 }",
        "round 1 { flee if self.integrity < 30% }",
        "fire at best",
        "face nearest",
    ),
    conditions=("range < 12", "range > 12", "self.integrity < 50%"),
    microseconds_a_turn=0.38,
    slowness_to_prepare=2.0,
)
