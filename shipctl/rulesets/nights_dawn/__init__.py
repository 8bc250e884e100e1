"""Night's Dawn, for the Cinematic Unisystem."""

from shipctl.language.expressions import Type
from shipctl.rulesets.nights_dawn import checks, costs, design, orders, scene, skills, states, stats
from shipctl.rulesets.nights_dawn.house import House
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="nights_dawn",
    title="Night's Dawn",
    design=design.Starship,
    house=House,
    scene=scene.Encounter,
    placement=scene.Berth,
    stats=stats.STATS,
    states=states.STATES,
    orders=orders.ORDERS,
    own_codes=checks.CODES,
    range_type=Type(number=True, unit="km"),
    complete=design.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=states.check_state,
    hit_points=states.hit_points,
    check_engagement=scene.check_engagement,
    crew_names=skills.crew_names,
    plan=orders.plan,
    dollars_per_point=lambda house: house.dollars_per_point,
)
