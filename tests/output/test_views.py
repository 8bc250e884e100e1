"""`fight --for` and `--brief`: what one side is told, and a turn in a line or two."""

import json
import re
from pathlib import Path

import pytest
from support import ROOT
from wild_fights import wild_fight

import shipctl
from shipctl import rulesets
from shipctl.api.fighting import side_view
from shipctl.combat.events import Holds, OutOfReach, class_of, facts_of

# Each of the enemy's ratings that has no cap is a number from 7000 to 7999, and so is what is left
# of it. Its parts and crew have names that start with Zz.
FIGHTS = {
    "nights_dawn": """
        ship "Ours" { damage_capacity 900000; armor 3000; engines 9; maneuvering 3; sensors 4
          toughness 6; maser 2; xray 2; space_defense 12; drama_points 1
          wasps "Darts" { count 40; payload explosive; score 20 }; crew "A"; crew "B"; crew "C" }
        ship "Theirs" { damage_capacity 7919; armor 7103; engines 7207; maneuvering 9
          sensors 7411; toughness 15; life_support 7603; electronic_warfare 7703; maser 60
          space_defense 7013; drama_points 7817; stealth
          wasps "Zzwasps" { count 140; payload kinetic; score 7121 }
          crew "Zzcrew" { dexterity 7001; gunnery 7211; combat_wasp 5 }; crew "Zzb"; crew "Zzc"
          tactics { launch 3; fire; jam if turn > 2; evade; close 2 g } }
        """,
    "infinite_macabre": """
        ship "Ours" { starship 30; chassis 5; engine 5; propulsion 3; systems 3
          module "Gun" { damage 3; range long }; module "Wall" { armor 3000 }
          crew "A" { dexterity 5; firearms 5 } }
        ship "Theirs" { starship 30; chassis 9; engine 4; propulsion 3; systems 3
          module "Zzgun" { damage 7507 superficial; range long }
          module "Zzplate" { armor 7603 }; module "Zzshield" { shields 7703 }
          crew "Zzcrew" { dexterity 7; composure 7; firearms 9 } }
        """,
    "abyss": """
        ship "Ours" { thrust 4; maneuver 2; structure 20; hull 900000; armor 3000
          weapon "Gun" { bac 90; damage 2d6; range 40 } }
        ship "Theirs" { thrust 7103; maneuver 7207; structure 7307; hull 7919; armor 7411
          weapon "Zzgun" { bac 7507; damage 1d6+7603; range 7703 }
          tactics { accelerate 2; dodge 7013 if turn == 2; fire } }
        """,
}
ENGAGEMENT = """
engagement "Duel" {{ turns 5; {scene}
  side "Us" {{ ship "Ours" }}
  side "Them" {{ ship "Theirs"; {lurker} }} }}
"""
LURKER = 'ship "Theirs" as "Zzlurker" { hidden; tactics { hold } }'
TELLTALE = re.compile(r"(?<![\d.,])7,?\d\d\d(?![\d,]\d|\d)|Zz")


def duel(write, rules):
    scene = "range 3 km; cover" if rules == "nights_dawn" else ""
    lurker = "" if rules == "abyss" else LURKER
    ships = FIGHTS[rules]
    if lurker:
        # With no scan among its orders, it never finds the lurker.
        orders = "launch 4; fire; evade; withdraw" if scene else "fire; evade; withdraw"
        ships = ships.replace('ship "Ours" {', f'ship "Ours" {{ tactics {{ {orders} }};')
    return write(f"rules {rules}\n{ships}{ENGAGEMENT.format(scene=scene, lurker=lurker)}")


def outputs(run, path, *options):
    for format in ("text", "json", "md"):
        done = run("fight", path, "--format", format, *options)
        assert done.code == 0, done.err
        yield done.out + done.err
    assert run("fight", path, "--html", "page.html", *options).code == 0
    yield re.sub(
        r"<svg.*?</svg>|<style.*?</style>",
        "",
        Path("page.html").read_text(encoding="utf-8"),
        flags=re.S,
    )


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_no_rating_of_an_enemy_is_in_any_format(write, run, rules):
    path = duel(write, rules)
    assert all(TELLTALE.search(text) for text in outputs(run, path, "--seed", 1))
    for options in (("--seed", 1), ("--seed", 2, "--brief")):
        for text in outputs(run, path, "--for", "us", *options):
            assert "Theirs" in text
            assert [text[max(0, m.start() - 60) : m.end()] for m in TELLTALE.finditer(text)] == []


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_the_chart_has_only_the_sides_own_ships(write, rules):
    engagement = shipctl.load(duel(write, rules)).engagement()
    page = shipctl.report(shipctl.fight(engagement, seed=1, side="Us"), "html")
    [chart] = re.findall(r'<figure class="chart">.*?</figure>', page, re.DOTALL)
    assert "Ours" in chart and "Theirs" not in chart and "Zz" not in page


# For ratings that are too small to search for: a die's face, and an enemy with other ratings that
# fares just the same when every die shows it.
TWINS = {
    "nights_dawn": (5, {"maneuvering 9": "maneuvering 6", "toughness 15": "toughness 14",
        "count 140": "count 130", "combat_wasp 5": "combat_wasp 3"}),
    "infinite_macabre": (2, {"chassis 9": "chassis 7", "engine 4": "engine 5",
        "systems 3\n          module \"Zz": "systems 5\n          module \"Zz",
        "dexterity 7": "dexterity 8", "firearms 9": "firearms 6"}),
    "abyss": (50, {"thrust 7103": "thrust 9", "dodge 7013": "dodge 900", "bac 7507": "bac 900"}),
}  # fmt: skip


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_enemies_that_fare_alike_look_alike(write, run, rig, rules):
    face, changes = TWINS[rules]
    rig(then=face)
    path = duel(write, rules)
    text = path.read_text(encoding="utf-8")
    twin = path.read_text(encoding="utf-8")
    for old, new in changes.items():
        twin = twin.replace(old, new)
    paths = write(text, "a.ship"), write(twin, "b.ship")
    for options, alike in (((), False), (("--for", "Us"), True)):
        first, second = (run("fight", p, "--seed", 1, "--format", "json", *options) for p in paths)
        assert first.json["events"] and (first.out == second.out) == alike


def wild(write, rules, seeds):
    for seed in seeds:
        yield seed, shipctl.load(write(wild_fight(rules, seed))).engagement()


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_a_side_sees_no_roll_of_anothers_and_no_ship_in_hiding(write, rules):
    for seed, engagement in wild(write, rules, range(62, 92)):
        whole = shipctl.fight(engagement, seed=seed)
        view = side_view(engagement, "Side 0")
        hiding = {}
        for moment, (_, event) in enumerate(whole.events):
            if getattr(event, "state", {}).get("hidden") and event.fate == "active":
                hiding[event.ship] = moment
        numbered = enumerate(event for _, event in whole.events)
        for moment, event in view.filter(numbered):
            facts = facts_of(event)
            if not view.owns(facts.get("ship", "")):
                assert not {"roll", "pool", "die", "hit_points", "hull", "left"} & set(facts)
            named = set(re.findall(r"S\d", event.tell() + json.dumps(facts, default=str)))
            assert not [n for n in named if not view.owns(n) and moment <= hiding.get(n, -1)]
        seen = shipctl.fight(engagement, seed=seed, side="Side 0")
        assert (seen.outcome, seen.winner, seen.turns) == (whole.outcome, whole.winner, whole.turns)
        fates = [[e for _, e in f.events if "Fate" in class_of(e).__name__] for f in (seen, whole)]
        assert fates[0] == fates[1]
        for told in (seen, whole):
            lines = shipctl.report(told, brief=True).splitlines()[3:-2]
            assert sum(line.startswith("Turn") for line in lines) == told.turns
            assert len(lines) <= 2 * told.turns


def test_an_event_that_its_game_does_not_know_is_left_out_if_it_involves_another_side(write):
    view = side_view(shipctl.load(duel(write, "abyss")).engagement(), "Us")
    assert view.see(Holds("Ours")) == Holds("Ours") and view.see(Holds("Theirs")) is None


def test_a_side_learns_why_its_own_order_failed(write):
    view = side_view(shipctl.load(duel(write, "abyss")).engagement(), "Us")
    own = OutOfReach("Ours", "fire", "Theirs", "it is out of range")
    assert view.see(own) == own
    assert view.see(own._replace(ship="Theirs", target="Ours")) is None


def test_an_unknown_side_is_refused_before_any_output(write, run):
    done = run("fight", duel(write, "abyss"), "--for", "Thum")
    assert (done.code, done.out) == (2, "") and 'did you mean "Them"' in done.err


def test_a_brief_log_adds_up_each_ships_attacks(write, run, rig):
    path = write("""
        rules abyss
        ship "Gunboat" { structure 9; hull 50; weapon "Gun" { bac 90; damage 7; range 40; shots 2 }
          tactics { fire } }
        ship "Barge" { structure 9; hull 40; tactics { hold } }
        engagement "Practice" { range 2
          side "Navy" { ship "Gunboat" { count 2 } }
          side "Target" { ship "Barge" } }
        """)
    rig(then=50)
    for options, blow in (((), "hit Barge for 28"), (("--for", "Navy"), "damage Barge")):
        lines = run("fight", path, "--brief", *options).out.splitlines()
        assert f"Gunboat 1 and Gunboat 2 {blow}" in lines[3] and lines[3].startswith("Turn 1: ")
        assert lines[5:] == ["  Barge is destroyed.", "", "Victory for Navy after 2 turns."]


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_a_streamed_brief_log_is_the_kept_one(run, rules):
    folder = ROOT / "ships" / rules
    for engagement in shipctl.load(folder).engagements[:2]:
        side = engagement.sides[0].name
        kept = shipctl.fight(engagement, seed=4, side=side)
        for format in ("text", "md", "json"):
            options = "--engagement", engagement.name, "--seed", 4, "--format", format
            printed = run("fight", folder, *options, "--for", side, "--brief").out
            assert printed == shipctl.report(kept, format, brief=True)
        turns = [(event["kind"], event["turn"]) for event in json.loads(printed)["events"]]
        assert turns == [("summary", turn) for turn in range(1, kept.turns + 1)]
