"""The compiled rules against exact odds, against themselves uncompiled, and in a mirror."""

import json
import subprocess
import sys
from itertools import permutations

import pytest
from icepool import Again, Die, d10
from support import EXAMPLES, ROOT, SKIRMISH, near

import shipctl
from shipctl.rulesets.infinite_macabre.telling.events import Pool

TRIALS = 100_000
CAMPAIGN = ROOT / "ships" / "infinite_macabre"
# Deep enough that what is cut off is far below sampling error.
AGAIN = Die([0] * 7 + [1, 1, 1 + Again], again_depth=8)


def pool(dice):
    return dice @ AGAIN if dice > 0 else d10.map(lambda face: int(face == 10))


def fates(engagement, trials=TRIALS):
    """How often the last ship was disabled, and how often destroyed."""
    ship = shipctl.batch(engagement, trials, compiled=True).ships[-1]
    return ship.disabled, ship.destroyed


def test_the_known_odds_of_five_dice():
    chances = [round(float(pool(5).probability(">=", n)), 4) for n in (1, 3, 5)]
    assert chances == [0.8319, 0.2253, 0.0203]


@pytest.mark.parametrize(
    ("dice", "needed"), [(0, 1), (0, 2), (1, 1), (1, 2), (5, 1), (5, 3), (5, 5), (10, 4)]
)
def test_pools_match_exact_odds(stage, dice, needed):
    """The target is destroyed by just so many successes."""
    gunner = f'crew "X" {{ dexterity {dice // 2}; firearms {dice - dice // 2} }}'
    weapon = f'module "G" {{ damage {10 - needed} critical }}'
    _, destroyed = fates(stage(f"{gunner}; {weapon}", "fire", "chassis 5"))
    assert near(destroyed, TRIALS, pool(dice).probability(">=", needed))


@pytest.mark.parametrize("evading", [False, True])
def test_whole_attacks_match_exact_odds(stage, evading):
    """Two shots of 10 dice at Defense 3 and then 2, through shields 1 (pierced) and armor 1."""

    def hit(track, successes):
        points = (["X"] * (successes + 1) + ["/"])[1:] if successes > 0 else []
        for point in points:
            old = next((box for box in " /X" if box in track), "*")
            new = {" ": point, "/": "X"}.get(old, "*")
            track = "".join(sorted(track.replace(old, new, 1), key="*X/ ".index))
        return track

    def shot(dice):
        def shoot(track):
            if track[-1] in "X*":
                return track
            penalty = min(0, track.count(" ") - 3) if track.strip() else 0
            left = pool(dice)
            if evading:
                cancelled = (pool(4 + penalty) - pool(10 - dice)).clip(0)

                def after(first):
                    rolled = pool(dice if first == 10 else dice - 1) + int(first >= 8)
                    return (rolled - cancelled).clip(int(first == 10))

                left = d10.map(after)
            return left.map(lambda successes: hit(track, successes))

        return shoot

    last_box = Die(["    "]).map(shot(7)).map(shot(8)).map(lambda track: track[-1])
    guns = "; ".join(
        f'module "{name}" {{ damage 2; piercing 1 }}; crew "{name}" {{ dexterity 5; firearms 5 }}'
        for name in "GH"
    )
    target = 'chassis 2; engine 2; propulsion 2; module "M" { shields 2; armor 1 }'
    # Whoever has the initiative, the evasion is under way when the second turn's shots come.
    engagement = stage(guns, "turn 2 { fire }", target, "evade" if evading else "hold", "turns 2")
    disabled, destroyed = fates(engagement)
    assert near(disabled, TRIALS, last_box.probability("X"))
    assert near(destroyed, TRIALS, last_box.probability("*"))


def fleets(write, sides, band):
    listed = "; ".join(
        f'side "S{number}" {{ {"; ".join(f"ship {name!r}" for name in names)} }}'
        for number, names in enumerate(sides)
    )
    ships = "\n".join(
        (CAMPAIGN / name).read_text(encoding="utf-8").partition("rules infinite_macabre")[2]
        for name in ("cabal.ship", "rivals.ship")
    )
    write((CAMPAIGN / "campaign.ship").read_bytes(), "campaign.ship")
    text = f'rules infinite_macabre\n{ships}\nengagement "E" {{ range {band}; {listed} }}'
    return shipctl.load(write(text)).engagement()


@pytest.mark.parametrize("band", ["short", "long"])
@pytest.mark.parametrize(
    "sides",
    [
        [["Moth"]] * 2,
        [["Carrion Kite"]] * 3,
        list(permutations(["Familiar", "Carrion Kite"])),
        [["Inquisitor", "Moth", "Moth"], ["Moth", "Moth", "Inquisitor"]],
    ],
)
def test_a_mirror_fight_is_fair_in_any_order_of_listing(write, sides, band):
    wins = [side.wins for side in shipctl.batch(fleets(write, sides, band), 20_000).sides]
    assert sum(wins) > 10_000
    assert all(near(won, sum(wins), 1 / len(sides)) for won in wins)


@pytest.mark.parametrize("engagement", shipctl.load(CAMPAIGN).engagements, ids=lambda e: e.name)
def test_the_campaigns_fights_come_to_an_end_and_every_pool_adds_up(engagement):
    assert shipctl.batch(engagement, 10_000, compiled=True).timeouts < 300
    told = (event for seed in range(5) for _, event in shipctl.fight(engagement, seed=seed).events)
    rolled = [value for event in told for value in event if isinstance(value, Pool)]
    assert rolled
    for terms, dice, faces, _, successes in rolled:
        assert sum(terms.values()) == dice
        assert len(faces) == (dice + faces.count(10) if dice > 0 else 1)
        assert successes == sum(face >= (8 if dice > 0 else 10) for face in faces)


def test_one_batch_plays_two_games_from_a_warm_cache():
    paths = [CAMPAIGN / "engagements.ship", SKIRMISH, EXAMPLES / "infinite_macabre.ship"]
    engagements = shipctl.load(*paths).engagements
    for engagement in engagements:
        shipctl.batch(engagement, 1, compiled=True)
    command = [sys.executable, "-m", "shipctl", "batch", *paths, "-n", "40", "--format", "json"]
    warm, plain = (
        subprocess.run([*command, way], capture_output=True, encoding="utf-8")
        for way in ("--compile", "--no-compile")
    )
    assert "Compiling" not in warm.stderr
    assert len(json.loads(warm.stdout)["results"]) == len(engagements)
    assert warm.stdout == plain.stdout


def test_the_largest_legal_ship_fights_alike_both_ways(campaign, stage):
    campaign('allow over_limit "a test"; allow exceptional_crew "a test"')
    most = "1,000,000"
    parts = (
        f'module "G{n}" {{ damage {most}; piercing {most}; range extreme }}; '
        f'module "M{n}" {{ hull_reinforcement {most}; backup_power {most}; armor {n}; '
        f"shields {most}; afterburner {most}; sensor_range {most}; power {n % 2} }}; "
        f'crew "C{n}" {{ dexterity {998 if n == 0 else 9}; firearms 2 }}'
        for n in range(64)
    )
    ship = f"chassis {most}; {'; '.join(parts)}"
    engagement = stage(ship, None, ship, None, scene="turns 2; range extreme")
    compiled, plain = (shipctl.batch(engagement, 1, compiled=way) for way in (True, False))
    assert compiled.totals == plain.totals
    assert compiled.totals.ships[0].damage_dealt > 1_000_000
    assert max(len(event.tell()) for _, event in shipctl.fight(engagement).events) < 5_000
