"""What an editor needs: unsaved buffers, kept parses, and where each name is defined."""

import pickle

import pytest
from language_support import RULES, campaign, costing, found, only, ship
from support import symlink

import shipctl
from shipctl.loading.parses import Parses

SHIPS = f"""{RULES}
ship "Dart" {{
  Damage Capacity 50; engines 1; toughness 1; sensors 1; maser 1; life_support 1
  wasps "Lances" {{ count 10 }}
  crew "Ione" {{ gunnery 2 }}
}}
ship "Bare" from "dart" {{ drop "lances" }}
tactics "Brawl" {{ launch 2 "LANCES"; fire by "ione" }}
"""
FIGHT = f"""{RULES}use "ships.ship"
engagement "E" {{
  side "Dart" {{ ship "DART" {{ tactics "brawl" }} }}
  side "Blue" {{ goal destroy "dArt"; ship "Bare" as "Jackal" {{ count 2 }} }}
  expect win("dart") > 0 and destroyed("jackal") < 1 and destroyed("jackal 2") < 1
}}
"""


def test_a_buffer_is_read_in_place_of_its_file(write):
    path = write(costing(5, body="budget 4"))
    assert not found(buffers={path: "\ufeff" + costing(4, body="budget 4").replace("\n", "\r\n")})
    assert only().code.name == "over_budget"


def test_buffers_need_not_be_on_the_disk(write):
    write(RULES + 'use "new"\nship "B" from "A"')
    buffers = {"new/a.ship": costing(5), "campaign.ship": campaign('budget 4 for "new/a.ship"')}
    for path in (".", "test.ship", "new", "new/a.ship"):
        finding = only(path, buffers=buffers)
        assert (finding.code.name, finding.place.file) == ("over_budget", "new/a.ship")


@pytest.mark.parametrize(
    ("text", "code"), [("\ud800", "encoding"), ("#" * 2**23, "too_large")], ids=["half", "huge"]
)
def test_a_buffer_is_held_to_what_a_file_is(write, text, code):
    assert only(buffers={"a.ship": text}).code.name == code


def test_a_parse_is_unchanged_by_loading_and_serves_the_next_load(write):
    write(SHIPS + ship("sensr 1; armor (; hull 3"), "ships.ship")
    write(FIGHT, "fight.ship")
    parses = Parses()
    first = shipctl.validate(parses=parses)
    source = first.ship("Dart").design.place.source
    kept = parses.of(source)
    said, before = list(map(str, first.findings)), pickle.dumps(kept)

    second = shipctl.validate(parses=parses, buffers={"fight.ship": FIGHT.replace('"E"', '"F"')})
    assert parses.of(source) is kept and pickle.dumps(kept) == before
    assert second.ship("Dart").design.place.source is source
    assert list(map(str, second.findings)) == said and len(said) == 3
    assert (first.engagement().name, second.engagement().name) == ("E", "F")


@pytest.mark.parametrize(
    ("file", "reference", "what", "where"),
    [
        ("ships.ship", '"dart"', "ship", "ships.ship:3:6"),
        ("ships.ship", '"lances"', "part", "ships.ship:5:9"),
        ("ships.ship", '"LANCES"', "part", "ships.ship:5:9"),
        ("ships.ship", '"ione"', "crew", "ships.ship:6:8"),
        ("ships.ship", '"Ione"', "crew", "ships.ship:6:8"),
        ("fight.ship", '"ships.ship"', "file", "ships.ship:1:1"),
        ("fight.ship", '"DART"', "ship", "ships.ship:3:6"),
        ("fight.ship", '"dArt"', "ship", "ships.ship:3:6"),
        ("fight.ship", '"brawl"', "tactics", "ships.ship:9:9"),
        ("fight.ship", '"dart"', "side", "fight.ship:4:8"),
        ("fight.ship", '"jackal"', "placed ship", "fight.ship:5:53"),
        ("fight.ship", '"jackal 2"', "placed ship", "fight.ship:5:53"),
    ],
)
def test_a_reference_knows_its_definition(write, file, reference, what, where):
    texts = {"ships.ship": SHIPS, "fight.ship": FIGHT}
    fleet = shipctl.validate(buffers=texts)
    [definition] = fleet.symbols.at(file, texts[file].index(reference) + 1)
    assert not fleet.failures() and (definition.what, str(definition.place)) == (what, where)


def test_a_definition_knows_its_references(write):
    symbols = shipctl.validate(buffers={"ships.ship": SHIPS, "fight.ship": FIGHT}).symbols
    [dart] = symbols.at("ships.ship", SHIPS.index("Dart"))
    assert {place.text for place in symbols.references_to(dart)} == {'"dart"', '"DART"', '"dArt"'}


def test_what_editors_leave_beside_a_file_is_passed_over(write, tmp_path):
    write(costing(3), "a.ship")
    for name in ("._a.ship", "~$a.ship", ".~a.ship", "#a.ship#", "a.ship~", ".a.ship.swp"):
        write(b"\0\xff", name)
    symlink(tmp_path / ".#a.ship", "referee@desk.4242")
    fleet = shipctl.validate()
    assert len(fleet.files) == 1 and not fleet.failures()


def test_a_suggestion_knows_what_it_means(write):
    [finding] = shipctl.validate(write(SHIPS + ship("sensr 1"))).findings
    for help in (finding.help, pickle.loads(pickle.dumps(finding)).help):
        assert (help, help.meant, help.quoted) == ("did you mean `sensors`?", "sensors", False)
