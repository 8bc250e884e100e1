"""The sentences with which a report opens, against the figures that they rest on."""

import re
from collections import Counter

import pytest
from batch_support import duel, replays

import shipctl
from shipctl.output import batch_answer, tournament_report, variants_report

SHIPS = """
    rules nights_dawn
    ship "Gun" { damage_capacity 200; engines 4; sensors 4; maser 5; tactics { fire } }
    ship "Hulk" { damage_capacity 50 }
"""


def gunnery(red='ship "Gun"', blue='ship "Hulk"', turns=30):
    sides = f'side "Red" {{ {red} }}; side "Blue" {{ {blue} }}'
    return f'{SHIPS}engagement "E" {{ turns {turns}; {sides} }}'


def played(write, text, trials=20):
    return shipctl.batch(shipctl.load(write(text)).engagement(), trials, compiled=False)


def test_a_massacre(write):
    result = played(
        write, gunnery('ship "Hulk"; ship "Gun"', 'ship "Hulk"; ship "Hulk" { count 2 }')
    )
    headline, (red, blue, _) = batch_answer.answer(result)
    assert headline == "The odds favor Red: victory in 100% of fights, to 0% for Blue."
    assert (
        red == "Red: Gun deals all of the side's 150 damage a fight. The side never loses a ship."
    )
    assert re.fullmatch(r"Blue: Hulk \d to \d deal no damage; all are destroyed\.", blue)


def test_a_stalemate_and_a_goal(write):
    result = played(write, gunnery('ship "Hulk" as "Raft"', turns=3))
    headline, (*_, ending) = batch_answer.answer(result)
    assert (headline, ending) == (
        "Nobody wins any fight.",
        "Every fight times out at the limit of 3 turns.",
    )
    result = played(write, gunnery('goal survive; ship "Hulk" as "Raft"', turns=3))
    _, (red, _, ending) = batch_answer.answer(result)
    assert red == "Red (goal: survive): Raft deals no damage, and is never lost."
    assert ending == "Every fight ends in turn 3."


def test_a_win_in_the_last_turn_is_no_timeout(write):
    limit = played(write, gunnery(blue='ship "Gun"'), 25).turns.median
    result = played(write, gunnery(blue='ship "Gun"', turns=limit), 25)
    timeouts = sum(fight.outcome == "timeout" for fight in replays(result.engagement, 25))
    assert 0 < timeouts < result.lengths[limit]
    assert f"; {4 * timeouts}% time out" in batch_answer.answer(result).reasons[-1]


def test_copies_deal_their_damage_between_them(write):
    _, (red, *_) = batch_answer.answer(played(write, gunnery('ship "Gun" { count 2 }')))
    assert red == "Red: Gun 1 and 2 deal 50 damage a fight between them, and are never lost."


@pytest.mark.parametrize("format", ["text", "html"])
def test_the_best_trial_is_explained(write, format):
    result = played(write, gunnery(), 2)
    assert f"--seed {result.seed} --trial N" in shipctl.report(result, format)


def test_the_figures_are_those_of_the_fights(write):
    result = played(write, duel(), 25)
    fights = replays(result.engagement, 25)
    text = " ".join(shipctl.report(result).partition("Winner")[0].split())
    wins = Counter(fight.winner for fight in fights)
    for side in ("Navy", "Raiders"):
        assert re.search(
            rf"{side}(: victory)? in {4 * wins[side]}%|{4 * wins[side]}% for {side}", text
        )
    lost = sum(fight.ships[0].fate == "destroyed" for fight in fights)
    assert re.search(rf"Navy: Aegis deals [^:]* It is destroyed in {4 * lost}%", text)
    assert f"ends in turn {sorted(fight.turns for fight in fights)[12]}" in text


@pytest.mark.parametrize(
    ("red", "blue", "trials", "said"),
    [
        (59, 41, 100, "No clear favorite: victory for Red in 59% of fights, to 41% for Blue."),
        (39, 61, 100, "The odds favor Blue: victory in 61% of fights, to 39% for Red."),
        (30, 1, 100, "Most fights have no winner: victory for Red in 30% of fights"),
        (503_000, 497_000, 10**6, "The odds favor Red: victory in 50.3% of fights, to 49.7%"),
    ],
)
def test_a_favorite_is_named_only_past_sampling_error(write, red, blue, trials, said):
    result = played(write, gunnery(), 1)
    sides = [
        side._replace(wins=wins, win_rate=wins / trials)
        for side, wins in zip(result.sides, (red, blue), strict=True)
    ]
    result = result._replace(sides=sides, trials=trials, timeouts=trials - red - blue)
    assert batch_answer.answer(result).headline.startswith(said)


def test_orders_are_for_those_who_ask_but_an_idle_line_and_a_failure_are_for_all(write, run):
    path = write(duel("expect draws > 99%", navy="tactics { fire if turn > 99; launch 4 }"))
    plain, asked = (run("batch", path, "-n", 5, *more) for more in ((), ("--orders",)))
    assert "Orders of" not in plain.out and "FAIL  draws > 99%" in plain.out
    assert plain.code == 1 and "`fire if turn > 99` never fired" in plain.err
    assert asked.out.startswith(plain.out) and "fire if turn > 99" in asked.out
    assert asked.out == shipctl.report(played(write, path.read_bytes(), 5), orders=True)


def test_a_stock_line_that_is_never_used_is_only_in_the_data(write):
    result = played(write, gunnery().replace("; tactics { fire }", "; nodes"), 3)
    text = " ".join(shipctl.report(result, orders=True).split())
    lines = result.tactics[0].lines
    assert {bool(line.used) for line in lines} == {True, False}
    for line in lines:
        row = f" {line.text} [{line.part}] " if line.part else f" {line.text} "
        assert (row in text) == bool(line.used), line


@pytest.mark.parametrize(
    ("written", "limit", "best", "said"),
    [
        (
            0,
            "",
            [5],
            "Best buy: Gun.maser=5. For 5 points more, the win rate goes from 0% to 100%.",
        ),
        (0, "budget 13", [], "There is no best buy"),
        (5, "", [], "There is no best buy"),
    ],
)
def test_the_best_buy_is_legal_and_helps(write, written, limit, best, said):
    fleet = shipctl.load(write(gunnery().replace("maser 5", f"maser {written}\n{limit}\n")))
    (result,) = shipctl.batches(fleet, 20, vary="Gun.maser=0,5,8", compiled=False)
    assert [row.settings["Gun.maser"] for row in result.variants if row.best_buy] == best
    assert variants_report.answer(result).headline.startswith(said)
    assert shipctl.report(result).splitlines()[2].strip().startswith(said[:20])


def test_a_tournament_names_its_strongest_only_if_there_is_one(write):
    fleet = shipctl.load(write(f'{SHIPS}ship "Raft" from "Hulk" {{}}'))
    (result,) = shipctl.tournament(fleet.ships, 20, compiled=False)
    headline, (record, *_) = tournament_report.answer(result)
    assert headline.startswith("Gun is the strongest, with a score of 100%")
    assert record == "It beats every ship that it meets."
    (result,) = shipctl.tournament(fleet.ships[1:], 2, compiled=False)
    assert tournament_report.answer(result).headline.startswith("No clear leader among Hulk (50%)")
