"""Searching for the best ship, and for the smallest change that balances an engagement."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypedDict, Unpack, cast

from shipctl.api.playing import Interrupted, Playing, options_for
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.output.text import Paint

if TYPE_CHECKING:
    from shipctl.search.options import SearchOptions
    from shipctl.search.results import SearchResult

_LEAST_EFFORT, _MOST_EFFORT = 0.001, 1000


class Searching(TypedDict, total=False):
    """As `Playing`. None of these changes a result."""

    jobs: int | None
    compiled: bool | None
    on_progress: Callable[[int], None]
    on_plan: Callable[[int], None]
    on_notice: Callable[[str], None]


def improve(
    fleet: Fleet,
    ship: str,
    *,
    engagement: str | Sequence[str] = (),
    vary: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    only: str | None = None,
    maximize: str | None = None,
    effort: float = 1,
    seed: int = 0,
    **searching: Unpack[Searching],
) -> "SearchResult":
    """The legal design and tactics that do best. No file is changed."""
    from shipctl.search import improve_space, improving

    if only not in (None, "design", "tactics"):
        raise Refusal(f"--only takes `design` or `tactics`, not `{only}`")
    if vary and (keep or only == "tactics"):
        raise Refusal("with --vary nothing else changes, so leave out --keep and --only")
    request = improve_space.Request(
        _listed(engagement), _listed(vary), _listed(keep), only, maximize
    )
    options = _options(seed, effort, searching)
    return _whole(improving.improve(fleet, fleet.ship(ship), request, options))


def tune(
    fleet: Fleet,
    engagement: str | None = None,
    *,
    side: str | None = None,
    vary: str | Sequence[str] = (),
    until: str | None = None,
    effort: float = 1,
    seed: int = 0,
    **searching: Unpack[Searching],
) -> "SearchResult":
    """The smallest change that lets every `expect`, and `until`, hold. No file is changed."""
    from shipctl.search import tuning

    options = _options(seed, effort, searching)
    return _whole(
        tuning.tune(fleet, fleet.engagement(engagement), side, _listed(vary), until, options)
    )


def report_search(
    result: "SearchResult", format: str = "text", *, color: bool = False, secrets: bool = False
) -> str:
    """What `improve` or `tune` prints, as text, json or html."""
    if format == "html":
        from shipctl.output.pages.search import search_page

        return "".join(search_page(result, secrets))
    from shipctl.output.data.search import as_json
    from shipctl.output.terminal.search import as_text

    if format not in ("text", "json"):
        raise Refusal(f"there is no format {format!r} for this: choose text, json or html")
    return as_json(result, secrets) if format == "json" else as_text(result, Paint(color), secrets)


def _options(seed: int, effort: float, searching: Searching) -> "SearchOptions":
    from shipctl.search.options import SearchOptions

    if not _LEAST_EFFORT <= effort <= _MOST_EFFORT:
        raise Refusal(f"the effort must be from {_LEAST_EFFORT} to {_MOST_EFFORT:,}")
    return SearchOptions(seed, float(effort), options_for(None, seed, cast(Playing, searching)))


def _whole(result: "SearchResult") -> "SearchResult":
    if result.partial:
        raise Interrupted([result])
    return result


def _listed(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
