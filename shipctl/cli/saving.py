"""`--save-state`, for the commands that play one fight."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from shipctl.api import between_games
from shipctl.cli import console
from shipctl.language.words import fold
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement

if TYPE_CHECKING:
    from shipctl.combat.fight import AnyFight
    from shipctl.experiments.saving import Saved

SaveState = Annotated[
    str | None,
    typer.Option(metavar="SIDE", help="Write this side's damage and spent stores into its ships."),
]


def save_and_report(
    fleet: Fleet,
    engagement: Engagement,
    fight: "AnyFight",
    side: str,
    *,
    on_stdout: bool,
    told_to: str | None = None,
) -> None:
    saved = between_games.save_fight(fleet, engagement, fight, side)
    report(saved, side, on_stdout=on_stdout, told_to=told_to)


def report(saved: "Saved", side: str, *, on_stdout: bool, told_to: str | None) -> None:
    """`on_stdout` is whether the diff can follow the log. `told_to` is the side of `--for`."""
    from shipctl.output.terminal import file_changes

    if told_to is not None and fold(told_to) != fold(side):
        console.notice(f"the state of {side} is saved, and with --for it is not shown")
        return
    # The lines around a change, and the notes, may tell of the other side's ships.
    changes, context = saved.changes, 2 if told_to is None else 0
    if changes and on_stdout:
        console.emit("\n" + file_changes.as_text(changes, console.paint(), context))
    else:
        console.to_stderr(file_changes.as_text(changes, console.paint_for(sys.stderr), context))
    for note in saved.unsaved + (saved.notes if told_to is None else []):
        console.notice(note)
    files = ", ".join(change.name for change in changes)
    console.notice(f"saved in {files}" if changes else "no file had to change")
