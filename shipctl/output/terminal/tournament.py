"""`tournament`: the ranking and the matrix, as text."""

from collections.abc import Iterator, Sequence

from shipctl.experiments.ranking import TournamentResult
from shipctl.output.tables import Table, heading
from shipctl.output.text import Paint
from shipctl.output.tournament_report import answer, cell, ranking, subtitle, title

# A wider matrix is printed in pieces.
_MOST_COLUMNS = 16


def as_text(results: Sequence[TournamentResult], paint: Paint) -> str:
    return "\n".join("\n".join(_lines(result, paint)) + "\n" for result in results)


def _lines(result: TournamentResult, paint: Paint) -> Iterator[str]:
    yield heading(title(result), subtitle(result), result.partial, paint)
    yield from answer(result).lines(paint)
    yield from ranking(result).lines(paint)
    names = [row.name for row in result.ranking]
    for first in range(0, len(names), _MOST_COLUMNS):
        shown = range(first, min(len(names), first + _MOST_COLUMNS))
        rows = [
            [str(number), name, *(cell(rates[column]) for column in shown)]
            for number, (name, rates) in enumerate(zip(names, result.matrix, strict=True), 1)
        ]
        headings = [">", "<Wins (%) against", *(f">{column + 1:3}" for column in shown)]
        yield from Table(headings, rows).lines(paint)
