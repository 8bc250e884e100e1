"""`improve` and `tune`: what the search found, as text."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from shipctl.output import search_report
from shipctl.output.tables import Table, heading
from shipctl.output.terminal.batch import verdict_lines
from shipctl.output.text import Paint
from shipctl.search.results import SearchResult

_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}
_WIDEST_NOTE, _WIDEST_CHANGES = 98, 76


def as_text(result: SearchResult, paint: Paint, secrets: bool) -> str:
    return "\n".join(_lines(result, paint, secrets)) + "\n"


def _lines(result: SearchResult, paint: Paint, secrets: bool) -> Iterator[str]:
    yield heading(result.name, search_report.subtitle(result), result.partial, paint)
    yield ""
    yield paint(f"  {search_report.conclusion(result)}", "bold")
    for note in search_report.notes(result):
        yield from (paint(f"  {line}") for line in wrap(note, _WIDEST_NOTE, break_on_hyphens=False))
    yield from search_report.figures(result).lines(paint)
    yield from search_report.engagements(result).lines(paint)
    if result.command == "tune":
        yield from verdict_lines(result.after.batches[0].expectations, paint)
    yield from search_report.changes(result).lines(paint)
    yield from _narrowed(search_report.alternatives(result)).lines(paint)
    if result.edits:
        yield ""
    for line in search_report.diff(result, secrets):
        style = _DIFF_STYLES.get(line[:1])
        yield paint(line, style) if style else paint(line)


def _narrowed(others: Table) -> Table:
    rows: list[Sequence[str]] = []
    for *figures, changes in others.rows:
        rows += zip_longest(*([figure] for figure in figures), _wrapped(changes), fillvalue="")
    return others._replace(rows=rows)


def _wrapped(changes: str) -> list[str]:
    """A line ends only after a `;`."""
    lines: list[str] = []
    for change in re.split("(?<=;) ", changes):
        if lines and len(lines[-1]) + len(change) < _WIDEST_CHANGES:
            lines[-1] += f" {change}"
        else:
            lines.append(change)
    return lines
