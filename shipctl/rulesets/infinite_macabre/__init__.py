"""Infinite Macabre, for the Chronicles of Darkness."""

from shipctl.language.expressions import Type
from shipctl.rulesets.infinite_macabre.design import (
    checks,
    costs,
    crew,
    engagement,
    keys,
    starting_state,
    stats,
)
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="infinite_macabre",
    title="Infinite Macabre",
    design=keys.Starship,
    house=House,
    scene=engagement.Encounter,
    placement=engagement.ShipPlacement,
    stats=stats.STATS,
    own_codes=checks.CODES,
    range_type=Type(choices=Band),
    complete=keys.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=starting_state.check_state,
    hit_points=starting_state.hit_points,
    check_engagement=engagement.check_engagement,
    crew_names=crew.crew_names,
    granted_budget=costs.granted_budget,
)
