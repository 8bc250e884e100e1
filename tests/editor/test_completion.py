"""What is offered at the cursor, through a real server."""

import pytest

from shipctl import rulesets
from shipctl.language.schema import keys_of

pytestmark = pytest.mark.asyncio(loop_scope="session")
LIBRARY = """rules nights_dawn
wasps "Darts" { count 10 }
tactics "Brawl" { hold }
ship "Kestrel" {
  damage_capacity 100; engines 3; toughness 3; nodes
  wasps "Lances" { count 10 }; spaceplane "Gig"; crew "Ash" { pilot 3 }
}
"""
TOP = 'rules nights_dawn\nuse "lib/ships.ship"\n'
FIGHT = """engagement "E" {
  side "Red" { ship "Kestrel" as "Jackal" { count 2 } }
  side "Blue" {
    ship "Kestrel" {
"""
HEIR = 'ship "B" from "Kestrel" {\n  '


@pytest.fixture
def offered(editor, write):
    write(LIBRARY, "lib/ships.ship")

    async def offered(text):
        answer = await editor.ask("completion", **editor.type(write(""), text))
        return {item.label: item for item in answer.items}

    return offered


@pytest.mark.parametrize(
    ("text", "exactly"),
    [
        ("rules ‸", "abyss|infinite_macabre|nights_dawn"),
        ("‸", "rules"),
        (TOP + 'use "‸', "lib/"),
        (TOP + 'use "lib/s‸"', "lib/ships.ship"),
        (TOP + 'use "../‸"', ""),
        (TOP + 'ship "B" ‸', "from"),
        (TOP + 'ship "B" from "‸" {}', "Kestrel"),
        (TOP + 'ship "‸', ""),
        (TOP + HEIR + "engines 4 ‸", "antimatter"),
        (TOP + HEIR + "stealth: ‸", "yes|no"),
        (TOP + HEIR + 'tactics "‸', "Brawl"),
        (TOP + HEIR + 'wasps from "‸', "Darts"),
        (TOP + HEIR + 'drop "‸', "Lances|Gig|Ash"),
        (TOP + HEIR + 'state { wasps "‸', "Lances"),
        (TOP + HEIR + "# arm‸", ""),
        (TOP + HEIR + 'notes "arm‸"', ""),
        (TOP + HEIR + 'notes """one\n  arm‸', ""),
        (TOP + FIGHT + '      tactics { launch 2 "‸', "Lances"),
        (TOP + FIGHT + '      tactics { fire at "‸', "Jackal|Jackal 1|Jackal 2"),
        (TOP + FIGHT + '      tactics { guard "‸', "Kestrel"),
        (TOP + FIGHT + '      tactics { fire by "‸', "Ash"),
        (TOP + FIGHT + "      tactics { fire if turn > 2 ‸", "and|or"),
        (TOP + FIGHT + "    }\n    goal ‸", "destroy|disable|escape|survive"),
        (TOP + FIGHT + '    }\n    goal escape 1 "‸', "Kestrel"),
        (TOP + FIGHT + '    }\n    ship "‸', "Kestrel"),
        (TOP + FIGHT + '    }\n  }\n  expect win("‸', "Red|Blue"),
        (TOP + 'campaign "C" { require kind == ‸ }', "adamist|voidhawk"),
    ],
)
async def test_only_what_fits(offered, text, exactly):
    assert set(await offered(text)) == set(filter(None, exactly.split("|")))


@pytest.mark.parametrize(
    ("text", "among", "absent"),
    [
        ("‸", "ship wasps engagement", "rules armor"),
        (HEIR + "armor 5\n  ‸", "sensors wasps", "armor ship count"),
        (HEIR + "armor 5\n‸", "sensors", "ship"),
        (HEIR + 'sen‸\n\nship "C" {\n  armor 1\n}', "sensors armor", "ship"),
        (HEIR + "‸\n}\n}", "sensors", "ship"),
        (HEIR + 'wasps "W" {\n    count 1\n  ‸\n}', "sensors", "payload"),
        (HEIR + 'wasps "W" { payload ‸', "kinetic nuke", "count"),
        (HEIR + "allow ‸", "illegal_equipment", "armor"),
        (HEIR + "drop ‸", "nodes Lances", "armor"),
        ('tactics "T" { turn 2 { ‸', "launch hold", "armor round"),
        ('tactics "T" { fire ‸', "at by if aiming maser", "nearest"),
        ('tactics "T" { fire at weakest ‸', "by if aiming", "at nearest"),
        ('tactics "T" { fire at ‸', "nearest best", "if"),
        ('tactics "T" { fire if self.‸', "self.integrity range", "fire"),
        (FIGHT + '    }\n  }\n  expect final("Jackal").‸', ".integrity", "draws"),
        ('campaign "C" { house { ‸', "nodes_price", "budget"),
        ('campaign "C" { crew "Ace" { ‸', "cost pilot", "budget"),
        ('campaign "C" { require max(‸', "crew.gunnery", "points"),
    ],
)
async def test_the_place_decides(offered, text, among, absent):
    labels = set(await offered(TOP + text))
    assert set(among.split()) <= labels
    assert labels.isdisjoint(absent.split())


@pytest.mark.parametrize("game", rulesets.NAMES)
async def test_every_declared_word_is_offered(offered, game):
    ruleset = rulesets.ruleset(game)
    assert set(await offered(f'rules {game}\nship "A" {{ ‸')) == set(keys_of(ruleset.design))
    orders = await offered(f'rules {game}\ntactics "T" {{ ‸')
    assert {order.word for order in ruleset.orders} == set(orders) - {"turn", "round"}
    states = await offered(f'rules {game}\nship "A" {{ state {{ ‸')
    assert set(states) == {state.word for state in ruleset.states if state.kind}


@pytest.mark.parametrize("typed", ["‸", "Ke‸", '"Ke‸', '"Ke‸"', '"K‸es"', "“Ke‸”"])
async def test_a_name_ends_up_in_one_pair_of_quotes(offered, editor, typed):
    item = (await offered(f'{TOP}ship "B" from {typed}'))["Kestrel"]
    [uri] = editor.texts
    assert editor.edited(uri, [item.text_edit]) == f'{TOP}ship "B" from "Kestrel"'
