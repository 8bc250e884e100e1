"""Findings, quick fixes and columns, through a real server."""

import shutil
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest
from editor_support import SERVER, started, until
from lsprotocol import types
from support import ROOT

import shipctl
from shipctl.editor import buffers

pytestmark = pytest.mark.asyncio(loop_scope="session")
ND = "rules nights_dawn\n"
HULL = "damage_capacity 100; engines 3; toughness 3; life_support 1; sensors 1"
NO_CONTEXT = types.CodeActionContext([])


def as_shown(findings):
    return [(f.code.name, f.place.line, f.place.column, f"{f.message}\n{f.help}") for f in findings]


@pytest.mark.parametrize("game", ["nights_dawn", "abyss", "infinite_macabre"])
async def test_findings_equal_those_of_validate(editor, write, tmp_path, game):
    shutil.copytree(ROOT / "ships" / game, tmp_path / game)
    editor.open_folder(tmp_path)
    for path in sorted((tmp_path / game).glob("*.ship")):
        text = path.read_text(encoding="utf-8").replace("an", "na", 9).replace(" 3", " 300")
        text = text.replace("nights_dawn", "Nights Dawn") + "\nship {"
        editor.type(path, text)
        fleet = shipctl.validate(tmp_path, buffers={path: text})
        expected = as_shown(f for f in fleet.findings if f.place.source.path == path)
        shown = await editor.findings(path, [code for code, *_ in expected])
        assert expected == [
            (d.code, d.range.start.line + 1, d.range.start.character + 1, d.message) for d in shown
        ]
        editor.close_all()


async def test_open_files_follow_the_campaign_and_the_files_they_use(editor, write):
    campaign = write(ND + 'campaign "C" { budget 50 }', "campaign.ship")
    parent = write(ND + f'ship "A" {{ {HULL} }}', "fleet/a.ship")
    heir = write(ND + 'use "fleet"\nship "B" from "A" { armor 100 }', "b.ship")
    editor.type(heir)
    await editor.findings(heir, [])
    editor.type(campaign, ND + 'campaign "C" { budget 1 }')
    await editor.findings(heir, ["over_budget"])
    await editor.findings(parent, ["over_budget"])
    editor.type(campaign)
    editor.type(parent, ND + f'ship "Z" {{ {HULL} }}')
    await editor.findings(heir, ["unknown_name"])
    editor.close_all()
    await editor.findings(heir, [])


async def test_a_change_on_the_disk_is_noticed(editor, write):
    ship = write(ND + f'ship "A" {{ {HULL} }}')
    editor.type(ship)
    await editor.findings(ship, [])
    assert types.CLIENT_REGISTER_CAPABILITY in editor.asked
    campaign = write(ND + 'campaign "C" { budget 1 }', "campaign.ship")
    created = types.FileEvent(campaign.as_uri(), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([created]))
    await editor.findings(ship, ["over_budget"])


async def test_what_rests_on_closed_files_comes_after_a_pause(editor, write):
    write(ND + f'ship "A" {{ {HULL} }}', "a.ship")
    campaign = write(ND + 'campaign "C" { allow over_budget "Finale" }', "campaign.ship")
    editor.type(campaign)
    await editor.findings(campaign, ["unused_waiver"])


async def test_an_inherited_mistake_stays_on_the_closed_parent(editor, write):
    write(ND + f'ship "A" {{ {HULL}; state {{ engines 9 }} }}', "a.ship")
    heir = write(ND + 'use "a.ship"\nship "B" from "A" {}', "b.ship")
    editor.type(heir)
    assert [f.place.source.path.name for f in shipctl.validate(heir).findings] == ["a.ship"]
    assert not await editor.findings(heir)


async def test_text_that_was_never_saved(editor):
    editor.type("untitled:Untitled-1", ND + f'ship "A" {{ {HULL}; armr 20 }}')
    await editor.findings("untitled:Untitled-1", ["unknown_key"])


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("armr 20", "armor 20"),
        ("space defens", "space_defense"),
        ('wasps "W" { count 10; payload kinetik }', 'wasps "W" { count 10; payload kinetic }'),
        ('tactics "Brawll"', 'tactics "Brawl"'),
        ("tactics { hold if self.integrty < 5% }", "tactics { hold if self.integrity < 5% }"),
        ("tactics { hold if self.integrity < 5 }", "tactics { hold if self.integrity < 5% }"),
        ("hull 100", "damage_capacity 100"),
        ('rules "Night\'s Dawn"', "rules nights_dawn"),
        ('use "other"', 'use "other.ship"'),
    ],
)
async def test_each_did_you_mean_is_a_quick_fix(editor, write, typed, mended):
    write(ND + 'tactics "Brawl" { hold }', "other.ship")

    def text(line):
        lines = {"rules": ND.strip(), "use": 'use "other.ship"'}
        rest = HULL.replace("damage_capacity 100;", "") if typed == "hull 100" else HULL
        if line.split()[0] in lines:
            lines[line.split()[0]], line = line, ""
        return "\n".join([*lines.values(), f'ship "🚀" {{ {rest}; {line} }}'])

    path = write("")
    at = editor.type(path, text(typed))
    [fix] = await editor.ask("codeAction", **at, context=NO_CONTEXT)
    assert editor.edited(path.as_uri(), fix.edit.changes[path.as_uri()]) == text(mended)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_columns_after_emoji_with_a_byte_order_mark_and_crlf(write, encoding):
    path = write("", "é 🚀#;%.ship")
    uri = path.as_uri()
    text = (
        f'\ufeffrules nights_dawn; ship "👩‍🚀é" {{ {HULL}; armr 20 }}\r\n'
        "# \u2028 \f\r\n"
        'ship "🚀🚀" from "👩‍🚀‸é" { sensrs 2 }\r\n'
    )
    async with started(encoding) as editor:
        at = editor.type(path, text)
        shown = await editor.findings(path)
        assert [editor.covered(uri, each.range) for each in shown] == ["armr", "sensrs"]
        renaming = await editor.ask("rename", **at, new_name="🛸")
        expected = editor.text(uri).replace("👩‍🚀é", "🛸")
        assert editor.edited(uri, renaming.changes[uri]) == expected
        at = editor.type(path, f'\ufeffrules nights_dawn; ship "🚀🚀" {{ arm‸; {HULL} }}')
        offers = await editor.ask("completion", **at)
        assert {editor.covered(uri, item.text_edit.range) for item in offers.items} == {"arm"}


async def test_windows_uris(monkeypatch):
    monkeypatch.setattr("pygls.uris.IS_WIN", True)
    monkeypatch.setattr(buffers, "Path", PureWindowsPath)
    monkeypatch.setattr(buffers, "absolute", lambda path: path)
    path = PureWindowsPath(r"C:\My Ships\é.ship")
    spellings = ("file:///c%3A/My%20Ships/%C3%A9.ship", "file:///C:/my%20ships/%C3%A9.ship")
    assert [buffers.path_of(uri) for uri in spellings] == [path, path]
    assert buffers.path_of("file://nas/games/a.ship") == PureWindowsPath(r"\\nas\games\a.ship")
    files = buffers.Buffers(None, ["file:///c%3A/My%20Ships"])
    assert files.uri(path) == "file:///c:/My%20Ships/%C3%A9.ship"
    files.open[path] = buffers.Buffer(spellings[0], "", 1)
    assert files.uri(path) == spellings[0]


async def test_hints_are_redrawn_when_a_campaign_changes_a_price(editor, write):
    campaign = write(ND + 'campaign "C" {}', "campaign.ship")
    await editor.ask("inlayHint", **editor.type(write(ND + f'ship "A" {{ {HULL}; nodes }}')))
    editor.asked.clear()
    editor.type(campaign, ND + 'campaign "C" { house { nodes_price 9 } }')
    assert await until(lambda: types.WORKSPACE_INLAY_HINT_REFRESH in editor.asked, 20)


async def test_the_server_ends_when_it_is_told_to():
    client = await SERVER.start()
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    client._server.terminate()
    assert await until(lambda: client._server.returncode, 20)
    await client.stop()


async def test_other_commands_do_not_import_the_server():
    code = "import sys, shipctl.cli; print(sorted({'pygls', 'shipctl.editor'} & {*sys.modules}))"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "[]\n"
