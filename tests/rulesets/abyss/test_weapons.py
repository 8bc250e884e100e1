"""`count`, `ammunition` and arcs."""

import pytest
from abyss_support import HULK, final, orders_of
from support import codes, events

import shipctl
from shipctl.rulesets import ruleset

GUN = "bac 60; damage 2d6; range 9"
MARK = HULK, orders_of("hold")


def gunship(*weapons):
    guns = (f'weapon "W{number}" {{ {GUN}; {keys} }}' for number, keys in enumerate(weapons))
    return f"{HULK}; {'; '.join(guns)}"


def test_the_authors_sample_interceptor(write, run, tmp_path):
    path = write("""
        rules abyss
        ship "Interceptor" {
          budget 3,000,000; cost 2,500,000
          configuration a; thrust 8; drives 1; maneuver 5; structure 32; hull 50; armor 35
          weapon "Laser" { count 2; bac 60; damage 10d6; range 12; arc fore }
          weapon "Missiles" { bac 60; damage 20d6; range 9; ammunition 4; arc port fore starboard }
          part "Airframe" { cost 2,500,000 }
        }
        engagement "Duel" { side "A" { ship "Interceptor" }; side "B" { ship "Interceptor" } }
    """)
    assert codes(path) == []
    fleet = shipctl.load(path)
    assert (fleet.ships[0].points, fleet.ships[0].stats["weapons"]) == (2_500_000, 3)
    result = shipctl.batch(fleet.engagement(), 2000, compiled=True)
    assert result.timeouts < 20 and 0.45 < result.sides[0].win_rate < 0.55
    assert run("render", path, "-o", "card.md").code == 0
    card = (tmp_path / "card.md").read_text(encoding="utf-8")
    assert "2 × Laser" in card and "fore port starboard" in card


@pytest.mark.parametrize(
    ("arcs", "bearings"),
    [
        ("starboard", [30, 60, 90, 120, 150]),
        ("port", [210, 240, 270, 300, 330]),
        ("aft and port", [120, 150, 180, 210, 240, 270, 300, 330]),
        ("port fore starboard", [0, 30, 60, 90, 120, 150, 210, 240, 270, 300, 330]),
    ],
)
def test_where_each_arc_bears(stage, arcs, bearings):
    def fires(bearing):
        placed = f"position 0 0; state {{ facing {-bearing % 360} }}; {orders_of('fire')}"
        mark = HULK, f"position 0 -4; {orders_of('hold')}"
        return events(shipctl.fight(stage((gunship(f"arc {arcs}"), placed), mark)), "shot")

    assert list(filter(fires, range(0, 360, 30))) == bearings


@pytest.mark.parametrize(
    ("keys", "state", "rounds", "left"),
    [
        ("count 2; shots 2", "", [1, 1, 2, 2] * 2, 0),
        ("shots 2; ammunition 3", "", [1, 2, 1], 0),
        ("count 2; ammunition 3", "", [1, 1, 1, 1], 2),
        ("count 2; ammunition 3", 'ammunition "W0" 3', [1, 1, 1], 0),
        ("ammunition 3", "ammunition 0", [], 0),
    ],
)
def test_shots_and_ammunition(stage, keys, state, rounds, left):
    gunner = gunship(keys), f"state {{ {state} }}; {orders_of('fire')}"
    result = shipctl.fight(stage(gunner, MARK, turns=2, scene="range 3"))
    assert [shot.round for shot in events(result, "shot")] == rounds
    assert final(result, "ammunition") == left


@pytest.mark.parametrize(
    ("state", "found"),
    [
        ('ammunition "W1" 4; ammunition "W2" 0', []),
        ("ammunition 0", []),
        ("ammunition 2", ["bad_value"]),
        ('ammunition "W0" 1', ["bad_value"]),
        ('ammunition "W1" 5', ["bad_value"]),
        ('ammunition "W9" 1', ["unknown_name"]),
    ],
)
def test_ammunition_is_set_weapon_by_weapon(write, state, found):
    design = gunship("", "count 2; ammunition 2", "ammunition 9")
    assert codes(write(f'rules abyss\nship "A" {{ {design}; state {{ {state} }} }}')) == found


def test_spent_ammunition_is_ticked_on_the_card(stage):
    (ship,) = stage((f"{gunship('', 'ammunition 4')}; state {{ ammunition 1 }}", "")).ships
    _, track = ruleset("abyss").stat_block(ship.vessel).tracks
    assert (track.label, [box.tick for box in track.boxes]) == ("W1", ["X", "X", "X", ""])


@pytest.mark.parametrize(
    ("price", "keys", "points"),
    [
        ("turret_price 8", "arc port", 0),
        ("turret_price 8", "arc fore port", 3),
        ("turret_price 8", "arc fore aft", 4),
        ("turret_price 8", "arc port fore starboard", 6),
        ("turret_price 8", "arc port fore starboard aft", 8),
        ("bac_price 0.01", "count 3; cost 2", 9),
        ("ammunition_price 1", "ammunition 4", 4),
        ("ammunition_price 1", "ammunition 400", 20),
        ("ammunition_price 1", "", 20),
        ("firepower_price 1", "shots 3; ammunition 2; count 2", 48),
    ],
)
def test_prices(stage, price, keys, points):
    assert stage((gunship(keys), ""), house=price).ships[0].vessel.points == points


def test_a_campaign_can_limit_them(stage):
    stats = (
        stage((gunship("count 2; arc fore aft", "count 3; ammunition 2; arc port"), ""))
        .ships[0]
        .vessel.stats
    )
    words = "weapons", "turrets", "ammunition", "firepower", "max_unlimited_damage"
    assert [stats[word] for word in words] == [5, 2, 6, 60, 12]
