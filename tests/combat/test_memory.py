"""What tactics remember from one trial to the next."""

import pytest
import sparring
from support import ROOT

import shipctl
from shipctl.combat.memory import FORGOTTEN, hashed, memory_for, recall, remember
from shipctl.rulesets.abyss.combat import planning
from shipctl.rulesets.infinite_macabre.combat.judgment import answers


@pytest.mark.parametrize(("game", "asker"), [("abyss", planning), ("infinite_macabre", answers)])
def test_a_remembered_answer_is_the_one_that_would_be_worked_out(monkeypatch, game, asker):
    def totals():
        draw = sparring.ships_of(game).design
        for rng, design, scene in sparring.drawn(game, range(1000, 1003)):
            fight = sparring.staged(game, {"A": design, "A2": draw(rng)}, {"B": draw(rng)}, scene)
            yield shipctl.batch(fight, 12, compiled=False).totals

    remembered = list(totals())
    monkeypatch.setattr(asker, "recall", lambda memory, key: FORGOTTEN)
    assert list(totals()) == remembered


def test_the_same_holds_in_a_fight_that_starts_from_many_places(monkeypatch):
    strike = shipctl.load(ROOT / "ships" / "abyss").engagement("Strike on the cutter")
    remembered = shipctl.batch(strike, 2, compiled=False).totals
    monkeypatch.setattr(planning, "recall", lambda memory, key: FORGOTTEN)
    assert shipctl.batch(strike, 2, compiled=False).totals == remembered


def test_a_place_that_two_cores_wrote_at_once_answers_neither():
    first, second = hashed(0, 1, 2, 3, 4), hashed(0, 4, 3, 2, 1)
    one, other = memory_for(1), memory_for(1)
    remember(one, first, 7)
    remember(other, second, 9)
    assert (recall(one, first), recall(one, second)) == (7, FORGOTTEN)
    one.words[1] = other.words[1]
    assert recall(one, first) == recall(one, second) == FORGOTTEN
