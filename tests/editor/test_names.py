"""Definition, references and rename, through a real server."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")
FILES = {
    "campaign.ship": 'campaign "C" { crew "Veteran" { pilot 4; cost 1 } }',
    "ships.ship": """
wasps "Darts" { count 10 }
tactics "Brawl" { launch 1 "Lances" at "Jackal 2" by "Ash" }
ship "Kestrel" {
  notes "Kestrel"
  damage_capacity 100; engines 3; toughness 3; life_support 1; sensors 1
  wasps "Lances" { count 10 }; wasps from "Darts"; crew "Ash" from "Veteran"
}""",
    "heir.ship": """use "ships.ship"
ship "Heir" from "kestrel" { wasps "Lances" { count 20 }; state { wasps "Darts" 3 } }
ship "Bare" from "Kestrel" { drop "Lances"; wasps "Spears" { count 10 } }""",
    "fight.ship": """use "heir.ship"
engagement "E" {
  side "Red" { ship "Heir" as "Jackal"; ship "Bare" as "Jackal"; goal destroy "Kestrel" }
  side "Blue" { ship "Kestrel" { tactics "Brawl" } }
  expect win("Red") > 1% and destroyed("Jackal") < 99%
}""",
}


@pytest.fixture
def at(editor, write):
    """Opens one file with the cursor in the first place where a name is written."""
    paths = {name: write(f"rules nights_dawn\n{text}", name) for name, text in FILES.items()}

    def at(file, name):
        return editor.type(
            paths[file], paths[file].read_text(encoding="utf-8").replace(f'"{name}', f'"‸{name}', 1)
        )

    return at


@pytest.mark.parametrize(
    ("file", "name", "home", "line"),
    [
        ("heir.ship", "kestrel", "ships.ship", 4),
        ("fight.ship", "Brawl", "ships.ship", 3),
        ("ships.ship", "Veteran", "campaign.ship", 1),
        ("ships.ship", "Jackal 2", "fight.ship", 3),
        ("fight.ship", "heir.ship", "heir.ship", 0),
    ],
)
async def test_definition(editor, at, tmp_path, file, name, home, line):
    [found] = await editor.ask("definition", **at(file, name))
    assert (found.uri, found.range.start.line) == ((tmp_path / home).as_uri(), line)


async def test_references_reach_closed_files(editor, at):
    context = types.ReferenceContext(include_declaration=False)
    found = await editor.ask("references", **at("ships.ship", "Kestrel"), context=context)
    places = [(each.uri.rpartition("/")[2], each.range.start.line) for each in found]
    assert places == [("fight.ship", 3), ("fight.ship", 4), ("heir.ship", 2), ("heir.ship", 3)]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *(("ships.ship", name) for name in ("Kestrel", "Brawl", "Lances", "Darts", "Ash")),
        *(("ships.ship", name) for name in ("Veteran", "Jackal")),
        *(("fight.ship", name) for name in ("Red", "Kestrel", "Jackal", "Heir")),
    ],
)
async def test_rename_changes_every_mention_and_no_other_text(editor, at, tmp_path, file, name):
    cursor = at(file, name)
    assert (
        editor.covered(cursor["text_document"].uri, await editor.ask("prepareRename", **cursor))
        == name
    )
    changes = (await editor.ask("rename", **cursor, new_name="New")).changes
    for path in tmp_path.glob("*.ship"):
        expected = (
            path.read_text(encoding="utf-8")
            .replace(f'"{name}', '"New')
            .replace('notes "New', f'notes "{name}')
        )
        expected = expected.replace('"kestrel"', '"New"') if name == "Kestrel" else expected
        assert editor.edited(path.as_uri(), changes.get(path.as_uri(), [])) == expected


@pytest.mark.parametrize(
    ("file", "name", "new_name", "why"),
    [
        ("ships.ship", "Kestrel", "heir", "also declared"),
        ("heir.ship", "Spears", "Darts", "already means"),
        ("fight.ship", "Red", "Blue", "twice"),
        ("ships.ship", "Kestrel", " ", "not empty"),
        ("fight.ship", "heir.ship", "other", "not the name"),
    ],
)
async def test_a_rename_that_would_change_the_meaning_is_refused(
    editor, at, file, name, new_name, why
):
    with pytest.raises(JsonRpcException, match=why):
        await editor.ask("rename", **at(file, name), new_name=new_name)


async def test_a_mention_in_a_broken_line_is_not_left_behind(editor, at, write):
    write('rules nights_dawn\nuse "ships.ship"\nship "Late" from "Kestrel" ? {}', "late.ship")
    with pytest.raises(JsonRpcException, match=r"late\.ship:3"):
        await editor.ask("rename", **at("ships.ship", "Kestrel"), new_name="New")
