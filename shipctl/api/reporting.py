"""Results as the files that the commands write."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shipctl.api.checking import AnyPath
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet

if TYPE_CHECKING:
    from shipctl.combat.record import FightResult
    from shipctl.experiments.ranking import TournamentResult
    from shipctl.trials.results import BatchResult

    Results = FightResult | BatchResult | TournamentResult
    Reportable = Results | list[BatchResult] | list[TournamentResult]


def report(results: "Reportable", format: str = "text", *, color: bool = False) -> str:
    """What `fight`, `batch` or `tournament` prints: as text, json or html, and as csv or md."""
    from shipctl.combat.record import FightResult
    from shipctl.output.text import Paint

    if isinstance(results, FightResult):
        from shipctl.output.terminal import fight as log

        _check(format, "md")
        if format == "html":
            from shipctl.output.pages.reports import fight_page

            return fight_page(results)
        if format == "text":
            return log.as_text(results, Paint(color))
        return log.as_json(results) if format == "json" else log.as_markdown(results)

    from shipctl.output.data import records
    from shipctl.output.terminal import batch as batches
    from shipctl.output.terminal import tournament as standings

    _check(format, "csv")
    several: Sequence[Any] = results if isinstance(results, list) else [results]
    ranked = any(hasattr(result, "ranking") for result in several)
    if format == "html":
        from shipctl.output.pages.reports import batch_page, tournament_page

        return tournament_page(several) if ranked else batch_page(several)
    if format == "text":
        return (standings.as_text if ranked else batches.as_text)(several, Paint(color))
    return records.as_json(several) if format == "json" else records.as_csv(several)


def page_path(out: AnyPath, fleet: Fleet | None = None) -> Path:
    """Refuses a page that would replace an input, before any fight is played for it."""
    from shipctl.output.overwriting import inputs_of, refuse_to_replace

    path = Path(out)
    refuse_to_replace(path, inputs_of(fleet or ()))
    if path.is_dir():
        raise Refusal(f"{path} is a folder: name the page to write, such as report.html")
    return path


def save_page(results: "Reportable", page: Path) -> None:
    """Write the one offline page that `--html` does, to a path that `page_path` has passed."""
    write_whole(page, report(results, "html").encode())


def _check(format: str, own: str) -> None:
    if format not in ("text", "json", "html", own):
        raise Refusal(f"there is no format {format!r} for this: choose text, json, html or {own}")
