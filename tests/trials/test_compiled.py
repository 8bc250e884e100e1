"""Every example and every shipped engagement, compiled and not."""

import pytest
from support import EXAMPLES, ROOT, SKIRMISH

import shipctl
from shipctl.combat.events import Roll

ENGAGEMENTS = shipctl.load(EXAMPLES, SKIRMISH, ROOT / "ships").engagements
each_engagement = pytest.mark.parametrize("engagement", ENGAGEMENTS, ids=lambda e: e.name)


@each_engagement
def test_compiled_and_uncompiled_totals_are_identical(engagement):
    plain = shipctl.batch(engagement, 60, seed=7, compiled=False)
    for jobs in (1, 3):
        assert (
            shipctl.batch(engagement, 60, seed=7, compiled=True, jobs=jobs).totals == plain.totals
        )


@each_engagement
def test_expectations_hold(engagement):
    result = shipctl.batch(engagement, 30_000, compiled=True)
    assert [verdict for verdict in result.expectations if not verdict.passed] == []


@each_engagement
def test_a_fight_replays_its_trial_and_its_rolls_add_up(engagement):
    fights = [shipctl.fight(engagement, seed=3, trial=trial) for trial in range(12)]
    for played in (1, 5, 12):
        result = shipctl.batch(engagement, played, seed=3, compiled=True)
        assert result.mean_turns == sum(fight.turns for fight in fights[:played]) / played
        for side in result.sides:
            assert side.wins == sum(fight.winner == side.name for fight in fights[:played])
    for _, event in (entry for fight in fights for entry in fight.events):
        assert event.tell()
        for roll in (value for value in event if isinstance(value, Roll)):
            assert roll.die + sum(roll.modifiers.values()) == roll.total, event
