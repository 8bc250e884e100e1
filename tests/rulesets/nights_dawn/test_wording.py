"""The figures in the log, as a referee reads them."""

import pytest

from shipctl.rulesets.nights_dawn.telling.events import Burn, CrewHarm
from shipctl.rulesets.nights_dawn.telling.wording import km


@pytest.mark.parametrize(
    ("distance", "words"),
    [
        (109.712, "109.8 km"),
        (100, "100 km"),
        (100.001, "100.1 km"),
        (1.1, "1.1 km"),
        (0.048, "0.1 km"),
        (0, "0 km"),
        (12345.6, "12,345.6 km"),
    ],
)
def test_a_distance_is_rounded_up_to_a_tenth(distance, words):
    assert km(distance) == words


@pytest.mark.parametrize(
    ("speed", "now"),
    [(1.008, "closing at 1,008 m a turn"), (-0.096, "withdrawing at 96 m a turn"), (0, "at rest")],
)
def test_a_burn_adds_up_in_metres(speed, now):
    told = Burn("Kestrel", "close", 8, 0.384, speed).tell()
    assert told == f"Kestrel closes at 8 g: 8 × 48 = 384 m a turn; now {now}."


@pytest.mark.parametrize(
    ("share", "words"), [(25 / 6, "4.2"), (12345, "12,345"), (0.004, "under 0.1")]
)
def test_a_persons_damage_is_given_to_a_tenth(share, words):
    assert f"takes {words} damage" in CrewHarm("Mule", 6, share, share, False).tell()
