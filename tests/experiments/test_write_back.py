"""Changes written into source: the text loads as the refit, and all else in it stays."""

import re
from contextlib import suppress
from random import Random

import pytest
from batch_support import duel

import shipctl
from shipctl import AddPart, DropKey, DropPart, SetKey, SetTactics
from shipctl.experiments.changes import (
    RefitLine,
    SetHouseKey,
    SetPlacementKey,
    SetSceneKey,
    SetSideKey,
)
from shipctl.experiments.edits import editable
from shipctl.experiments.refitting import own_tactics, parts_of
from shipctl.experiments.write_back import rewrite_engagement, rewrite_ship
from shipctl.language.schema import Block, keys_of
from shipctl.language.values import Sort
from shipctl.loading.inheritance import claims_of

# For each game: a parent's keys, an heir's, and values for the keys that have a form of their own.
GAMES = {
    "nights_dawn": (
        "Armour: 60; damage_capacity 300; engines 6; toughness 8;"
        "life_support 1; stealth; nodes; maser 2;"
        'wasps "A" { count 10; payload nuke }; wasps "B" { count 10 };'
        'crew "P" { pilot 3 }; crew "Q"',
        "drop stealth; sensors 2; nodes { redundancy 1 };"
        'wasps "A" { count 5; score 15 }; crew "R" {}',
        {
            "engines": ["7 antimatter", 5],
            "nodes": [True, False, "{ redundancy 2 }"],
            "space_defense": [True, 15],
        },
    ),
    "infinite_macabre": (
        'starship 5; starship 4 "Ann"; chassis •••••; generator 4; systems 2;'
        'module "A" { damage 2 critical; range long }; module "B" { armor 1 };'
        'crew "P" { wits 3 }; crew "Q"',
        'drop "B"; sensors ••; module "A" { damage 1 };'
        'module "C" { shields 1; power 1 }; crew "R" {}',
        {"damage": ["3 superficial", 2], "starship": [3, '2 "Ann"', '1 "Bo"'], "manadrive": [1]},
    ),
    "abyss": (
        "thrust 6 g; structure 9; hull 30; maneuver 2 detachable; grav plates;"
        'weapon "A" { bac 40%; damage 2d6; range 8 }; part "B" { cost 4 };'
        'crew "P" { pnspd 12 }; crew "Q"',
        "drop grav_plates; armor = 3;"
        'weapon "C" { bac 30; damage 1d6+1; range 4 hexes }; crew "R" {}',
        {"maneuver": ["3 detachable", 1], "damage": ["3d6-1", 4]},
    ),
}
TACTICS = ["Calm", "stock", "{ fire at weakest; hold }", "{\n  fire\n}"]


def source(game, rng):
    """The game's parent and heir, in a layout of the kind that people type."""
    parent, heir, _ = GAMES[game]
    lines = f'ship "Parent" {{ cost 1; {parent} }}\n'
    lines += f'ship "Heir" from "Parent" {{ {heir}; tactics {{ fire; hold }}; cost 1 }}\n'
    lines += 'ship "Bare" from "Heir"' + rng.choice(["", " {}", " {\n}", "\n{ # empty\n}"])
    breaks = ["; ", "; ", "\n  ", ";\n\t", "\n\n  ", " # note\n  ", "\n  // note\n  "]
    lines = re.sub("; ?", lambda _: rng.choice(breaks), lines)
    lines = re.sub(
        r"(?<=\{) | (?=\})", lambda _: rng.choice([" ", " ", "", "\n  ", " # note\n"]), lines
    )
    numbers = iter(range(1000))
    lines = re.sub("note", lambda _: f"note{next(numbers)}.", lines)
    text = f'rules {game}\ntactics "Calm" {{ hold }}\n{lines}'
    return rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"]))


def any_value(key, game, rng):
    own = GAMES[game][2]
    if key.kind.sort is Sort.NUMBER:
        return rng.randint(key.kind.least, 5)
    if key.kind.sort is Sort.CHOICE:
        return rng.choice(list(key.kind.choices))
    texts = ["Plain", 'a "quoted" # word; }', "two\n  lines\nhere"]
    return rng.choice(
        {Sort.FLAG: [True, False], Sort.TEXT: texts}.get(key.kind.sort) or own.get(key.word, [1])
    )


def any_change(ship, game, rng):
    keys = [
        key
        for key in keys_of(type(ship.design)).values()
        if key.word not in (*claims_of(type(ship.design)), "tactics")
    ]
    key = rng.choice([key for key in keys if ship.design.wrote(key.word) or rng.random() < 0.3])
    holder, part = rng.choice(list(parts_of(ship.design)))
    name, inner = part.name or holder.word, list(keys_of(type(part)).values())
    chosen = rng.choice(inner)
    some = {k.word: any_value(k, game, rng) for k in inner if k.required or rng.random() < 0.2}
    return rng.choice(
        [
            SetKey(key.word, any_value(key, game, rng)),
            SetKey(key.word, any_value(key, game, rng)),
            SetKey(chosen.word, any_value(chosen, game, rng), name),
            DropKey(key.word),
            DropKey(chosen.word, name),
            DropPart(name),
            AddPart(holder.word, rng.choice("ABPQZ"), some),
            SetTactics(rng.choice(TACTICS)),
        ]
    )


def plain(value):
    """A design without its places, and without the keys that only say how it was written."""
    if isinstance(value, Block):
        keys = [key for key in keys_of(type(value)).values() if key.word not in ("drop", "tactics")]
        if hasattr(value, "drops"):
            keys = [key for key in keys if key.word not in claims_of(type(value))]
        return value.name, [
            (k.word, value.wrote(k.word), plain(getattr(value, k.field))) for k in keys
        ]
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def meaning(ship):
    orders = [line.place.text for line in own_tactics(ship, []).instructions]
    return plain(ship.design), ship.ledger, dict(ship.stats), orders


@pytest.mark.parametrize("game", GAMES)
def test_the_new_text_loads_as_the_refitted_design(write, game):
    for seed in range(150):
        rng = Random(seed)
        text, name = source(game, rng), rng.choice(["Parent", "Heir", "Heir", "Bare"])
        loaded = shipctl.load(write(text.encode())).ship(name)
        refitted = shipctl.refit(loaded, [])
        for _ in range(rng.randint(1, 12)):
            with suppress(shipctl.Refusal, shipctl.Unplayable):
                refitted = shipctl.refit(refitted, [any_change(refitted, game, rng)])
        new = rewrite_ship(loaded, refitted)
        fleet = shipctl.validate(write(new.encode()))
        reloaded = fleet.ship(name)
        assert meaning(reloaded) == meaning(refitted), new
        assert not reloaded.design.doubts, new
        assert reloaded.design.cost == (None if name == "Bare" else refitted.points)
        assert sorted(re.findall(r"note\d+\.", new)) == sorted(re.findall(r"note\d+\.", text))
        assert set(re.findall(r"\r?\n", new)) == set(re.findall(r"\r?\n", text))
        assert new.startswith(text[: text.index(f'ship "{name}"')])


TALL = """rules nights_dawn
ship "Base" { damage_capacity 100; engines 2; toughness 3; stealth; wasps "Old" { count 10 } }
ship "Kite" from "Base" {
  cost 13     # checked
  Armour: 40; sensors 1
  maser 1  # for show
  wasps "New" {
    count 10
  }
}
"""


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (SetKey("armor", 35), "Armour: 40", "Armour: 35"),
        (SetKey("armor", "40"), "Armour: 40", "Armour: 40"),
        (DropKey("armor"), "Armour: 40; ", ""),
        (DropKey("sensors"), "; sensors 1", ""),
        (DropKey("maser"), "maser 1  ", ""),
        (DropKey("stealth"), "show\n", "show\n  drop stealth\n"),
        (SetKey("engines", 3), "show\n", "show\n  engines 3\n"),
        (SetKey("payload", "laser", "New"), "    count 10\n", "    count 10\n    payload laser\n"),
        (SetKey("score", 15, "Old"), "  }\n", '  }\n  wasps "Old" { count 10; score 15 }\n'),
        (DropPart("Old"), "  }\n", '  }\n  drop wasps "Old"\n'),
        (DropPart("New"), '  wasps "New" {\n    count 10\n  }\n', ""),
    ],
)
def test_only_what_must_change_does(write, change, old, new):
    loaded = shipctl.load(write(TALL)).ship("Kite")
    refitted = shipctl.refit(loaded, [change])
    expected = TALL.replace(old, new).replace("cost 13", f"cost {refitted.points}")
    assert rewrite_ship(loaded, refitted) == expected


def test_a_stated_stat_is_set_aside_and_then_written_anew(write):
    text = 'rules infinite_macabre\nship "Moth" { engine ••; thrust 2; cost 6 }'
    loaded = shipctl.load(write(text)).ship("Moth")
    refitted = shipctl.refit(loaded, [SetKey("engine", 3)])
    assert not refitted.breaches
    assert rewrite_ship(loaded, refitted).endswith("{ engine •••; thrust 3; cost 7 }")


def test_a_file_that_was_edited_meanwhile_is_refused(write):
    loaded = shipctl.load(write(TALL)).ship("Kite")
    write(TALL + "# more")
    with pytest.raises(shipctl.Refusal, match="has changed since"):
        rewrite_ship(loaded, loaded)


def test_an_engagement_is_written_with_its_ships_and_its_house(write):
    campaign = 'rules nights_dawn\ncampaign "C" { house { nuke_price 3 } }'
    rules, path = write(campaign, "campaign.ship"), write(duel("turns 9"))
    fleet = shipctl.load(path)
    loaded = editable(fleet, fleet.engagement())
    changes = [
        SetSceneKey("range", 0.5),
        SetSideKey(1, "goal", 'destroy "Aegis"'),
        SetPlacementKey(1, "count", 2),
        RefitLine(0, [SetKey("armor", 60)]),
        SetHouseKey("nuke_price", 4),
    ]
    text = duel("turns 9\n  range 0.5 km").replace("armor 120", "armor 60")
    assert rewrite_engagement(loaded, loaded.changed(changes)) == {
        path: text.replace('"Shrike" {  }', '"Shrike" { count 2 }; goal destroy "Aegis"'),
        rules: campaign.replace("3", "4"),
    }


@pytest.mark.parametrize(
    ("other", "change", "said"),
    [
        ('"Aegis" as "Twin"', RefitLine(0, [SetKey("armor", 1)]), "placed twice"),
        ('"Heir"', RefitLine(0, [SetKey("armor", 1)]), "would change with it"),
        ('"Shrike"', SetHouseKey("nuke_price", 4), "need a campaign"),
        ('"Shrike"', SetPlacementKey(0, "tactics", "stock"), "stock tactics"),
    ],
)
def test_what_a_file_cannot_say_is_refused(write, other, change, said):
    text = duel(more='ship "Heir" from "Aegis"').replace('"Shrike" {  }', other)
    fleet = shipctl.load(write(text))
    loaded = editable(fleet, fleet.engagement())
    with pytest.raises(shipctl.Refusal, match=said):
        rewrite_engagement(loaded, loaded.changed([change]))


def test_a_new_key_is_written_among_the_ratings_and_not_after_the_notes(write):
    text = 'rules nights_dawn\nship "A" {\n  damage_capacity 50\n  notes "Old"\n}\n'
    ship = shipctl.load(write(text)).ship("A")
    refitted = shipctl.refit(ship, [SetKey("armor", 20)])
    assert rewrite_ship(ship, refitted) == text.replace("  notes", "  armor 20\n  notes")
