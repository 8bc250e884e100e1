"""Abyss, for Dangerous Journeys."""

from shipctl.language.expressions import NUMBER
from shipctl.rulesets.abyss.design import checks, costs, engagement, keys, starting_state, stats
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.tables import ROUNDS
from shipctl.rulesets.ruleset import Ruleset

RULESET = Ruleset(
    name="abyss",
    title="Abyss",
    design=keys.Starship,
    house=House,
    scene=engagement.Encounter,
    placement=engagement.ShipPlacement,
    stats=stats.STATS,
    own_codes=checks.CODES,
    range_type=NUMBER,
    rounds=ROUNDS,
    complete=keys.complete,
    ledger=costs.ledger,
    work_out_stats=stats.work_out_stats,
    check=checks.check,
    check_state=starting_state.check_state,
    hit_points=starting_state.hit_points,
    check_engagement=engagement.check_engagement,
    crew_names=lambda vessel: [member.name for member in vessel.design.crew],
)
