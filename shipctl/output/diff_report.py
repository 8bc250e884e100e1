"""`diff`: what has changed, as text, Markdown and JSON."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shipctl.differences.changes import Change, Status, Wear
from shipctl.differences.comparison import DiffResult
from shipctl.differences.engagements import EngagementDiff, SideOdds
from shipctl.differences.ships import HIDDEN, ShipDiff
from shipctl.findings import Finding
from shipctl.language.plain import Plain
from shipctl.language.words import plural
from shipctl.output import figures
from shipctl.output.data.documents import json_document
from shipctl.output.markdown import escape
from shipctl.output.tables import Table
from shipctl.output.text import Paint
from shipctl.trials.statistics import Estimate, wilson

_MOST_ERRORS = 10
# A value that is longer is given below the table, where it has a line to itself.
_WIDEST_CELL = 48
_NOTHING = "—"
_LEGALITY: dict[tuple[bool | None, bool | None], str] = {
    (False, True): "legal again",
    (True, False): "no longer legal",
    (False, False): "still not legal",
    (None, False): "not legal",
}


class _Section(NamedTuple):
    title: str
    summary: str
    # What a referee should not miss.
    alerts: Sequence[str] = ()
    tables: Sequence[Table] = ()


def _sections(result: DiffResult) -> Iterator[_Section]:
    for title, errors in (
        ("Errors now", result.errors_after),
        ("Errors before", result.errors_before),
    ):
        if errors:
            lines = [f"{error.place}: {error.message}" for error in errors[:_MOST_ERRORS]]
            summary = f"{plural(len(errors), 'error')}, so this comparison may be incomplete"
            yield _Section(title, summary, lines)
    for campaign in result.campaigns:
        summary = f"{campaign.status} · {campaign.file}"
        yield _Section(f'Campaign "{campaign.name}"', summary, (), [_changes(campaign.changes)])
    yield from map(_ship, result.ships)
    yield from map(_engagement, result.engagements)


def _ship(ship: ShipDiff) -> _Section:
    was, now = ship.points
    if was is not None and now is not None and was != now:
        cost = f"{was:,} → {plural(now, 'point')} ({figures.signed(now - was, 0)})"
    else:
        total = was if ship.status is Status.REMOVED else now
        cost = "points unknown" if total is None else plural(total, "point")
    legality = _LEGALITY.get(ship.legal)
    free = sum(change.free for change in ship.changes)
    costless = f"{plural(free, 'change')} at no cost" if free else None
    wear = (_wear(ship.changes, kind) for kind in Wear)
    summary = " · ".join(filter(None, [ship.status, cost, legality, costless, *wear, ship.file]))
    return _Section(f'Ship "{ship.name}"', summary, ship.problems, [_changes(ship.changes)])


def _wear(changes: Sequence[Change], kind: Wear | None) -> str:
    """The damage or the repairs among these changes, if any, with their bill."""
    bills = [change.bill or 0 for change in changes if kind and change.wear is kind]
    if not any(bills):
        return str(kind) if bills else ""
    amount = figures.billed(sum(bills))
    points = f"{amount} {'point' if amount == '1' else 'points'}"
    return f"repair billed at {points}" if kind is Wear.REPAIR else f"damage, {points} to repair"


def _changes(changes: Sequence[Change]) -> Table:
    rows, notes = [], []
    for change in changes:
        before, after = _cell(change.before), _cell(change.after)
        if change.key == "secret" and change.before == change.after == HIDDEN:
            after = "(changed)"
        if max(len(before), len(after)) > _WIDEST_CELL:
            notes += [
                f"{change.key}, {when}: {text}"
                for when, text in (("before", before), ("after", after))
                if len(text) > _WIDEST_CELL
            ]
            before, after = (
                text if len(text) <= _WIDEST_CELL else "(below)" for text in (before, after)
            )
        points = figures.signed(change.points, 0) if change.points else ""
        wear = _wear([change], change.wear)
        rows.append((change.key, before, after, "free" if change.free else points, wear))
    return Table(("<Key", "<Before", "<After", ">Points", "<"), rows, notes).trimmed()


def _cell(value: Plain) -> str:
    if value is None or value == "":
        return _NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(value.split()) if isinstance(value, str) else f"{value:,}"


def _engagement(engagement: EngagementDiff) -> _Section:
    trials = engagement.trials
    fights = f"{plural(trials, 'fight')}" if trials else None
    rows = [_odds(side, trials) for side in engagement.sides]
    compared = any(side.change_ci95 for side in engagement.sides)
    notes = ["Changes are in percentage points, with their 95% margins."] if compared else []
    odds = Table(("<Side", ">Wins before", ">Wins after", ">Change", "<"), rows, notes).trimmed()
    return _Section(
        f'Engagement "{engagement.name}"',
        " · ".join(filter(None, [engagement.status, fights, engagement.file])),
        [engagement.note] if engagement.note else [],
        [_changes(engagement.changes), odds],
    )


def _odds(side: SideOdds, trials: int) -> list[str]:
    decimals = figures.earned([wilson(trials / 2, trials)])
    rates = ["" if r is None else figures.percent(r, decimals) for r in (side.before, side.after)]
    if side.before is None or side.after is None or side.change_ci95 is None:
        return [side.name, *rates, "", ""]
    change = Estimate(side.after - side.before, *side.change_ci95)
    doubt = "within sampling error" if change.low <= 0 <= change.high else ""
    return [side.name, *rates, figures.shift(change), doubt]


def _title(result: DiffResult, sections: Sequence[_Section]) -> str:
    title = f"{'Changes' if sections else 'Nothing has changed'} since {result.base}"
    return f"{title} (PARTIAL: stopped early)" if result.partial else title


def as_text(result: DiffResult, paint: Paint) -> str:
    sections = list(_sections(result))
    lines = [paint(_title(result, sections), "bold")]
    for title, summary, alerts, tables in sections:
        lines += ["", paint(title, "bold", "cyan") + paint(f"  {summary}")]
        lines += (paint(f"  ! {alert}", "red") for alert in alerts)
        lines += (line for table in tables for line in table.lines(paint))
    return "\n".join(lines) + "\n"


def as_markdown(result: DiffResult) -> str:
    sections = list(_sections(result))
    blocks = [f"## {escape(_title(result, sections))}"]
    for title, summary, alerts, tables in sections:
        blocks += [f"### {escape(title)}", escape(summary)]
        blocks.append("\n".join(f"- {escape(alert)}" for alert in alerts))
        for table in (table for table in tables if table.rows):
            rule = ["---:" if side == ">" else "---" for side in table.align]
            headings = [heading[1:] for heading in table.headings]
            rows = [headings, rule, *([escape(cell) for cell in row] for row in table.rows)]
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
            blocks += map(escape, table.notes)
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_json(result: DiffResult) -> str:
    return json_document(
        base=result.base,
        seed=result.seed,
        partial=result.partial,
        campaigns=result.campaigns,
        ships=result.ships,
        engagements=result.engagements,
        errors_before=list(map(_error, result.errors_before)),
        errors_after=list(map(_error, result.errors_after)),
    )


def _error(error: Finding) -> dict[str, object]:
    place = error.place
    return {
        "code": error.code.name,
        "message": error.message,
        "file": place.file,
        "line": place.line,
    }
