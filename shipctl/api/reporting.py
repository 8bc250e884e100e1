"""Results as the files that the commands write."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shipctl.api.checking import AnyPath
from shipctl.api.fighting import fight
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement
from shipctl.output.text import Paint

if TYPE_CHECKING:
    from shipctl.combat.record import FightResult
    from shipctl.experiments.ranking import TournamentResult
    from shipctl.output.fight_report import LogFormat
    from shipctl.trials.results import BatchResult

    Results = FightResult | BatchResult | TournamentResult
    Reportable = Results | list[BatchResult] | list[TournamentResult]


def report(results: "Reportable", format: str = "text", *, color: bool = False) -> str:
    """What `fight`, `batch` or `tournament` prints: as text, json or html, and as csv or md."""
    from shipctl.combat.record import FightResult
    from shipctl.output.fight_report import whole_log

    if format == "html":
        return "".join(_page(results))
    if isinstance(results, FightResult):
        _check_format(format, "md")
        return "".join(whole_log(_with_events(results), _log_format(format, color)))

    from shipctl.output.data import records
    from shipctl.output.terminal import batch, tournament

    _check_format(format, "csv")
    several = _as_list(results)
    if format == "text":
        as_text = tournament.as_text if _are_tournaments(several) else batch.as_text
        return as_text(several, Paint(color))
    return records.as_json(several) if format == "json" else records.as_csv(several)


def stream_log(
    engagement: Engagement,
    seed: int,
    trial: int,
    write: Callable[[str], object],
    format: str,
    *,
    color: bool,
) -> None:
    """Play a fight, and write what `report` would give for it, event by event."""
    log = _log_format(format, color)
    write(log.opening(engagement, seed, trial))
    result = fight(
        engagement, seed=seed, trial=trial, on_event=lambda *entry: write(log.entry(*entry))
    )
    write(log.closing(result))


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
    write_whole(page, b"".join(piece.encode() for piece in _page(results)))


def save_fight_page(engagement: Engagement, seed: int, trial: int, page: Path) -> None:
    """Play a fight for its page. One that is too long is refused as soon as that is known."""
    from shipctl.output.pages.size import record_for_page

    save_page(record_for_page(engagement, seed, trial), page)


def _page(results: "Reportable") -> Iterable[str]:
    from shipctl.combat.record import FightResult
    from shipctl.output.pages.reports import batch_page, fight_page, tournament_page

    if isinstance(results, FightResult):
        return fight_page(_with_events(results))
    several = _as_list(results)
    return tournament_page(several) if _are_tournaments(several) else batch_page(several)


def _log_format(format: str, color: bool) -> "LogFormat":
    from shipctl.output.data.fight import JsonLog
    from shipctl.output.terminal.fight import MarkdownLog, TextLog

    if format == "text":
        return TextLog(Paint(color))
    return JsonLog() if format == "json" else MarkdownLog()


def _with_events(result: "FightResult") -> "FightResult":
    """A fight whose events were streamed is played again for them."""
    if result.events:
        return result
    return fight(result.engagement, seed=result.seed, trial=result.trial)


def _as_list(results: "Reportable") -> Sequence[Any]:
    return results if isinstance(results, list) else [results]


def _are_tournaments(results: Sequence[Any]) -> bool:
    return any(hasattr(result, "ranking") for result in results)


def _check_format(format: str, own: str) -> None:
    if format not in ("text", "json", own):
        raise Refusal(f"there is no format {format!r} for this: choose text, json, html or {own}")
