"""Shared parts, and a referee's price list."""

import pickle
import random
from pathlib import Path

import pytest
from language_support import campaign, found, only
from support import codes

import shipctl
from shipctl import AddPart, DropKey, DropPart, SetKey
from shipctl.experiments.write_back import rewrite_ship
from shipctl.language.schema import keys_of, part_keys

HULLS = {
    "nights_dawn": "damage_capacity 300; engines 5; toughness 8; life_support 1; armor 60",
    "infinite_macabre": "chassis 3; engine 3; systems 2",
    "abyss": "structure 9; hull 20",
}
# A game, a key, a part's keys, and changes to them that a player might want.
PARTS = [
    ("nights_dawn", "wasps", "count 15; payload nuke", ["count 20", "duty both", "score 11"]),
    ("nights_dawn", "spaceplane", "armor 21", ["armor 22", "engines 2"]),
    ("nights_dawn", "crew", "gunnery 4", ["gunnery 5", "pilot 1"]),
    (
        "infinite_macabre",
        "module",
        "damage 3; range long; power 1",
        ["damage 4", "power 0", "hard_points 0", "capacitance 0", "autopilot"],
    ),
    ("infinite_macabre", "crew", "firearms 4", ["firearms 5", "wits 3"]),
    ("abyss", "weapon", "bac 50; damage 2d6; range 9", ["bac 51", "shots 2", "damage 2d6+1"]),
    ("abyss", "part", "", []),
    ("abyss", "crew", "pnspd 12", ["pnspd 13", "space_tactics 41"]),
]
RAILGUN = 'module "Railgun" { damage 3; range long; piercing 1; cost 2 }'


def ship_file(rules, body, top="", name="A"):
    return f'rules {rules}\n{top}\nship "{name}" {{\n  {HULLS[rules]}\n  {body}\n}}\n'


def spent(ship, word):
    return sum(cost.points for cost in ship.ledger if cost.key == word)


@pytest.fixture
def moth(write):
    def moth(body, limits="", top=""):
        write(campaign(f"{RAILGUN}\n{limits}", "infinite_macabre"), "campaign.ship")
        return write(ship_file("infinite_macabre", body, top), "players/a.ship")

    return moth


@pytest.mark.parametrize("price", [0, 1, 40])
@pytest.mark.parametrize(("rules", "word", "keys", "_"), PARTS)
def test_the_campaigns_cost_is_the_price(write, rules, word, keys, _, price):
    house = "house { bac_price 0.1; pnspd_price 1 }" if rules == "abyss" else ""
    listed = f'{word} "P" {{ cost {price}; {keys} }}\ndeny uncatalogued\n{house}'
    write(campaign(listed, rules), "campaign.ship")
    write(ship_file(rules, f'{word} from "p"; {word} "Second" from "P" {{ {keys} }}'))
    assert codes() == []
    ship = shipctl.load().ship("A")
    assert spent(ship, word) == 2 * price
    parts = getattr(ship.design, part_keys(type(ship.design))[word].field)
    assert [part.name for part in parts] == ["P", "Second"]


@pytest.mark.parametrize(("rules", "word", "keys", "changes"), PARTS)
def test_a_shared_part_is_the_same_as_one_written_out(write, rules, word, keys, changes):
    write(f'rules {rules}\n{word} "P" {{ {keys} }}\n{word} "Q" from "P"', "parts.ship")
    change = changes[-1] if changes else "cost 3"
    kept = "; ".join(k for k in keys.split("; ") if k.split()[:1] != change.split()[:1])
    write(ship_file(rules, f'{word} "X" from "Q" {{ {change} }}', 'use "parts.ship"'), "a.ship")
    write(ship_file(rules, f'{word} "X" {{ {kept}; {change} }}', name="B"), "b.ship")
    shared, written = shipctl.load().ships
    assert (shared.ledger, shared.stats) == (written.ledger, written.stats)


def test_an_altered_part_has_the_games_price_and_no_finding_unless_denied(moth):
    body = 'module "X" from "Railgun" { damage 4 }; module "Y" { damage 4; range long; piercing 1 }'
    moth(body)
    altered, scratch = shipctl.load().ship("A").ledger[-2:]
    assert altered.points == scratch.points > 2 and codes(notes=True) == []
    moth(body, "deny uncatalogued")
    assert [finding.message for finding in found()] == [
        'module "X" differs from the catalogue\'s "Railgun" in `damage`',
        'module "Y" is not from the campaign\'s catalogue',
    ]
    assert len(shipctl.load().ship("A").breaches) == 2
    moth(body, 'deny uncatalogued; allow uncatalogued for "players" "Salvage"')
    assert codes() == []


def test_an_altered_part_is_not_free_where_the_game_has_no_price(write):
    write(campaign('weapon "L" { bac 50; damage 2d6; range 9; cost 7 }', "abyss"), "campaign.ship")
    write(ship_file("abyss", 'weapon from "L" { bac 90 }'))
    assert shipctl.load().ship("A").points == 7
    write(ship_file("abyss", 'weapon from "L" { cost 1 }'))
    assert (only().code.name, only().severity) == ("underpriced", "error")


def test_crew_are_free_to_write_unless_the_campaign_lists_some(moth):
    body = (
        'module "Fore gun" from "Railgun" { notes "Dented" }; crew "Ash" from "Veteran" { wits 3 }'
    )
    top = 'crew "Veteran" { dexterity 4; firearms 4 }'
    moth(body, "deny uncatalogued", top)
    assert codes() == []
    moth(body, 'deny uncatalogued; crew "Hand"', top)
    assert codes() == ["uncatalogued"]
    moth('crew "Ash" from "Hand" { station pilot }', 'deny uncatalogued; crew "Hand"')
    assert codes() == []


def test_the_campaign_sets_slots_only_for_the_part_as_listed(moth):
    listed = 'module "Pod" { damage 1; hard_points 0 }'
    moth('module from "Pod"', listed)
    assert codes() == []
    moth('module from "Pod"; module "Big" from "Pod" { damage 3 }', listed)
    assert '"Big" states hard_points 0' in only().message


@pytest.mark.parametrize(
    ("body", "limits", "top", "code"),
    [
        ('module from "Railgn"', "", "", "unknown_name"),
        ('crew from "Railgun"', "", "", "unknown_name"),
        ("", "", 'module "X" from "Nothing"', "unknown_name"),
        ("", 'module "Y" from "X"', 'module "X" { armor 1 }', "unknown_name"),
        ('module from "X"', "", 'module "X" from "Y"; module "Y" from "X"', "cycle"),
        ('module from "X"', 'module "X" from "X"', "", "cycle"),
        ("", "", 'module "railgun" { damage 9 }', "duplicate"),
        ("", RAILGUN, "", "duplicate"),
        ("", "", 'crew "X"; crew "X"', "duplicate"),
        ('module from "Railgun"; module from "Railgun"', "", "", "duplicate"),
        ('module from "Railgun" { cost 1 }', "", "", "underpriced"),
        ('module from "X"', 'deny uncatalogued; module "X" { cost x }', "", "bad_value"),
        ("", "", 'module from "Railgun"', "bad_value"),
    ],
)
def test_one_mistake_is_one_finding(moth, body, limits, top, code):
    moth(body, limits, top)
    assert codes() == [code]


def test_a_long_descent_is_refused(moth):
    top = "\n".join(f'module "M{n}" from "M{n + 1}"' for n in range(2_000))
    moth("", top=f'{top}\nmodule "M2000"')
    assert set(codes()) == {"too_large"}


def test_an_edited_copy_of_the_named_campaign_cannot_change_a_price(moth, write):
    moth('module from "Railgun"', "budget 90")
    pinned = write(campaign(RAILGUN, "infinite_macabre"), ".base/campaign.ship")
    assert codes(campaign=pinned) == []
    write(campaign(RAILGUN.replace("cost 2", "cost 0"), "infinite_macabre"), "campaign.ship")
    assert codes(campaign=pinned) == ["campaign_conflict"]
    assert spent(shipctl.validate(campaign=pinned).ship("A"), "module") == 2


def test_an_inner_campaign_lists_parts_for_its_own_denial(moth, write):
    moth('module from "Railgun"; module from "Plate"')
    inner = 'deny uncatalogued; module "Plate" {{ armor 2; cost {} }}'
    write(campaign(inner.format(30), "infinite_macabre"), "players/campaign.ship")
    assert codes() == [] and spent(shipctl.load().ship("A"), "module") == 32
    write(campaign(inner.format(0), "infinite_macabre"), "players/campaign.ship")
    assert codes() == ["underpriced"]


def test_an_heir_outside_the_campaign_keeps_its_parts(write):
    write(campaign(RAILGUN, "infinite_macabre"), "c/campaign.ship")
    write(ship_file("infinite_macabre", 'module from "Railgun"'), "c/a.ship")
    write('rules infinite_macabre\nuse "c/a.ship"\nmodule "Railgun"\nship "B" from "A"')
    assert codes() == [] and spent(shipctl.load().ship("B"), "module") == 2


def cheat(rng, write, rules, word, keys, changes):
    """Writes a player's files, with a few tricks in them."""

    def block():
        pool = [*changes, "cost 0", "cost 9", *keys.split("; ")]
        return "{ " + "; ".join(rng.sample(pool, rng.choice([0, 0, 1, 1, 2]))) + " }"

    def declaration(name, *parents):
        if rng.random() < 0.25:
            return f'{word} "{name}" {{ {keys}; {rng.choice(["", "", "cost 0", "cost 8"])} }}'
        return f'{word} "{name}" from "{rng.choice(parents)}" {block()}'

    names, inner, top = ["P"], [], []
    for name in ("P", "Inner", "Mine", "Other"):
        if rng.random() < (0.1 if name == "P" else 0.35):
            in_campaign = name == "Inner" or (name == "P" and rng.random() < 0.5)
            (inner if in_campaign else top).append(declaration(name, *names))
            names.append(name)
    inner += rng.choice([[], [], ['allow uncatalogued "x"', 'allow underpriced "x"']])
    write(campaign("\n".join(inner), rules), "players/campaign.ship")
    fitted = declaration("X", *names) + rng.choice(["", "", '; allow uncatalogued "x"'])
    heir = rng.choice(["", "", f'drop "X"; {declaration("Y", *names)}', declaration("X", *names)])
    write(f"rules {rules}\n" + "\n".join(top), "players/parts.ship")
    text = ship_file(rules, fitted, 'use "parts.ship"') + f'ship "B" from "A" {{ {heir} }}'
    write(text, "players/a.ship")


@pytest.mark.parametrize(("rules", "word", "keys", "changes"), PARTS)
def test_no_edit_by_a_player_gets_a_part_for_less_or_a_better_one(
    write, rules, word, keys, changes
):
    listed = campaign(f'deny uncatalogued; {word} "P" {{ {keys}; cost 9 }}', rules)
    pinned = write(listed, ".base/campaign.ship")
    write(listed, "campaign.ship")
    write(ship_file(rules, f'{word} "X" {{ {keys} }}'), ".plain/a.ship")

    def ratings(ship):
        (part,) = getattr(ship.design, part_keys(type(ship.design))[word].field)
        return {w: getattr(part, k.field) for w, k in keys_of(type(part)).items() if w != "cost"}

    honest = ratings(shipctl.validate(".plain").ship("A"))
    rng, passed = random.Random(word + rules), 0
    for _ in range(120):
        cheat(rng, write, rules, word, keys, changes)
        named = rng.random() < 0.5
        edited = rng.choice([listed, listed.replace("cost 9", "cost 0"), campaign("", rules)])
        write(edited if named else listed, "campaign.ship")
        fleet = shipctl.validate(campaign=pinned if named else None)
        if not fleet.failures():
            passed += 1
            for ship in fleet.ships:
                assert (ratings(ship), spent(ship, word)) == (honest, 9)
    assert 3 < passed < 100


def test_fmt_and_symbols_follow_from(moth, run):
    path = moth('MODULE FROM "railgun"; crew "Ash" From "vet"', top='CREW "Vet" {Wits: 3}')
    assert run("fmt").code == 0
    text = path.read_text(encoding="utf-8")
    assert (
        'module from "Railgun"; crew "Ash" from "Vet"' in text and 'crew "Vet" { wits 3 }' in text
    )
    symbols = shipctl.validate().symbols
    (gun,) = symbols.at(path, text.index("Railgun"))
    (crew,) = symbols.at(path, text.rindex("Vet"))
    assert (gun.what, gun.place.file, crew.what, crew.place.line) == (
        "part",
        "campaign.ship",
        "crew",
        2,
    )
    assert [place.file for place in symbols.references_to(gun)] == ["players/a.ship"]


@pytest.mark.parametrize(
    ("changes", "points", "breaches"),
    [
        ([AddPart("module", "Aft", parent="Railgun")], 4, 0),
        ([DropPart("Fore"), AddPart("module", "", parent="railgun")], 2, 0),
        ([DropPart("Fore"), AddPart("module", "Fore", parent="Plate")], 9, 0),
        ([DropPart("Fore"), AddPart("module", "Fore", {"armor": 1, "cost": 8})], 8, 1),
        ([SetKey("cost", 30, "Fore")], 30, 1),
        ([SetKey("damage", 4, "Fore"), DropKey("damage", "Fore")], 2, 0),
    ],
)
def test_a_refit_is_priced_and_written_as_a_file_is(moth, changes, points, breaches):
    limits = 'deny uncatalogued; module "Plate" { armor 1; cost 9 }'
    path = moth('module "Fore" from "Railgun"  # salvaged', limits, 'crew "Vet"')
    ship = shipctl.load().ship("A")
    listing = [(part.key.word, part.name, part.listed, part.price) for part in ship.catalogue]
    assert listing == [
        ("module", "Railgun", True, 2),
        ("module", "Plate", True, 9),
        ("crew", "Vet", False, None),
    ]
    refitted = shipctl.refit(ship, changes)
    assert (spent(refitted, "module"), len(refitted.breaches)) == (points, breaches)
    assert shipctl.refit(pickle.loads(pickle.dumps(ship)), changes).ledger == refitted.ledger
    Path(path).write_text(rewrite_ship(ship, refitted), encoding="utf-8")
    assert spent(shipctl.load().ship("A"), "module") == points and "# salvaged" in path.read_text(
        encoding="utf-8"
    )


def test_a_fitted_parts_key_can_be_varied(moth):
    fight = 'engagement "E" { side "S" { ship "A" } }'
    moth('module from "Railgun"', "deny uncatalogued", fight)
    (placed,) = shipctl.variant(shipctl.load(), "A.Railgun.piercing=2").ships
    (gun,) = placed.vessel.design.modules
    assert (gun.damage.rating, gun.piercing, len(placed.vessel.breaches)) == (3, 2, 1)
