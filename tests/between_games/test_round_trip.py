"""A fight's end, saved and loaded again, is the next fight's start for everything that lasts."""

from dataclasses import replace

import pytest
from wild_fights import wild_fight

import shipctl
from shipctl import rulesets
from shipctl.api.between_games import replay, save_fight
from shipctl.combat.fight import NEVER, Fate


def nights_dawn(ship):
    able = [turn != NEVER for turn in ship.last_acted] if ship.build.voidhawk else None
    stores = [rack.wasps for rack in ship.racks], ship.drama_points
    return (
        ship.hit_points,
        ship.levels,
        ship.penalty,
        ship.crew_half_points,
        ship.faded,
        stores,
        able,
    )


def abyss(ship):
    return ship.hit_points, ship.maneuver, ship.build.drives, [g.ammunition for g in ship.guns]


def infinite_macabre(ship):
    # Backup Power that a module gave on top passes with the fight.
    stores = min(ship.power, ship.build.full_power), ship.mana
    return ship.superficial, ship.structural, ship.critical, ship.patched, stores


# Read from the fight's own fields, and not through the states that saving reads.
LASTING = {game.__name__: game for game in (nights_dawn, abyss, infinite_macabre)}


def save_and_compare(path, seed):
    fleet = shipctl.load(path)
    engagement = fleet.engagement()
    ended, rules = replay(engagement, seed, 0), rulesets.ruleset(engagement.rules)
    side = engagement.sides[seed % 2].name
    save_fight(fleet, engagement, ended, side)
    again = shipctl.load(path).engagement()
    for placed, end in zip(again.ships, ended.ships, strict=True):
        if placed.side != seed % 2 or end.fate == Fate.DESTROYED:
            continue
        if end.fate == Fate.DISABLED:
            with pytest.raises(shipctl.Refusal, match="is disabled"):
                rules.game.new_ship(placed, again)
            state = {slot: line for slot, line in placed.state.items() if line.word != "disabled"}
            placed = replace(placed, state=state)
        lasting = LASTING[rules.name]
        assert lasting(rules.game.new_ship(placed, again)) == lasting(end), path.read_text(
            encoding="utf-8"
        )
    return again


@pytest.mark.parametrize("game", LASTING)
def test_an_end_is_the_next_start(write, game):
    saved = set()
    for seed in range(35):
        path = write(wild_fight(game, seed))
        # The second fight starts from a saved state, and saves over it.
        for _ in range(2):
            words = {
                s.word for p in save_and_compare(path, seed).ships for s in p.vessel.state.values()
            }
            saved |= words
            if "disabled" in words:
                break
    lasting = {state.word for state in rulesets.ruleset(game).states if state.lasts}
    assert len(saved & lasting) >= len(lasting) * 2 / 3


@pytest.mark.parametrize(
    ("game", "keys", "placed", "saved"),
    [
        (
            "nights_dawn",
            "damage_capacity 90; engines 3; maser 2; life_support 1",
            "state { engines 0 }; tactics { hold }",
            "faded 1",
        ),
        (
            "nights_dawn",
            "damage_capacity 90; life_support 1; complement 7; lifeboats 3; "
            "state { crew_damage 1.5714 }",
            "tactics { abandon }",
            "crew_damage 1.6; disabled; lifeboats lost 2",
        ),
        (
            "nights_dawn",
            'kind voidhawk; damage_capacity 200; crew "A" {}',
            "state { crew_damage 25; crisis }; tactics { hold }",
            "crew_damage 31",
        ),
        (
            "abyss",
            'structure 1; hull 99; maneuver 3 detachable; weapon "W" { bac 9; damage 1d6; range 1; '
            "ammunition 4; count 2 }",
            "state { ammunition 3 }; tactics { turn 1 { accelerate 3 }; turn 2 { brake 1 } }",
            "maneuver lost 3",
        ),
        (
            "infinite_macabre",
            'chassis 1; module "Ribs" { hull_reinforcement 3; power 1 }; '
            "state { structural 2; superficial 1; patched 1 }",
            "damage 0; state { power 1 }; tactics { hold }",
            "structural 2; superficial 1; patched 1; power spent 1",
        ),
    ],
)
def test_rare_ends(write, game, keys, placed, saved):
    turns = 190 if game == "nights_dawn" else 2
    side = f'side "A" {{ ship "S" {{ {placed} }} }}'
    path = write(f'rules {game}\nship "S" {{ {keys} }}\nengagement "E" {{ turns {turns}; {side} }}')
    save_and_compare(path, 0)
    assert saved in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", LASTING)
def test_whatever_lasts_can_be_set(game):
    assert [s.word for s in rulesets.ruleset(game).states if s.lasts and not s.kind] == []
