"""The words and tables of one fight's report, which every format shares."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Protocol

from shipctl.combat.events import Event, FateMet, Standing, class_of, facts_of
from shipctl.combat.record import REFEREE, Audience, FightResult
from shipctl.language.words import plural
from shipctl.model.engagement import Engagement
from shipctl.output.tables import Table


class LogFormat(Protocol):
    """One fight's log in pieces, each of which can be written as soon as it is known."""

    def opening(
        self, engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
    ) -> str: ...

    def entry(self, turn: int, event: Event) -> str: ...

    def closing(self, result: FightResult) -> str: ...


def whole_log(result: FightResult, log: LogFormat) -> Iterator[str]:
    yield log.opening(result.engagement, result.seed, result.trial, result.audience)
    for turn, event in result.events:
        yield log.entry(turn, event)
    yield log.closing(result)


@cache
def kind_of(event_class: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event_class.__name__).lower()


def kind_of_event(event: Event) -> str:
    return kind_of(class_of(event))


def conclusion(result: FightResult) -> str:
    turns = plural(result.turns, "turn")
    if result.outcome == "win":
        return f"Victory for {result.winner} after {turns}."
    if result.outcome == "draw":
        return f"A draw after {turns}."
    plot = len(result.engagement.sides) == 1
    return f"The plot ends after {turns}." if plot else f"No result within the limit of {turns}."


def subtitle(engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE) -> str:
    if audience.side is not None:
        # To name the other sides would give away one that stays hidden.
        return f"As seen by {audience.side}; seed {seed}, trial {trial}"
    sides = " against ".join(side.name for side in engagement.sides)
    return f"{sides}; seed {seed}, trial {trial}"


def turn_heading(turn: int) -> str:
    return f"Turn {turn}" if turn else "At the start"


def lines_by_turn(result: FightResult) -> Iterator[tuple[int, list[tuple[Event, str]]]]:
    """Each turn, and each line of its log with the event that it tells of."""
    for turn, events in groupby(result.events, key=lambda entry: entry[0]):
        lines = [(event, line) for _, event in events for line in event.tell().splitlines()]
        yield turn, lines


def fates_met(result: FightResult) -> list[tuple[int, Event]]:
    """Each loss and escape, with its turn."""
    return [(turn, event) for turn, event in result.events if class_of(event) is FateMet]


def standings(result: FightResult) -> dict[str, dict[int, Standing]]:
    """Each ship whose hit points are known, by turn: at the start, and as each turn ended."""
    history: dict[str, dict[int, Standing]] = {}
    for turn, event in result.events:
        if isinstance(event, Standing):
            history.setdefault(event.ship, {})[turn] = event
    return history


def hit_points(result: FightResult) -> Table:
    """A cell is empty while the ship is not there to be seen, and an enemy's says how it looks."""
    cells: dict[tuple[str, int], str] = {}
    for turn, event in result.events:
        if class_of(event) is Standing:
            facts = facts_of(event)
            cells[facts["ship"], turn] = facts.get("condition") or f"{facts['hit_points']:,}"
    rows = [
        (ship.name, ship.fate, *(cells.get((ship.name, n), "") for n in range(result.turns + 1)))
        for ship in result.ships
    ]
    later = (f">{turn}" if turn > 1 else ">Turn 1" for turn in range(1, result.turns + 1))
    return Table(["<Ship", "<Fate", ">Start", *later], rows)
