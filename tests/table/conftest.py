import pytest
from typer.testing import CliRunner

from shipctl.api.table import Table
from shipctl.cli import application


@pytest.fixture
def play(write, monkeypatch):
    """`play(entries, *arguments)` pipes entries to the command, in a fresh folder."""
    # Or else each game would start a compile that no test waits for.
    monkeypatch.setattr(Table, "prepare", lambda table: None)

    def play(entries, *arguments):
        command = ["play", *map(str, arguments)]
        return CliRunner().invoke(application(), command, input=entries, catch_exceptions=False)

    return play
