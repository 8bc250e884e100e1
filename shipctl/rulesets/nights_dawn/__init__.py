"""Night's Dawn, for the Cinematic Unisystem."""

from shipctl.language.expressions import Type
from shipctl.rulesets.nights_dawn.combat import orders
from shipctl.rulesets.nights_dawn.design import checks, costs, stats
from shipctl.rulesets.nights_dawn.design import crew as skills
from shipctl.rulesets.nights_dawn.design import engagement as scene
from shipctl.rulesets.nights_dawn.design import keys as design
from shipctl.rulesets.nights_dawn.design import starting_state as states
from shipctl.rulesets.nights_dawn.design.house import House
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
