"""`batch`: what many fights came to, as text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from shipctl.output import batch_answer, batch_report, variants_report
from shipctl.output.tables import Table, heading
from shipctl.output.text import Paint
from shipctl.trials.results import BatchResult, Verdict

_BAR_WIDTH = 24
_SPARKS = "▁▂▃▄▅▆▇█"


def as_text(results: Sequence[BatchResult], paint: Paint) -> str:
    return "\n".join("\n".join(_lines(result, paint)) + "\n" for result in results)


def orders_as_text(results: Sequence[BatchResult], paint: Paint) -> str:
    lines = []
    for result in results:
        lines += ["", heading(result.engagement.name, "orders", result.partial, paint)]
        tables = [_narrowed(table) for table in batch_report.orders(result)]
        lines += (line for table in tables for line in table.lines(paint))
        if not tables:
            lines.append("  No ship had an order to give.")
    return "".join(f"{line}\n" for line in lines)


def _lines(result: BatchResult, paint: Paint) -> Iterator[str]:
    yield heading(result.engagement.name, batch_report.subtitle(result), result.partial, paint)
    if result.variants:
        yield from variants_report.answer(result).lines(paint)
        yield from variants_report.table(result).lines(paint)
        yield from ("", paint("As written", "bold", "cyan"))
    yield from batch_answer.answer(result).lines(paint)
    table = batch_report.outcomes(result)
    counts = batch_report.outcome_counts(result)
    bars = ("█" * round(_BAR_WIDTH * count / result.trials) for count in counts)
    rows = [[*row, bar] for row, bar in zip(table.rows, bars, strict=True)]
    yield from Table([*table.headings, "<"], rows, table.notes).lines(paint)
    yield from batch_report.ships(result).lines(paint)
    yield ""
    yield paint(f"  {batch_report.length(result)}{_sparkline(result)}")
    yield paint(f"  A typical one: {batch_report.replay_command(result)}")
    yield from verdict_lines(result.expectations, paint)


def verdict_lines(verdicts: Sequence[Verdict], paint: Paint) -> Iterator[str]:
    if verdicts:
        yield ""
    for verdict in verdicts:
        mark = paint("pass", "green") if verdict.passed else paint("FAIL", "bold", "red")
        evidence = paint(batch_report.evidence(verdict), "dim")
        yield f"  {mark}  {paint(verdict.text)}  {evidence}"


def _sparkline(result: BatchResult) -> str:
    counts = batch_report.histogram(result, 20).values()
    sparks = "".join(_SPARKS[round(7 * count / max(counts))] if count else " " for count in counts)
    return f"  {result.turns.shortest} {sparks} {result.turns.longest}" if len(counts) > 1 else ""


def _narrowed(orders: Table) -> Table:
    """For a terminal: a long order is wrapped, and each reason has a line of its own."""
    rows: list[Sequence[str]] = []
    for text, uses, *reasons in orders.rows:
        lines = wrap(text, 44, subsequent_indent="    ")
        rows += zip_longest(lines, [uses], *(why.split("; ") for why in reasons), fillvalue="")
    return orders._replace(rows=rows)
