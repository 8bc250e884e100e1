"""Reports as single pages that work offline."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from shipctl.combat.record import FightResult, record_fight
from shipctl.experiments.ranking import TournamentResult
from shipctl.findings import plural
from shipctl.model.engagement import Engagement
from shipctl.output import figures
from shipctl.output.pages import charts
from shipctl.output.terminal import batch as results
from shipctl.output.terminal import fight as log
from shipctl.output.terminal import tournament as standings
from shipctl.rulesets import ruleset
from shipctl.trials.results import BatchResult
from shipctl.version import VERSION


def fight_page(result: FightResult) -> str:
    # With no `<` in it, the JSON cannot close the `<script>` that holds it.
    document = Markup(log.as_json(result).replace("<", "\\u003c"))
    return _page("fight", fight=result, document=document)


def batch_page(batches: Sequence[BatchResult]) -> str:
    return _page("batch", batches=batches)


def tournament_page(tournaments: Sequence[TournamentResult]) -> str:
    return _page("tournament", tournaments=tournaments)


def _replay(engagement: Engagement, seed: int, trial: int) -> FightResult:
    return record_fight(engagement, ruleset(engagement.rules).game, seed, trial)


def _page(name: str, **content: Any) -> str:
    templates = Environment(
        loader=PackageLoader("shipctl.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"charts": charts, "figures": figures, "log": log, "results": results}
    templates.globals |= {"standings": standings, "replay": _replay, "plural": plural}
    page = templates.get_template(f"reports/{name}.html.j2")
    return page.render(version=VERSION, **content)
