"""`fight`: a referee's account of one fight."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from shipctl.combat.events import Event, FateMet, Initiative, OrderOfPlay, Standing
from shipctl.combat.record import FightResult
from shipctl.findings import plural
from shipctl.output.data.documents import json_document, plain
from shipctl.output.markdown import escape
from shipctl.output.tables import Table
from shipctl.output.text import Paint

_STYLES: dict[type, tuple[str, ...]] = {
    Initiative: ("dim",),
    OrderOfPlay: ("dim",),
    Standing: ("cyan",),
    FateMet: ("bold", "red"),
}


@cache
def kind_of(event_class: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event_class.__name__).lower()


def verdict(result: FightResult) -> str:
    turns = plural(result.turns, "turn")
    if result.outcome == "win":
        return f"Victory for {result.winner} after {turns}."
    if result.outcome == "draw":
        return f"A draw after {turns}."
    plot = len(result.engagement.sides) == 1
    return f"The plot ends after {turns}." if plot else f"No result within the limit of {turns}."


def subtitle(result: FightResult) -> str:
    sides = " against ".join(side.name for side in result.engagement.sides)
    return f"{sides}; seed {result.seed}, trial {result.trial}"


def turns(result: FightResult) -> Iterator[tuple[str, list[tuple[Event, str]]]]:
    """Each turn's heading, and each line of its account with the event that it tells of."""
    for turn, events in groupby(result.events, key=lambda entry: entry[0]):
        lines = [(event, line) for _, event in events for line in event.tell().splitlines()]
        yield f"Turn {turn}" if turn else "At the start", lines


def standings(result: FightResult) -> dict[str, list[Standing]]:
    """Each ship at the start, and as each turn ended."""
    history: dict[str, list[Standing]] = {}
    for _, event in result.events:
        if isinstance(event, Standing):
            history.setdefault(event.ship, []).append(event)
    return history


def hit_points(result: FightResult) -> Table:
    history = standings(result)
    rows = [
        (ship.name, ship.fate, *(f"{seen.hit_points:,}" for seen in history[ship.name]))
        for ship in result.ships
    ]
    later = (f">{turn}" if turn > 1 else ">Turn 1" for turn in range(1, result.turns + 1))
    return Table(["<Ship", "<Fate", ">Start", *later], rows)


def as_text(result: FightResult, paint: Paint) -> str:
    lines = [paint(result.engagement.name, "bold", "cyan"), paint(subtitle(result), "dim")]
    for heading, account in turns(result):
        lines += ["", paint(heading, "bold")]
        lines += (paint(f"  {line}", *_STYLES.get(type(event), ())) for event, line in account)
    return "\n".join([*lines, "", paint(verdict(result), "bold"), ""])


def as_markdown(result: FightResult) -> str:
    lines = [f"# {escape(result.engagement.name)}", "", escape(subtitle(result))]
    for heading, account in turns(result):
        lines += ["", f"## {heading}", ""]
        for _, line in account:
            told = line.lstrip(" ")
            lines.append(f"{line.removesuffix(told)}- {escape(told)}")
    return "\n".join([*lines, "", f"**{escape(verdict(result))}**", ""])


def as_json(result: FightResult) -> str:
    events = [
        {"turn": turn, "kind": kind_of(type(event)), **plain(event), "text": event.tell().strip()}
        for turn, event in result.events
    ]
    return json_document(
        **result._asdict() | {"engagement": result.engagement.name, "events": events}
    )
