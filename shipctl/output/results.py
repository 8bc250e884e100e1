"""`batch`: what many fights came to."""

from collections.abc import Iterator, Sequence

from shipctl.findings import plural
from shipctl.output.data import json_document
from shipctl.output.text import Paint, columns
from shipctl.trials.results import BatchResult
from shipctl.trials.statistics import wilson


def as_text(results: Sequence[BatchResult], paint: Paint) -> str:
    return "\n".join("\n".join(_lines(result, paint)) + "\n" for result in results)


def _lines(result: BatchResult, paint: Paint) -> Iterator[str]:
    trials = result.trials
    yield paint(result.engagement.name, "bold", "cyan") + paint(
        f"  {plural(trials, 'fight')}, seed {result.seed}", "dim"
    )
    outcomes = [(side.name, side.wins) for side in result.sides]
    rows = [
        (name, f"{count / trials:.1%}", "{:.1%} to {:.1%}".format(*wilson(count, trials)))
        for name, count in [*outcomes, ("draws", result.draws), ("timeouts", result.timeouts)]
    ]
    yield from columns([("Outcome", "Rate", "95% interval"), *rows], "<><", paint, header=True)
    yield f"  Mean length: {result.mean_turns:.2f} turns"
    for verdict in result.expectations:
        mark = paint("pass", "green") if verdict.passed else paint("FAIL", "bold", "red")
        values = ", ".join(f"{name} is {value:.4g}" for name, value in verdict.values.items())
        yield f"  {mark} " + paint(f"{verdict.text} ({values})")


def as_json(results: Sequence[BatchResult]) -> str:
    return json_document(
        results=[
            {name: value for name, value in result._asdict().items() if name != "totals"}
            | {"engagement": result.engagement.name}
            for result in results
        ]
    )
