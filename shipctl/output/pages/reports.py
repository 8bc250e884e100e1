"""Reports as single pages that work offline. Each comes in pieces, to be joined or encoded."""

from collections.abc import Iterator, Sequence
from typing import Any

from shipctl.combat.record import FightResult
from shipctl.experiments.ranking import TournamentResult
from shipctl.language.words import plural
from shipctl.model.engagement import Engagement
from shipctl.output import (
    batch_answer,
    batch_report,
    fight_report,
    tournament_report,
    variants_report,
)
from shipctl.output.brief_log import abridged
from shipctl.output.figures import percent
from shipctl.output.pages import charts
from shipctl.output.pages.columns import page_columns
from shipctl.output.pages.size import PageLog, TooLongForPage, record_for_page
from shipctl.output.pages.templates import embedded, page_templates
from shipctl.trials.results import BatchResult
from shipctl.version import VERSION


def fight_page(result: FightResult, brief: bool = False) -> Iterator[str]:
    """`brief` shortens the log that is shown, and leaves the map and the chart whole."""
    document = embedded(fight_report.whole_log(result, PageLog()))
    told = abridged(result) if brief else result
    return report_page("fight", fight=result, told=told, brief=brief, document=document)


def batch_page(batches: Sequence[BatchResult]) -> Iterator[str]:
    return report_page(
        "batch", batches=batches, batch_answer=batch_answer, variants_report=variants_report
    )


def tournament_page(tournaments: Sequence[TournamentResult]) -> Iterator[str]:
    return report_page("tournament", tournaments=tournaments, tournament_report=tournament_report)


def _replay(engagement: Engagement, seed: int, trial: int) -> FightResult | None:
    """None if the fight is too long for a page."""
    try:
        return record_for_page(engagement, seed, trial)
    except TooLongForPage:
        return None


def report_page(name: str, **content: Any) -> Iterator[str]:
    templates = page_templates()
    templates.globals |= {
        "batch_report": batch_report,
        "charts": charts,
        "fight_report": fight_report,
        "page_columns": page_columns,
        "percent": percent,
        "plural": plural,
        "replay": _replay,
    }
    return templates.get_template(f"reports/{name}.html.j2").generate(version=VERSION, **content)
