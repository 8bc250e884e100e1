"""Small Night's Dawn fights for tests with rigged dice."""

import re

import pytest
from support import events

import shipctl
from shipctl.combat import dice as core_dice
from shipctl.rulesets.nights_dawn.combat import turn

HULL = {
    "damage_capacity": "1000",
    "engines": "5",
    "maneuvering": "4",
    "sensors": "5",
    "toughness": "8",
    "life_support": "1",
}
DARTS = 'wasps "Darts" { count 20; duty attack }'


def design(keys):
    """The keys, over a sound hull. With toughness 8 an Adamist never fails its roll for a hit."""
    written = {line.split()[0] for line in re.sub(r"{.*?}", "", keys).split(";") if line.strip()}
    hull = {} if "kind" in written else HULL
    return "; ".join([*(f"{k} {v}" for k, v in hull.items() if k not in written), keys])


@pytest.fixture
def stage(write):
    """The engagement of ship A against ship B, and whatever else `more` adds to each side."""

    def stage(a="", orders="hold", b="", replies="hold", scene="turns 1", **more):
        def get(word):
            return more.get(word, "")

        def placed(name, tactics):
            line = f'ship "{name.upper()}" {{ {get(f"{name}_at")}; tactics {{ {tactics} }} }}'
            return f"{line}; {get(f'with_{name}')}"

        if "house" in more:
            campaign = f'rules nights_dawn; campaign "C" {{ house {{ {get("house")} }} }}'
            write(campaign, "campaign.ship")
        path = write(f"""
            rules nights_dawn
            ship "A" {{ {design(a)} }}
            ship "B" {{ {design(b)} }}
            ship "C" {{ {design(get("c"))} }}
            engagement "Test" {{
              {scene}
              side "One" {{ {placed("a", orders)} }}
              side "Two" {{ {placed("b", replies)} }}
            }}
        """)
        return shipctl.load(path).engagement()

    return stage


@pytest.fixture
def play(stage, monkeypatch):
    """Plays a staged fight in which ships act in the order listed, and other dice fall as given.

    Every die given must be rolled, and no other unless `then` says how it falls.
    """

    def play(*arguments, dice=(), then=None, **options):
        left = list(dice)
        engagement = stage(*arguments, **options)

        def face(_, sides):
            assert left or then is not None, "more dice were rolled than were rigged"
            return left.pop(0) if left else then

        def in_listed_order(fight, ship, score):
            ship.initiative = (score >= turn.AMBUSH // 2) * 1000 - ship.number

        monkeypatch.setattr(core_dice, "face", face)
        monkeypatch.setattr(turn, "roll", lambda *label: 5)
        monkeypatch.setattr(turn, "set_initiative", in_listed_order)
        result = shipctl.fight(engagement, seed=0)
        assert not left, "fewer dice were rolled than were rigged"
        return Played(result)

    return play


class Played:
    def __init__(self, result):
        self.result = result
        self.state = {ship.name: ship.state | {"fate": ship.fate} for ship in result.ships}
        self.a, self.b, self.c = (self.state.get(name) for name in "ABC")

    def __call__(self, kind):
        return events(self.result, kind)

    def turns_of(self, kind):
        return [turn for turn, event in self.result.events if any(event is e for e in self(kind))]
