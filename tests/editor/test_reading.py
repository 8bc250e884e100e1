"""Hints, hover, outline, highlighting, formatting and odds, through a real server."""

import re

import pytest
from editor_support import until
from lsprotocol import types
from support import ROOT

import shipctl
from shipctl import rulesets
from shipctl.editor.highlighting import TOKEN_TYPES

pytestmark = pytest.mark.asyncio(loop_scope="session")
SHIP = """rules nights_dawn
ship "Dart" {
  budget 12
  armor 100; damage_capacity 100; engines 3; toughness 3; life_support 1; sensors 1
  wasps "Lances" { count 20; score 15 }
  secret "A spy"
}
"""
DUEL = """engagement "Duel" {
  side "Red" { ship "Dart" as "One" }
  side "Blue" { ship "Dart" as "Two" { damage 50 } }
}
"""


async def hints(editor, path, text=None):
    found = await editor.ask("inlayHint", **editor.type(path, text))
    uri = path.as_uri()
    return [(editor.text(uri)[: editor.offset(uri, h.position)], h.label) for h in found]


async def test_hints_give_each_lines_points_and_the_total(editor, write):
    points = shipctl.validate(write(SHIP)).ship("Dart").points
    labels = {re.split("[\n;] *", b)[-1]: label for b, label in await hints(editor, write(SHIP))}
    assert labels['ship "Dart"'] == f"{points} of 12 points, {points - 12} over"
    assert (labels["armor 100"], labels['wasps "Lances"']) == ("5 pts", "4 pts")
    (_, total), *_ = await hints(editor, write(SHIP), SHIP.replace("armor 100", "armor"))
    assert total == f"{points - 5} points so far"


@pytest.mark.parametrize("game", rulesets.NAMES)
async def test_a_ships_hints_add_up_to_its_total(editor, game):
    for path in (ROOT / "ships" / game).glob("*.ship"):
        ships = []
        for before, label in await hints(editor, path):
            number = int(label.split()[0].replace(",", ""))
            if "point" in label:
                ships.append((before.splitlines()[-1], number, []))
            else:
                ships[-1][-1].append(number)
        for (head, total, lines), ship in zip(ships, shipctl.validate(path).ships, strict=True):
            by_default = sum(cost.points for cost in ship.ledger if not ship.design.wrote(cost.key))
            assert total == ship.points
            assert " from " in head or total == sum(lines) + by_default


@pytest.mark.parametrize(
    ("word", "expected"),
    [("armor", "armor: 5 points (100 at 1 per 20)"), ("score", "4 points"), ("budget", "most")],
)
async def test_hover_on_a_key(editor, write, word, expected):
    answer = await editor.ask("hover", **editor.type(write(""), SHIP.replace(word, f"‸{word}")))
    assert expected in answer.contents.value


async def test_hover_on_a_ship_in_a_closed_file_is_what_show_prints(editor, write, run):
    shown = run("show", write(SHIP.replace("12", "50").replace("Lances", "```"), "dart.ship")).out
    text = 'rules nights_dawn\nuse "dart.ship"\n' + DUEL.replace("One", "O‸ne")
    answer = await editor.ask("hover", **editor.type(write(""), text))
    assert answer.contents.value == f"````text\n{shown.rstrip()}\n````"
    assert "spy" not in answer.contents.value


async def test_outline(editor, write):
    def tree(symbols):
        return {symbol.name: tree(symbol.children or ()) for symbol in symbols}

    symbols = await editor.ask("documentSymbol", **editor.type(write(SHIP + DUEL + 'ship "" {')))
    assert tree(symbols) == {
        "Dart": {"Lances": {}},
        "Duel": {"Red": {"One": {}}, "Blue": {"Two": {}}},
    }


async def test_semantic_tokens(editor, write):
    text = """rules nights_dawn
ship "🚀" { Damage Capacity 9; kind voidhawk; bogus 1; notes \"""a
b\""" } # why
tactics "T" { fire at best if self.integrity < 5% }"""
    path = write(text)
    data = (await editor.ask("semanticTokens/full", **editor.type(path))).data
    line, column, found = 0, 0, {}
    for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across + (0 if down else column)
        span = types.Range(types.Position(line, column), types.Position(line, column + length))
        found.setdefault(TOKEN_TYPES[kind], []).append(editor.covered(path.as_uri(), span))
    assert found == {
        "keyword": ["rules", "ship", "tactics", "at", "if"],
        "enumMember": ["nights_dawn", "voidhawk", "best"],
        "class": ['"🚀"'],
        "property": ["Damage", "Capacity", "kind", "notes"],
        "number": ["9", "1", "5", "%"],
        "string": ['"""a', 'b"""'],
        "comment": ["# why"],
        "function": ['"T"', "fire"],
        "variable": ["self", "integrity"],
        "operator": ["<"],
    }


async def test_formatting_is_fmts(editor, write, run):
    untidy = "\ufeff" + (SHIP + DUEL.replace("Dart", "dart")).replace("armor", "ARMOUR:  ")
    path = write(untidy.replace("\n", "\r\n").encode())
    options = types.FormattingOptions(8, insert_spaces=False)
    # Twice, since the second time the file's reading is one that was kept.
    for _ in range(2):
        edits = await editor.ask("formatting", **editor.type(path), options=options)
    run("fmt", path)
    assert editor.edited(path.as_uri(), edits) == path.read_bytes().decode() != untidy
    for text in (None, SHIP + "ship   {"):
        assert not await editor.ask("formatting", **editor.type(path, text), options=options)


async def test_odds_are_those_of_batch_and_the_editor_is_served_meanwhile(editor, write):
    path, text = write(""), SHIP + DUEL
    at = editor.type(path, text)
    [lens] = await editor.ask("codeLens", **at)
    [action] = await editor.ask("codeAction", **at, context=types.CodeActionContext([]))
    assert action == lens.command
    command = types.ExecuteCommandParams(lens.command.command, [*lens.command.arguments, 20])
    await editor.client.workspace_execute_command_async(command)
    [lens] = await editor.ask("codeLens", **at)
    assert lens.command.title.endswith("playing…")
    [told] = await until(lambda: editor.client.messages)
    red, blue = shipctl.batch(shipctl.load(write(text, "saved.ship")).engagement(), 20).sides
    assert told.message.startswith(f"Duel: Red {red.wins * 5}%, Blue {blue.wins * 5}%")
    [lens] = await editor.ask("codeLens", **at)
    assert "Red" in lens.command.title
    [lens] = await editor.ask("codeLens", **editor.type(path, text.replace("armor", "armr")))
    assert lens.command.title == 'Odds of "Duel"'
    await editor.client.workspace_execute_command_async(command)
    await until(lambda: len(editor.client.messages) == 2)
    assert "unknown key `armr`" in editor.client.messages[-1].message
