"""A player's file reaches nothing outside its repository, or else its campaign's folder."""

import pytest
from language_support import RULES, campaign, found, only, ship
from support import symlink

import shipctl


@pytest.fixture(params=["repository", "campaign"])
def game(request, write, tmp_path, monkeypatch):
    """The current folder, with the referee's own beside it."""
    (tmp_path / ".git").rmdir()
    write(RULES + ship('notes "the traitor is Rook"', "Secret"), "private/gm.ship")
    if request.param == "repository":
        write("", "game/.git/HEAD")
    else:
        write(campaign(), "game/campaign.ship")
    write(campaign(), "game/players/campaign.ship")
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "game"


def heir(path):
    return f'{RULES}use "{path}"\nship "Spy" from "Secret"\n'


@pytest.mark.parametrize(
    "path",
    ["../../private/gm.ship", "../../private", "../..", "../../private/none.ship", "{}/../private"],
)
def test_a_use_stays_inside(write, game, path):
    write(heir(path.format(game)), "game/players/a.ship")
    assert "is outside this file's" in only().message
    assert [ship.design.notes for ship in shipctl.validate().ships] == [""]


@pytest.mark.parametrize(
    ("link", "target", "used"),
    [
        ("l.ship", "private/gm.ship", "../l.ship"),
        ("l", "private", "../l/gm.ship"),
        ("l", "private", "../l/../private/gm.ship"),
        ("npc/l.ship", "private/gm.ship", "../npc"),
    ],
)
def test_a_link_is_no_way_out(write, run, game, link, target, used):
    write(RULES + ship("the traitor is Rook", "Secret"), "private/gm.ship")
    write(heir(used), "game/players/a.ship")
    (game / link).parent.mkdir(exist_ok=True)
    symlink(game / link, game.parent / target)
    for arguments in (["validate"], ["validate", "players"], ["show"], ["fmt", "--diff"]):
        result = run(*arguments)
        assert "traitor" not in result.out + result.err
    assert only("players").code.name == "unreadable"


@pytest.mark.parametrize("named", ["../private", "../private/gm.ship"])
def test_the_command_line_can_name_what_is_outside(write, game, named):
    write(heir("../../private/gm.ship"), "game/players/a.ship")
    assert not found(".", named)


def test_an_inner_campaigns_file_reaches_all_of_the_outer(write, game):
    write(RULES + ship(name="Secret"), "game/shared/hulls.ship")
    write(heir("../shared"), "game/players/a.ship")
    assert not found("players/a.ship")


def test_a_loose_file_may_use_any_other(write, game):
    assert not found(write(heir("../private"), "loose/a.ship"))
