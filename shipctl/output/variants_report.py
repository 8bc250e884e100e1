"""The words and the table of `batch --vary`, which the terminal and the page share."""

from collections.abc import Iterator, Sequence

from shipctl.language.words import plural
from shipctl.output.answers import Answer
from shipctl.output.batch_report import figure
from shipctl.output.figures import earned, percent, shift, span
from shipctl.output.tables import Table, spell
from shipctl.trials.results import BatchResult, VariantResult, Verdict

# Any more best buys are left to the table.
_MOST_BUYS = 3


def answer(result: BatchResult) -> Answer:
    """The best buy if anything is bought, and how far the win rate moves."""
    headline, *reasons = *_best_buys(result), _range_of_rates(result)
    return Answer(headline, reasons)


def _best_buys(result: BatchResult) -> Iterator[str]:
    """There is one for each baseline, and that of the engagement as written comes first."""
    grid = result.variants
    buys = [row for row in grid if row.best_buy]
    buys.sort(key=lambda row: not grid[row.baseline or 0].as_written)
    for row in buys[:_MOST_BUYS]:
        yield f"Best buy: {spell(row.settings)}. {_cost(row)}, {_rise(row, result)}."
        if rivals := _as_good(row, grid):
            yield f"Within sampling error, {plural(rivals, 'other row')} may be as good a buy."
    if len(buys) > _MOST_BUYS:
        yield f"The table marks {len(buys) - _MOST_BUYS:,} more, under other conditions."
    if not buys and any(row.extra_points is not None for row in grid):
        yield "There is no best buy: no legal purchase helps by more than sampling error."


def _cost(row: VariantResult) -> str:
    if not row.extra_points:
        return "At no extra cost"
    return (
        f"For {plural(abs(row.extra_points), 'point')} {'more' if row.extra_points > 0 else 'less'}"
    )


def _rise(row: VariantResult, result: BatchResult) -> str:
    compared = (result.variants[row.baseline or 0].result, row.result)
    sides = [each.sides[result.studied or 0] for each in compared if each]
    before, after = (percent(side.win_rate, earned(s.ci95 for s in sides)) for side in sides)
    return f"the win rate goes from {before} to {after}"


def _as_good(best: VariantResult, grid: Sequence[VariantResult]) -> int:
    """How many other legal purchases have an interval that reaches the best buy's."""
    is_free = (best.extra_points or 0) <= 0
    merits = [
        row.change if is_free else row.gain_per_point
        for row in grid
        if row is not best and row.legal and row.baseline == best.baseline
        if row.extra_points is not None and (row.extra_points <= 0) == is_free
    ]
    own = best.change if is_free else best.gain_per_point
    return sum(merit.high >= own.low for merit in merits if merit and own)


def _range_of_rates(result: BatchResult) -> str:
    side = result.studied or 0
    fought = [(row, row.result.sides[side].win_rate) for row in result.variants if row.result]
    rates = [rate for _, rate in fought]
    name, written = result.sides[side].name, percent(result.sides[side].win_rate, 0)
    if percent(min(rates), 0) == percent(max(rates), 0):
        return f"The win rate of {name} is {written} in every row that is fought."

    def at(rate: float) -> str:
        row = max((row for row, own in fought if own == rate), key=lambda row: row.legal)
        return f"{percent(rate, 0)} ({spell(row.settings)}{'' if row.legal else '; not legal'})"

    spread = f"runs from {at(min(rates))} to {at(max(rates))}"
    return f"The win rate of {name} {spread}. As written it is {written}."


def table(result: BatchResult) -> Table:
    grid, side = result.variants, result.studied or 0
    decimals = earned(row.result.sides[side].ci95 for row in grid if row.result)
    problems = list(dict.fromkeys(problem for row in grid for problem in row.problems))
    several = len({row.baseline for row in grid} - {None}) > 1
    # The side's own win rate has a column already.
    own_wins = f'win("{result.sides[side].name}")'.casefold()
    named = dict.fromkeys(name for verdict in result.expectations for name in verdict.values)
    names = [name for name in named if name.casefold() != own_wins]
    rows = []
    for number, row in enumerate(grid, 1):
        own = row.result.sides[side] if row.result else None
        cited = ", ".join(str(problems.index(problem) + 1) for problem in row.problems)
        rows.append(
            (
                str(number) if several else "",
                *map(str, row.settings.values()),
                f"{row.points:,}",
                "yes" if row.legal else f"no [{cited}]",
                percent(own.win_rate, decimals) if own else "not fought",
                span(own.ci95, decimals) if own else "",
                "as written" if row.as_written else shift(row.change),
                str(row.baseline + 1) if several and row.baseline is not None else "",
                shift(row.gain_per_point),
                _remark(row),
                *_expected(row, names, result.expectations),
            )
        )
    headings = [">Row", *(f">{name}" for name in grid[0].settings), ">Points", "<Legal"]
    headings += [">Win rate", ">95% interval", ">Change", ">From row", ">Gain a point", "<"]
    headings += [*(f">{name}" for name in names), "<Expect"]
    notes = [
        f"Points and wins are those of {result.sides[side].name}. "
        "Changes are in percentage points, with 95% margins."
    ]
    if any((row.extra_points or 0) < 0 for row in grid):
        notes.append("In a cheaper row, the gain or loss is for each point saved.")
    notes += (f"[{number}] {problem}" for number, problem in enumerate(problems, 1))
    if len(result.expectations) > 1:
        notes.append("Expectations are numbered in the order below.")
    return Table(headings, rows, notes).trimmed()


def _remark(row: VariantResult) -> str:
    if row.best_buy:
        return "best buy"
    is_better = row.change is not None and row.change.low > 0
    return "better and cheaper" if is_better and (row.extra_points or 0) < 0 else ""


def _expected(row: VariantResult, names: Sequence[str], written: Sequence[Verdict]) -> list[str]:
    """What each name came to in this row, and whether its expectations hold."""
    verdicts = row.result.expectations if row.result else ()
    figures = {name: figure(verdict, name) for verdict in verdicts for name in verdict.values}
    texts = [verdict.text for verdict in written]
    failed = [str(texts.index(verdict.text) + 1) for verdict in verdicts if not verdict.passed]
    mark = "pass" if verdicts else ""
    if failed:
        mark = f"FAIL {', '.join(failed)}" if len(written) > 1 else "FAIL"
    if any(verdict.close for verdict in verdicts):
        mark += " (close)"
    return [*(figures.get(name, "") for name in names), mark]
