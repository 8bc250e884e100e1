"""What holds of every game: auto is `fight`, moves can be undone, and nonsense costs nothing."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_support import any_move, every_example, examples, seen, wild

import shipctl
from shipctl import rulesets
from shipctl.cli.prompt import preview
from shipctl.combat.dice import Die

each_game = pytest.mark.parametrize("game", rulesets.NAMES)


def by_auto(table):
    while not table.over:
        # Straight to the sitting, since making each menu would take most of the time.
        table.sitting.move("roll" if isinstance(table.sitting.waiting_for, Die) else "auto")
    table.view.catch_up()
    return table.result


@pytest.mark.parametrize(("game", "name"), every_example())
def test_a_game_of_auto_is_the_fight(game, name):
    fleet = examples(game)
    table = shipctl.play(fleet, name, seed=3)
    assert by_auto(table) == shipctl.fight(fleet.engagement(name), seed=3)


@each_game
def test_so_is_any_game_of_auto_with_its_dice_left_blank_or_told_to_one_side(game):
    for seed in range(3):
        fleet = wild(game, seed)
        engagement = fleet.engagement()
        side = engagement.sides[0].name
        table = shipctl.play(fleet, seed=seed, dice="ask", told_to=side)
        assert by_auto(table) == shipctl.fight(engagement, seed=seed, side=side)


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_any_entry_can_be_undone_and_made_again(game, seed):
    rng = Random(seed)
    table = shipctl.play(wild(game, seed), seed=seed, dice=["auto", "ask"][seed % 2])
    history = [seen(table)]
    for _ in range(30):
        if table.over or (len(history) > 1 and rng.random() < 0.25):
            entry, after = table.sitting.journal[-1].entry, history.pop()
            table.enter("undo")
            assert seen(table) == history[-1]
            if rng.random() < 0.5:
                table.enter(entry.removeprefix("roll"))
                assert seen(table) == after
                history.append(after)
        else:
            any_move(table, rng) if rng.random() < 0.95 else table.enter("finish")
            history.append(seen(table))
    while table.sitting.journal:
        table.enter("undo")
    assert seen(table) == history[0]
    table.enter("finish")
    assert table.result == shipctl.fight(table.result.engagement, seed=seed)


@each_game
@pytest.mark.parametrize("seed", range(2))
def test_a_game_resumes_from_its_file_after_any_entry(game, seed, tmp_path):
    rng, path = Random(seed), tmp_path / "game.json"
    table = shipctl.play(wild(game, seed), seed=seed, dice=["auto", "ask"][seed], save=path)
    notices = []
    for _ in range(4):
        for _ in range(rng.randint(1, 6)):
            undoing = table.over or (table.sitting.journal and rng.random() < 0.2)
            table.enter("undo") if undoing else any_move(table, rng)
        resumed = shipctl.resume(path, on_notice=notices.append)
        assert seen(resumed) == seen(table)
        table = resumed
    assert notices == []


WORDS = """fire launch at by if steer left toward speed set try close guard dodge aiming range hull
    wasps power fate best 0 1 -1 2.5 60 1,00 99999999999 = =7 " "" "x" { } ; # \\ ( and self.x ² ٣
    \x00 \x1b[2J \ud800 “ ' auto turn km g Kestrel Corsair""".split()  # noqa: SIM905
NONSENSE = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5).map(" ".join)


@each_game
@pytest.mark.parametrize("dice", ["auto", "ask"])
def test_an_entry_that_is_refused_changes_nothing(game, dice):
    table = shipctl.play(examples(game), examples(game).engagements[0].name, seed=1, dice=dice)
    before = seen(table)

    @given(NONSENSE)
    @settings(max_examples=30)
    def check(line):
        preview(table, line)
        table.reader.completions(line)
        with suppress(shipctl.Refusal):
            if table.reader.read(line).kind not in ("odds", "hint"):
                table.enter(line)
                if table.sitting.journal:
                    table.enter("undo")
        assert seen(table) == before

    check()
    for line in (
        "xyzzy",
        "999",
        "-1",
        "fire at",
        "fire at nobody",
        "set",
        "auto 3",
        "fin",
        "a" * 9000,
    ):
        with pytest.raises(shipctl.Refusal):
            table.enter(line)
    assert seen(table) == before
