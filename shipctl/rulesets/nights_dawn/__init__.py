"""Night's Dawn, for the Cinematic Unisystem."""

from shipctl.language.expressions import Type
from shipctl.rulesets.nights_dawn.design import (
    checks,
    costs,
    crew,
    engagement,
    keys,
    starting_state,
    stats,
)
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="nights_dawn",
    title="Night's Dawn",
    design=keys.Starship,
    house=House,
    scene=engagement.Encounter,
    placement=engagement.ShipPlacement,
    stats=stats.STATS,
    own_codes=checks.CODES,
    range_type=Type(number=True, unit="km"),
    complete=keys.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=starting_state.check_state,
    hit_points=starting_state.hit_points,
    check_engagement=engagement.check_engagement,
    crew_names=crew.crew_names,
    dollars_per_point=lambda house: house.dollars_per_point,
)
