"""Dice as players write them."""

from pathlib import Path

import pytest
from icepool import Die, d

from shipctl.findings import Mistake, Source
from shipctl.language.cursor import Cursor
from shipctl.language.dice import DICE
from shipctl.language.parser import parse


def read(text):
    [statement] = parse(Source(Path("a.ship"), f"damage {text}"), [])
    assert len(statement.tokens) == 2
    cursor = Cursor(statement, [])
    cursor.word("damage")
    return DICE.read(cursor)


@pytest.mark.parametrize(
    ("typed", "clean", "exact"),
    [
        ("7", "7", Die([7])),
        ("d6", "1d6", d(6)),
        ("2d6 + 1", "2d6+1", 2 @ d(6) + 1),
        ("2d6−1", "2d6-1", 2 @ d(6) - 1),
        ("3+2d6", "2d6+3", 2 @ d(6) + 3),
        ("-1+2d6", "2d6-1", 2 @ d(6) - 1),
        ("1d6+1d4", "1d6+1d4", d(6) + d(4)),
        ("2d6x10", "2d6x10", (2 @ d(6)) * 10),
        ("2d6 × 10", "2d6x10", (2 @ d(6)) * 10),
        ("2d6*10+5", "2d6x10+5", (2 @ d(6)) * 10 + 5),
        ("d%", "1d100", d(100)),
        ("2D6 - 1d4 + 3", "2d6-1d4+3", 2 @ d(6) - d(4) + 3),
        ("10-1d6", "10-1d6", 10 - d(6)),
    ],
)
def test_a_form(typed, clean, exact):
    dice = read(typed)
    assert str(dice) == clean and read(clean) == dice
    assert (dice.most, dice.mean) == (exact.max_outcome(), exact.mean())


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("600d6+401d4", "1,000 dice"),
        ("0d6", "at least one die"),
        ("1d6+1d0", "at least one side"),
        ("2d6x0", "at least 1"),
        ("1d2000x1000", "once multiplied"),
        ("1d" + "9" * 5000, "past the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_roll_that_is_refused(typed, said):
    with pytest.raises(Mistake, match=said):
        read(typed)
