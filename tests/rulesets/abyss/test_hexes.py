"""The whole-number geometry, against trigonometry."""

import math
from itertools import combinations, product

import pytest

from shipctl.rulesets.abyss.combat import hexes


def compass(q, r):
    return math.degrees(math.atan2(q * math.sqrt(3) / 2, -(r + q / 2)))


@pytest.mark.parametrize("facing", range(12))
def test_arcs_bearings_and_turns(facing):
    for q, r in set(product(range(-9, 10), repeat=2)) - {(0, 0)}:
        off = (compass(q, r) - 30 * facing + 180) % 360 - 180
        assert hexes.degrees_off(q, r, facing) == pytest.approx(abs(off), abs=1e-9)
        assert hexes.in_arc(q, r, facing) == (abs(off) <= 60 + 1e-9)
        assert hexes.points_to(q, r, facing) % 12 == round(off / 30) % 12
    assert hexes.in_arc(0, 0, facing)
    assert hexes.degrees_off(0, 0, facing) == 0


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 7, 200])
def test_sides_start_apart_and_facing_inward(sides):
    stations = hexes.ring(sides, 20)
    gaps = [hexes.distance(a[0] - b[0], a[1] - b[1]) for a, b in combinations(stations, 2)]
    assert set(gaps) == {20} if sides <= 3 else min(gaps) >= 10
    middle_q, middle_r, _ = map(sum, zip(*stations, strict=True))
    for q, r, heading in stations:
        assert abs(hexes.points_to(middle_q - sides * q, middle_r - sides * r, heading)) <= 1
