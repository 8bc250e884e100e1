"""The templates of pages, which escape all that they are given."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def page_templates() -> Environment:
    return Environment(
        loader=PackageLoader("shipctl.templates", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
