"""Reports as single pages that work offline."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from shipctl.combat.play import FightResult
from shipctl.output import log


def _embedded(document: str) -> Markup:
    """JSON that cannot close the `<script>` that holds it."""
    return Markup(document.replace("<", "\\u003c"))


def fight_page(result: FightResult) -> str:
    templates = Environment(
        loader=PackageLoader("shipctl.templates", ""), autoescape=True, undefined=StrictUndefined
    )
    return templates.get_template("reports/fight.html.j2").render(
        fight=result, log=log, document=_embedded(log.as_json(result))
    )
