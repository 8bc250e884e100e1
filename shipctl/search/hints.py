"""Finding what a game tells a search of itself."""

from importlib import import_module

from shipctl import rulesets
from shipctl.model.search_hints import SearchHints


def hints_for(rules: str) -> SearchHints:
    hints: SearchHints = import_module(f"{rulesets.ruleset(rules).package}.design.search").HINTS
    return hints
