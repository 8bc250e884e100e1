"""What `improve` and `tune` try in Night's Dawn."""

from shipctl.model.search_hints import NewPart, Rating, SearchHints
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import BASE_SCORE


def _ratings(house: House) -> dict[str, Rating]:
    return {
        "armor": Rating(house.armor_per_point),
        "damage_capacity": Rating(house.capacity_per_point, least=house.capacity_per_point),
        "engines": Rating(least=1),
        "maneuvering": Rating(least=1),
        "sensors": Rating(least=1),
        "toughness": Rating(least=1),
        "space_defense": Rating(house.score_per_point),
        "count": Rating(house.wasps_per_group, least=house.wasps_per_group),
        "score": Rating(house.score_per_point, least=BASE_SCORE),
    }


HINTS = SearchHints(
    ratings=_ratings,
    unvalued=("nodes", "life_support", "lifeboats", "zero_tau_pods", "spaceplane", "stealth"),
    is_armed=lambda ship: bool(ship.maser or ship.xray or ship.batteries),
    new_parts=(
        NewPart("wasps", "Strikers", {"count": 10, "payload": "kinetic", "duty": "attack"}),
        NewPart("wasps", "Screen", {"count": 10, "payload": "laser", "duty": "defense"}),
    ),
    lines=(
        "attack at best",
        "attack at weakest aiming best",
        "launch at best",
        "launch 6 at best",
        "launch 20 at best",
        "fire at best",
        "fire at best aiming best",
        "close if range > 30 km",
        "withdraw",
        "withdraw if range < 50 km",
        "evade if self.incoming > 0",
        "present armor if self.incoming > 0",
        "push if turn <= 2",
        "jump if self.integrity < 30%",
    ),
    conditions=("turn <= 2", "turn > 2", "range < 50 km", "self.integrity < 50%"),
    microseconds_a_turn=0.22,
)
