"""Abyss, for Dangerous Journeys."""

from shipctl.language.expressions import NUMBER
from shipctl.rulesets.abyss.combat import orders
from shipctl.rulesets.abyss.design import checks, costs, stats
from shipctl.rulesets.abyss.design import engagement as scene
from shipctl.rulesets.abyss.design import keys as design
from shipctl.rulesets.abyss.design import starting_state as states
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.tables import ROUNDS
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="abyss",
    title="Abyss",
    design=design.Starship,
    house=House,
    scene=scene.HexScene,
    placement=scene.HexPlacement,
    stats=stats.STATS,
    states=states.STATES,
    orders=orders.ORDERS,
    own_codes=checks.CODES,
    range_type=NUMBER,
    rounds=ROUNDS,
    complete=design.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=states.check_state,
    hit_points=states.hit_points,
    check_engagement=scene.check_engagement,
    crew_names=lambda vessel: [member.name for member in vessel.design.crew],
    plan=orders.plan,
)
