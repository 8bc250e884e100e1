"""A batch's figures, against its fights played one by one."""

import statistics
from collections import Counter

import pytest
from batch_support import duel, replays
from support import SKIRMISH, aftermath, codes, events

import shipctl

TRIALS = 150


@pytest.fixture(scope="module")
def played():
    engagement = shipctl.load(SKIRMISH).engagement()
    result = shipctl.batch(engagement, TRIALS, seed=5, compiled=True, jobs=3)
    return result, replays(engagement, TRIALS, seed=5)


def hit_points(fight):
    return {standing.ship: standing.hit_points for standing in events(fight, "standing")}


def test_lengths_fates_and_damage_are_those_of_the_fights(played):
    result, fights = played
    lengths = sorted(fight.turns for fight in fights)
    assert result.lengths == Counter(lengths)
    assert result.turns == (lengths[0], lengths[7], lengths[74], lengths[142], lengths[-1])
    for ship, placed in zip(result.ships, result.engagement.ships, strict=True):
        ends = [aftermath(fight, ship.name) for fight in fights]
        fates = Counter(end.fate for end in ends)
        assert (ship.active, ship.destroyed) == (fates["active"], fates["destroyed"])
        spent = statistics.fmean(40 - end.state["wasps"] for end in ends)
        assert ship.ammunition_spent == pytest.approx(spent)
        lost = (placed.vessel.design.damage_capacity - hit_points(f)[ship.name] for f in fights)
        assert ship.damage_taken == pytest.approx(statistics.fmean(lost))


def test_the_typical_fight_has_the_commonest_ending_and_the_median_length(played):
    result, fights = played
    typical = fights[result.typical_trial]
    assert typical.winner == statistics.mode(fight.winner for fight in fights)
    assert typical.turns == statistics.median_low(fight.turns for fight in fights)


def test_a_sides_best_fight_is_its_win_with_the_greatest_lead(played):
    result, fights = played
    for side in result.sides:

        def merit(fight, name=side.name):
            left = hit_points(fight)
            active = [ship for ship in fight.ships if ship.fate == "active"]
            lead = sum(left[ship.name] * (1 if ship.side == name else -1) for ship in active)
            return fight.winner == name, lead, -fight.turns

        assert side.best_trial == max(fights, key=merit).trial


def test_lines_are_counted_and_one_that_never_fires_is_a_warning(write):
    orders = "tactics { fire if turn > 50; jump; launch 1; turn 2 { hold }; turn 2 { fire } }"
    fleet = shipctl.load(write(duel("turns 2", orders, "tactics { hold }")))
    result = shipctl.batch(fleet.engagement(), 10, compiled=False)
    late, jump, launch, hold, _ = result.tactics[0].lines
    assert (launch.used, launch.mean_uses, hold.used) == (20, 2, 10)
    assert (late.used, next(iter(late.passed_over))) == (0, "its condition was false")
    assert not jump.possible
    assert [warning.partition(" ")[2] for warning in result.warnings] == [
        '`fire if turn > 50` never fired in "Duel": its condition was false',
        '`jump` never fired in "Duel": the ship can never carry it out: it needs `nodes`',
        '`fire` never fired in "Duel": it was never reached',
    ]


def test_stock_tactics_raise_no_warning(write):
    text = duel().replace('tactics "Pound"\n}', "}")
    result = shipctl.batch(shipctl.load(write(text)).engagement(), 5, compiled=False)
    assert any(not line.used for line in result.tactics[0].lines)
    assert result.warnings == ()


def test_final_has_a_sampling_error_unless_it_never_varies(write):
    expects = 'turns 2; expect final("Shrike").integrity > 0; expect final("Aegis").integrity == 1'
    engagement = shipctl.load(write(duel(expects, "", "tactics { hold }"))).engagement()
    varying, fixed = shipctl.batch(engagement, 256, compiled=True).expectations
    values = [aftermath(f, "Shrike").state["integrity"] for f in replays(engagement, 256)]
    ((low, high),) = varying.ci95.values()
    assert (low + high) / 2 == pytest.approx(statistics.fmean(values))
    assert (high - low) / 2 == pytest.approx(1.96 * statistics.stdev(values) / 16, rel=0.3)
    assert (fixed.passed, fixed.close, *fixed.ci95.values()) == (True, False, (1, 1))


def test_a_batch_of_timeouts_says_why_nobody_was_hit(write):
    text = """rules nights_dawn
        ship "A" { damage_capacity 50; engines 1; maser 1 }
        engagement "E" {
          range 100000km; side "Red" { ship "A" }; side "Blue" { ship "A" as "B" }
        }"""
    path = write(text)
    assert "out_of_reach" in codes(path)
    result = shipctl.batch(shipctl.load(path).engagement(), 5, seed=0)
    assert result.timeouts == 5
    assert "nobody can come into reach" in result.warnings[0]
