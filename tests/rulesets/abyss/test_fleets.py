"""The short cuts that a fight takes when it has many ships."""

from collections import Counter
from itertools import product
from random import Random

from sparring import staged
from support import events, near

import shipctl
from shipctl.combat.setup import set_up
from shipctl.rulesets.abyss.combat.extent import is_fleet_out_of_reach, measure_extents
from shipctl.rulesets.abyss.combat.fight import separation
from shipctl.rulesets.abyss.combat.gunnery import bears
from shipctl.rulesets.abyss.combat.turn import GAME

HULL = ["structure 5", "hull 50"]


def test_a_fleet_is_out_of_reach_only_if_each_of_its_ships_is():
    guns = (
        f'weapon "{arc}" {{ bac 50; damage 1; range 6; arc {arc} }}'
        for arc in ("all", "fore", "aft", "port starboard")
    )
    fleet = {f"B{number}": HULL for number in range(9)}
    fight = set_up(staged("abyss", {"A": [*HULL, *guns]}, fleet), GAME)
    ship, random, answers = fight.ships[0], Random(0), Counter()
    for spread, ship.facing, _ in product((0, 3), range(12), range(40)):
        q, r = random.randint(-9, 9), random.randint(-9, 9)
        for enemy in ship.enemies:
            enemy.q, enemy.r = q + random.randint(0, spread), r + random.randint(0, spread)
        measure_extents(fight)
        for mount in (gun.mount for gun in ship.guns):
            in_reach = any(
                separation(fight, ship, enemy) <= 6 and bears(mount, enemy.q, enemy.r, ship.facing)
                for enemy in ship.enemies
            )
            ruled_out = is_fleet_out_of_reach(fight, ship, mount)
            # For a fleet in one hex, the answer is exact.
            assert ruled_out != in_reach or (spread and not ruled_out)
            answers[ruled_out] += 1
    assert min(answers.values()) > 500


def test_each_side_in_turn_picks_any_enemy_to_move_next():
    """With A against B and C, the first picker takes an enemy, and then the second does."""
    duel = staged("abyss", {"A": HULL}, {"B": HULL, "C": HULL}, "turns 400", orders="hold")
    orders = Counter("".join(e.moving) for e in events(shipctl.fight(duel), "order_of_battle"))
    assert set(orders) == {"ABC", "ACB", "BAC", "CAB"}
    assert all(near(count, orders.total(), 1 / 4) for count in orders.values())
