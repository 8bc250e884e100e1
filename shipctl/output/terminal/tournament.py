"""`tournament`: the ranking and the matrix, in words and tables."""

from collections.abc import Iterator, Sequence

from shipctl.experiments.pricing import Price
from shipctl.experiments.ranking import TournamentResult
from shipctl.findings import plural
from shipctl.output.figures import earned, percent, span
from shipctl.output.tables import Table, heading, spell
from shipctl.output.text import Paint
from shipctl.rulesets import ruleset

# A wider matrix is printed in pieces.
_MOST_COLUMNS = 16


def as_text(results: Sequence[TournamentResult], paint: Paint) -> str:
    return "\n".join("\n".join(_lines(result, paint)) + "\n" for result in results)


def _lines(result: TournamentResult, paint: Paint) -> Iterator[str]:
    yield heading(title(result), subtitle(result), result.partial, paint)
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


def title(result: TournamentResult) -> str:
    borrowed = f', set as "{result.engagement}"' if result.engagement else ""
    parts = [f"{ruleset(result.rules).title} tournament{borrowed}", spell(result.settings)]
    return ": ".join(filter(None, parts))


def subtitle(result: TournamentResult) -> str:
    counts = {pair.trials for pair in result.pairs}
    each = (
        f"{plural(min(counts), 'fight')} a pair" if len(counts) == 1 and not result.partial else ""
    )
    fights = each or f"{plural(result.trials, 'fight')} in {plural(len(result.pairs) // 2, 'pair')}"
    house = f", house numbers of {result.house}" if result.house else ""
    return f"{plural(len(result.ranking), 'ship')}, {fights}, seed {result.seed}{house}"


def cell(rate: float | None) -> str:
    return "·" if rate is None else percent(rate, 0, "")


def heat(result: TournamentResult) -> list[list[tuple[str, int | None]]]:
    """Each cell with its shade, from 0 to 10. That goes by the score, so a stalemate looks even."""
    shades = {(pair.ship, pair.opponent): round(10 * pair.score) for pair in result.pairs}
    names = [row.name for row in result.ranking]
    return [
        [(cell(rate), shades.get((name, other))) for other, rate in zip(names, rates, strict=True)]
        for name, rates in zip(names, result.matrix, strict=True)
    ]


def ranking(result: TournamentResult) -> Table:
    decimals = earned(row.ci95 for row in result.ranking)
    undecided = any(row.undecided_rate >= 0.005 for row in result.ranking)
    rows = [
        (
            str(row.rank),
            row.name if row.legal else f"{row.name} *",
            f"{row.points:,}",
            percent(row.score, decimals),
            span(row.ci95, decimals),
            percent(row.undecided_rate, 0) if undecided else "",
            "" if row.par is None else percent(row.par, 0),
            "" if row.worth is None else f"{row.worth:,.0f}",
            row.price or "",
            row.beaten_by_cheaper or "",
        )
        for row in result.ranking
    ]
    headings = [">", "<Ship", ">Points", ">Score", ">95% interval", ">Undecided", ">Par", ">Worth"]
    notes = ["Score: its share of wins, with a draw or a timeout as half."]
    if result.curve:
        notes += ["Par: the score that its points buy in this field. Worth: what its score costs."]
    if any(row.price == Price.UNCLEAR for row in result.ranking):
        notes += [
            "Unclear: one ship fewer or other dice could change the verdict, "
            "or a much cheaper ship beats it."
        ]
    notes += (f"* {problem}" for row in result.ranking for problem in row.problems)
    notes += result.notes
    return Table([*headings, "<Price", "<Loses to cheaper"], rows, notes).trimmed()
