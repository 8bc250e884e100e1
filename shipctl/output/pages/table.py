"""The screen for the table: one page, which is written again after every entry."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice, takewhile

from jinja2 import Template
from markupsafe import Markup

from shipctl.combat.events import Event, Standing, class_of
from shipctl.output import fight_report, table_report
from shipctl.output.data.fight import JsonLog
from shipctl.output.pages.templates import embedded, page_templates
from shipctl.output.table_view import View
from shipctl.rulesets import ruleset
from shipctl.table.chances import Odds

# The page has only the latest of the log, so that it is as quick to write in any turn.
_TURNS_ON_THE_MAP = 2
_LINES = 40
# The page shows each ship, and the log gives the order of play. These would bury the shots.
_LEFT_OUT = ("standing", "initiative")


@cache
def _template() -> Template:
    return page_templates().get_template("table/screen.html.j2")


def table_page(view: View, odds: Odds | None) -> str:
    sitting = view.sitting
    has_map = ruleset(sitting.engagement.rules).rounds > 0
    return _template().render(
        sides=view.sides(),
        sitting=sitting,
        headline=table_report.headline(view),
        engagement=sitting.engagement,
        actor=sitting.waiting_for and sitting.waiting_for.ship,
        odds=odds,
        log=list(_latest_lines(view.events)),
        document=_map_document(view) if has_map else "",
        table_report=table_report,
    )


def _latest_lines(
    events: Sequence[tuple[int, Event]],
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Under each turn's heading, each line with its event's kind."""
    told = (
        (turn, event)
        for turn, event in reversed(events)
        if fight_report.kind_of_event(event) not in _LEFT_OUT
    )
    latest = reversed(list(islice(told, _LINES)))
    for turn, entries in groupby(latest, key=lambda entry: entry[0]):
        lines = [
            (fight_report.kind_of_event(event), line)
            for _, event in entries
            for line in event.tell().splitlines()
        ]
        yield fight_report.turn_heading(turn), lines


def _map_document(view: View) -> Markup:
    """A fight's JSON that starts a little before now, and ends with the ships as they stand."""
    events, now = view.events, view.sitting.fight.turn
    start = max(0, now - _TURNS_ON_THE_MAP)
    opening = takewhile(lambda entry: entry[0] == 0, events)
    recent = list(takewhile(lambda entry: entry[0] >= start, reversed(events)))[::-1]
    shown = (
        *opening,
        *((0, event) for turn, event in recent if turn == start and class_of(event) is Standing),
        *((turn, event) for turn, event in recent if turn > start),
        *view.standings(),
    )
    pieces = fight_report.whole_log(view.result()._replace(events=shown), JsonLog())
    return Markup().join(embedded(pieces))
