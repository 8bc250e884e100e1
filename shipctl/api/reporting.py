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
    from shipctl.search.results import SearchResult
    from shipctl.trials.results import BatchResult

    Results = FightResult | BatchResult | TournamentResult
    Reportable = Results | list[BatchResult] | list[TournamentResult]


def report(
    results: "Reportable | SearchResult",
    format: str = "text",
    *,
    color: bool = False,
    brief: bool = False,
    orders: bool = False,
) -> str:
    """What the command of these results prints: as text, json or html, and some as csv or md.

    `brief` tells a fight in a line or two a turn. `orders` adds its tables of orders to the text
    of a batch, whose other formats always have them.
    """
    from shipctl.combat.record import FightResult
    from shipctl.experiments.ranking import TournamentResult
    from shipctl.output.fight_report import whole_log
    from shipctl.trials.results import BatchResult

    if brief and not isinstance(results, FightResult):
        raise Refusal("only a fight has a brief report")
    if orders and not all(isinstance(result, BatchResult) for result in _as_list(results)):
        raise Refusal("only a batch has tables of orders")
    if not isinstance(results, FightResult | BatchResult | TournamentResult | list):
        from shipctl.api.searching import report_search

        return report_search(results, format, color=color)
    if format == "html":
        return "".join(_page(results, brief))
    if isinstance(results, FightResult):
        _check_format(format, "md")
        return "".join(whole_log(_with_events(results), _log_format(format, color, brief)))

    from shipctl.output.data import records
    from shipctl.output.terminal import batch, tournament

    _check_format(format, "csv")
    several = _as_list(results)
    if format == "text":
        as_text = tournament.as_text if _are_tournaments(several) else batch.as_text
        paint = Paint(color)
        return as_text(several, paint) + (batch.orders_as_text(several, paint) if orders else "")
    return records.as_json(several) if format == "json" else records.as_csv(several)


def stream_log(
    engagement: Engagement,
    seed: int,
    trial: int,
    write: Callable[[str], object],
    format: str,
    *,
    color: bool,
    side: str | None = None,
    secrets: bool = False,
    brief: bool = False,
) -> None:
    """Play a fight, and write what `report` would give for it, event by event."""
    from shipctl.output.audience import audience_for, play_for

    audience, log = audience_for(engagement, side, secrets), _log_format(format, color, brief)
    write(log.opening(engagement, seed, trial, audience))
    result = play_for(audience, engagement, seed, trial, lambda *entry: write(log.entry(*entry)))
    write(log.closing(result))


def page_path(out: AnyPath, fleet: Fleet | None = None) -> Path:
    """Refuses a page that would replace an input, before any fight is played for it."""
    from shipctl.output.overwriting import inputs_of, refuse_to_replace

    path = Path(out)
    refuse_to_replace(path, inputs_of(fleet or ()))
    if path.is_dir():
        raise Refusal(f"{path} is a folder: name the page to write, such as report.html")
    return path


def save_page(results: "Reportable", page: Path, *, brief: bool = False) -> None:
    """Write the one offline page that `--html` does, to a path that `page_path` has passed."""
    write_whole(page, b"".join(piece.encode() for piece in _page(results, brief)))


def save_fight_page(
    engagement: Engagement,
    seed: int,
    trial: int,
    page: Path,
    *,
    side: str | None = None,
    secrets: bool = False,
    brief: bool = False,
) -> None:
    """Play a fight for its page. One that is too long is refused as soon as that is known."""
    from shipctl.output.audience import audience_for
    from shipctl.output.pages.size import record_for_page

    audience = audience_for(engagement, side, secrets)
    save_page(record_for_page(engagement, seed, trial, audience), page, brief=brief)


def _page(results: "Reportable", brief: bool) -> Iterable[str]:
    from shipctl.combat.record import FightResult
    from shipctl.output.pages.reports import batch_page, fight_page, tournament_page

    if isinstance(results, FightResult):
        return fight_page(_with_events(results), brief)
    several = _as_list(results)
    return tournament_page(several) if _are_tournaments(several) else batch_page(several)


def _log_format(format: str, color: bool, brief: bool = False) -> "LogFormat":
    from shipctl.output.brief_log import BriefLog
    from shipctl.output.data.fight import JsonLog
    from shipctl.output.terminal.fight import MarkdownLog, TextLog

    if brief:
        return BriefLog(_log_format(format, color))
    if format == "text":
        return TextLog(Paint(color))
    return JsonLog() if format == "json" else MarkdownLog()


def _with_events(result: "FightResult") -> "FightResult":
    """A fight whose events were streamed is played again for them."""
    if result.events:
        return result
    side, secrets = result.audience
    return fight(
        result.engagement, seed=result.seed, trial=result.trial, side=side, secrets=secrets
    )


def _as_list(results: "Reportable | SearchResult") -> Sequence[Any]:
    return results if isinstance(results, list) else [results]


def _are_tournaments(results: Sequence[Any]) -> bool:
    return any(hasattr(result, "ranking") for result in results)


def _check_format(format: str, own: str) -> None:
    if format not in ("text", "json", own):
        raise Refusal(f"there is no format {format!r} for this: choose text, json, html or {own}")
