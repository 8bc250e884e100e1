"""The rule systems, each a package that is loaded only when a file names it."""

from functools import cache
from importlib import import_module
from typing import Any

from shipctl.rulesets.ruleset import Ruleset

NAMES = ("nights_dawn",)


@cache
def ruleset(name: str) -> Ruleset[Any, Any]:
    found: Ruleset[Any, Any] = import_module(f"{__name__}.{name}").RULESET
    return found
