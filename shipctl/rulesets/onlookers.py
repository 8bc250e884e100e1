"""One side's view of a fight, and its brief log, by the rules of the engagement's game."""

from importlib import import_module
from types import ModuleType

from shipctl.combat.brief import Briefing
from shipctl.combat.views import SideView
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset


def side_view(engagement: Engagement, *sides: str) -> SideView:
    """A filter for the events of one fight. Refuses a name that is no side's."""
    return SideView(engagement, sides, _telling(engagement, "onlooker").SIGHT)


def briefing(engagement: Engagement) -> Briefing:
    return Briefing(engagement, _telling(engagement, "brief").note)


def _telling(engagement: Engagement, module: str) -> ModuleType:
    return import_module(f"{ruleset(engagement.rules).package}.telling.{module}")
