"""A verdict on a price never depends on which one other ship happens to be in the field."""

import csv
import io
import random
from itertools import combinations
from math import log

import pytest
from batch_support import SHIPS
from support import ROOT

import shipctl
from shipctl.experiments.pricing import Price, Score, judge_prices


def contradictions(before, after):
    """The ships that have one verdict in one field and another in the other."""
    both = {name: {before[name], after[name]} - {"unclear", None} for name in after}
    return [name for name, verdicts in both.items() if len(verdicts) > 1]


def field_of(strengths, variance=1e-6):
    """Each ship's scores, if it wins in proportion to its strength."""
    scores = {name: {} for name in strengths}
    for one, other in combinations(strengths, 2):
        share = strengths[one] / (strengths[one] + strengths[other])
        scores[one][other], scores[other][one] = Score(share, variance), Score(1 - share, variance)
    return scores


@pytest.mark.parametrize("game", ["abyss", "infinite_macabre", "nights_dawn"])
def test_dropping_an_example_ship_flips_no_verdict(game):
    def verdicts(ships):
        (result,) = shipctl.tournament(ships, 2_000, compiled=True)
        return {row.name: row.price for row in result.ranking}

    ships = shipctl.load(ROOT / "ships" / game).ships
    whole = verdicts(ships)
    assert set(whole.values()) - {"unclear", None}
    for dropped in ships:
        assert not contradictions(whole, verdicts([ship for ship in ships if ship is not dropped]))


def test_dropping_a_ship_from_a_random_field_flips_no_verdict():
    dice, seen = random.Random(0), set()
    for _ in range(150):
        points = {f"S{n}": dice.randint(10, 120) for n in range(dice.randint(4, 10))}
        strengths = {name: dice.lognormvariate(3 * log(cost), 1) for name, cost in points.items()}
        whole = judge_prices(points, field_of(strengths))
        seen.update(whole.values())
        for dropped in points:
            rest = {name: cost for name, cost in points.items() if name != dropped}
            scores = field_of({name: strengths[name] for name in rest})
            assert not contradictions(whole, judge_prices(rest, scores))
    assert seen == set(Price)


def test_equal_ships_are_fair_only_if_there_are_enough_ships_and_fights():
    def verdicts(names, variance):
        equal = dict.fromkeys(names, 50)
        return set(judge_prices(equal, field_of(equal, variance)).values())

    assert verdicts("ABCD", variance=0.25 / 10_000) == {"fair"}
    assert verdicts("ABCD", variance=0.25 / 5) == {"unclear"}
    assert verdicts("ABC", variance=0.25 / 10_000) == {"unclear"}


def test_a_ship_that_loses_to_a_much_cheaper_one_is_not_fair_in_any_format(write, run):
    twins = "".join(f'ship "Twin{n}" from "Aegis" {{ lifeboats 55 }}\n' for n in range(11))
    path = write(SHIPS + twins + 'ship "Bargain" from "Aegis" { armor 160 }')
    names = ["Bargain", *(f"Twin{n}" for n in range(11))]
    command = ["tournament", path, "-n", 1000, *(f"--ship={name}" for name in names), "--compile"]
    (result,) = run(*command, "--format", "json").json["results"]
    cheap, *dear = result["ranking"]
    assert cheap["points"] < 0.8 * dear[0]["points"]
    for row in dear:
        assert row["score"] == pytest.approx(row["par"], abs=0.05)
        assert (row["price"], row["beaten_by_cheaper"]) == ("unclear", "Bargain")
    table = csv.DictReader(io.StringIO(run(*command, "--format", "csv").out))
    assert [row["price"] for row in table].count("unclear") == 11
    text = run(*command, "--html", "page.html").out
    for report in (text, path.with_name("page.html").read_text(encoding="utf-8")):
        assert report.count("unclear") >= 11
        assert "Unclear: " in report
