"""The templates of pages, which escape all that they are given."""

from collections.abc import Iterable, Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def page_templates() -> Environment:
    return Environment(
        loader=PackageLoader("shipctl.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def embedded(json: Iterable[str]) -> Iterator[Markup]:
    """The pieces of a document for a `<script>`, which it cannot close with no `<` in it."""
    return (Markup(piece.replace("<", "\\u003c")) for piece in json)
