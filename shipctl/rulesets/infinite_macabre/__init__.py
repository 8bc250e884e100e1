"""Infinite Macabre, for the Chronicles of Darkness."""

from shipctl.language.expressions import Type
from shipctl.rulesets.infinite_macabre.combat import orders
from shipctl.rulesets.infinite_macabre.design import checks, costs, stats
from shipctl.rulesets.infinite_macabre.design import engagement as scene
from shipctl.rulesets.infinite_macabre.design import keys as design
from shipctl.rulesets.infinite_macabre.design import starting_state as states
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="infinite_macabre",
    title="Infinite Macabre",
    design=design.Starship,
    house=House,
    scene=scene.Encounter,
    placement=scene.Arrival,
    stats=stats.STATS,
    states=states.STATES,
    orders=orders.ORDERS,
    own_codes=checks.CODES,
    range_type=Type(choices=Band),
    complete=design.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=states.check_state,
    hit_points=states.hit_points,
    check_engagement=scene.check_engagement,
    crew_names=orders.crew_names,
    plan=orders.plan,
    granted_budget=costs.granted_budget,
)
