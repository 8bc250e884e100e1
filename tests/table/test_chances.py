"""`odds` and `hint`."""

import threading
from statistics import mean, stdev

import pytest
from table_support import examples, from_text, seen

import shipctl
from shipctl.combat.dice import Die
from shipctl.table import background, chances
from shipctl.table.sitting import Sitting

DUEL = """
rules infinite_macabre
ship "Moth" { module "Gun" { damage 2 }; crew "Ash" { dexterity 3; firearms 3 } }
engagement "E" {
  side "Us" { ship "Moth" { tactics { hold } } }
  side "Them" { ship "Moth" as "Foe" { tactics { turn 3..30 { fire } } } }
}
"""


def dogfight(seed, **options):
    return shipctl.play(examples("infinite_macabre"), "Dogfight", seed=seed, **options)


def test_the_mean_of_the_odds_in_mid_fight_is_the_opening_odds(monkeypatch):
    monkeypatch.setattr(chances, "MARGIN", 0.05)
    engagement = examples("infinite_macabre").engagement("Dogfight")
    opening, rates = shipctl.batch(engagement, 40_000, compiled=True), []
    for seed in range(150):
        sitting = Sitting(engagement, seed, [side.name for side in engagement.sides], True)
        for _ in range(4 + seed % 9):
            if sitting.waiting_for:
                sitting.move("roll" if isinstance(sitting.waiting_for, Die) else "auto")
        rates.append(chances.Forecast(sitting, (), True).odds().sides[0].win_rate)
    assert stdev(rates) > 0.05
    assert abs(mean(rates) - opening.sides[0].win_rate) < 3.5 * stdev(rates) / len(rates) ** 0.5


def test_they_neither_change_nor_foresee_the_fight():
    table = dogfight(5)
    before = seen(table)
    table.enter("odds")
    table.enter("hint")
    assert seen(table) == before
    assert all(high - low <= 0.0201 for _, _, (low, high) in table.odds[-1].sides)
    assert 0 < table.odds[-1].sides[0].win_rate < 1
    table.enter("finish")
    assert table.result == shipctl.fight(table.result.engagement, seed=5)
    table.enter("odds")
    for side in table.odds[-1].sides:
        assert side.win_rate == (side.name == table.result.winner)


def test_a_hint_finds_the_shot_that_the_tactics_would_not_take():
    table = shipctl.play(from_text(DUEL.replace("damage 2", "damage 30")), sides=["Us"], seed=1)
    _, best, *others = table.enter("hint").splitlines()
    assert 'fire "Gun" at "Foe"' in best
    assert any("auto: hold" in line and " 0%" in line for line in others)


def test_a_side_gets_the_same_figures_with_or_without_an_enemy_that_it_has_not_seen():
    ambush = DUEL.replace("{ hold }", "{ fire }").replace('side "Them" {', 'side "Them" { AMBUSH')
    answers = []
    lurker = 'ship "Moth" as "Lurker" { %s; tactics { turn 2..30 { fire } } };'
    for hidden in ("", lurker % "hidden", lurker % "arrives 2"):
        fleet = from_text(ambush.replace("AMBUSH", hidden))
        table = shipctl.play(fleet, told_to="Us", seed=1, dice="ask")
        # The odds are asked before initiative is rolled, since that would differ.
        told = "".join(map(table.enter, ("odds", "10", "hint", "status"))) + table.question
        assert "Lurker" not in told
        with pytest.raises(shipctl.Refusal) as refusal:
            table.enter("fire at lurk")
        assert "Lurker" not in str(refusal.value)
        answers.append(table.odds[-1].sides[0].win_rate)
    assert max(answers) - min(answers) < 0.03


def test_a_first_compile_does_not_hold_up_an_answer(monkeypatch):
    compiled = threading.Event()

    def compiled_rules(engagements, trials, required, on_notice):
        if trials:
            compiled.wait()

    monkeypatch.setattr(background, "compiled_rules", compiled_rules)
    monkeypatch.setattr(background, "_by_game", {})
    monkeypatch.setattr(chances, "_UNCOMPILED_SECONDS", 0.02)
    table = dogfight(1)
    table.waits_for_compile = False
    try:
        assert "still being compiled" in table.enter("odds")
        assert "still being compiled" in table.enter("hint")
    finally:
        compiled.set()
    table.waits_for_compile = True
    assert "could not be compiled" in table.enter("odds")
