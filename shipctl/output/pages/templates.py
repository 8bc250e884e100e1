"""The templates of pages, which escape all that they are given."""

from collections.abc import Iterable, Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from shipctl.output.directions import MARKED, can_reorder, containing

_contained = containing(MARKED)


def _in_its_own_direction(value: object) -> object:
    """Markup is made of what has been through here already."""
    if isinstance(value, str) and not isinstance(value, Markup) and can_reorder(value):
        return _contained(value)
    return value


def page_templates() -> Environment:
    return Environment(
        loader=PackageLoader("shipctl.templates", ""),
        autoescape=True,
        finalize=_in_its_own_direction,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def embedded(json: Iterable[str]) -> Iterator[Markup]:
    """The pieces of a document for a `<script>`, which it cannot close with no `<` in it."""
    return (Markup(piece.replace("<", "\\u003c")) for piece in json)
