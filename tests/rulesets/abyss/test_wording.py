"""The arithmetic in the log, as a referee reads it."""

import pytest

from shipctl.rulesets.abyss.telling.events import Hit


@pytest.mark.parametrize(
    ("dice", "rolled", "armor", "damage", "words"),
    [
        ("2d6", 9, 2, 7, "2d6 (9) − 2 armor = 7 damage; Dart has 30 hull."),
        ("2d6", 5, 8, 0, "2d6 (5) − 8 armor: no damage to Dart."),
        ("5", 5, 0, 5, "5 damage; Dart has 30 hull."),
    ],
)
def test_a_hit_shows_only_sums_that_are_true_and_needed(dice, rolled, armor, damage, words):
    assert Hit("Dart", dice, rolled, armor, damage, 30).tell().strip() == words
