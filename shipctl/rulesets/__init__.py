"""The rule systems, each a package that is loaded only when a file names it."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from shipctl.rulesets.ruleset import Ruleset

NAMES = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


@cache
def ruleset(name: str) -> Ruleset[Any, Any]:
    found: Ruleset[Any, Any] = import_module(f"{__name__}.{name}").RULESET
    return found
