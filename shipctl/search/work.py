"""The work that a search has done. It is counted and never timed, so that a search repeats.

The unit is about a microsecond of the machine that the rates were measured on.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean

from shipctl import rulesets
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.tactics import stock_tactics
from shipctl.model.engagement import Engagement, Placed
from shipctl.search.hints import hints_for
from shipctl.trials.totals import Totals

# The whole of a search at an effort of 1.
_STANDARD = 10_000_000
# What each step takes.
_ASSESSING, _ASSESSING_A_LINE = 70, 8
_ARRANGING = 100
_SETTING_UP, _SETTING_UP_A_SHIP, _SETTING_UP_A_LINE = 220, 35, 7
_ADDING_UP, _ADDING_UP_A_SHIP = 100, 15
_PROPOSING = 150
_DRAFTING, _DRAFTING_A_KEY = 15, 2.3
_LEARNING, _LEARNING_A_PAIR = 40, 0.0006
_COMPARING, _COMPARING_A_VALUE = 35, 0.001
_A_FIGHT = 0.1
_A_TURN_FORESEEN = 0.27
# Choosing among unlike enemies makes a turn take this many times as long.
_AMONG_UNLIKE = 1.6
# With this many ships, choosing targets doubles the time of each one's turn.
_CROWD = 40
# The progress is told no more often than this.
_BETWEEN_REPORTS = 50_000
# A new plan restarts a progress bar's estimate of the time left, so small changes are not told.
_PLAN_DRIFT = 0.15


def _choices(ship: Placed) -> int:
    """The most crew who can take one of its lines, times the most weapons that one stands for."""
    crew = max((len(line.plan.crew or ()) for line in ship.lines), default=0)
    return crew * max(Counter(line.instruction for line in ship.lines).values(), default=0)


def _slowness_of_sides(engagement: Engagement) -> float:
    sorts = {(ship.side, ship.vessel.name) for ship in engagement.ships}
    return _AMONG_UNLIKE if len(sorts) > 2 else 1


def cost_of_forecasts(turns: int) -> float:
    return _A_TURN_FORESEEN * turns


class Work:
    def __init__(
        self,
        rules: str,
        effort: float,
        on_plan: Callable[[int], None],
        on_progress: Callable[[int], None],
    ) -> None:
        self.budget = effort * _STANDARD
        self.done = 0.0
        self.fights = 0
        self._hints = hints_for(rules)
        self._a_turn = self._hints.microseconds_a_turn
        ruleset = rulesets.ruleset(rules)
        # A ship's totals have a count for each of its lines and each reason to pass one over.
        self._stock_counts = len(stock_tactics(ruleset).instructions) * len(ruleset.game.obstacles)
        self._on_plan, self._on_progress = on_plan, on_progress
        self._reported_at, self._reported_fights, self._planned = 0.0, 0, 0
        self._earlier_fights = 0

    def allow_for(self, engagements: Iterable[Engagement]) -> None:
        """A ship with many crew and weapons is slower to choose what to do."""
        usual = self._hints.usual_choices
        slowness: list[float] = []
        for engagement in engagements:
            sides = _slowness_of_sides(engagement)
            slowness += (max(1, _choices(ship) / usual) ** 2 * sides for ship in engagement.ships)
        self._a_turn = self._hints.microseconds_a_turn * fmean(slowness or [1])

    def begin(self, budget: float) -> None:
        """What has been done so far does not count against this budget."""
        self.budget, self.done, self._reported_at = budget, 0.0, 0.0
        self._earlier_fights = self.fights

    @property
    def share(self) -> float:
        """How much of the budget is spent."""
        return self.done / self.budget

    def left(self, until: float) -> float:
        """How much may yet be done before this share of the budget is spent."""
        return until * self.budget - self.done

    def proposed(self) -> None:
        self.done += _PROPOSING

    def drafted(self, keys: int) -> None:
        self.done += _DRAFTING + _DRAFTING_A_KEY * keys

    def learned(self, known: int) -> None:
        self.done += _LEARNING + _LEARNING_A_PAIR * known**2

    def compared(self, values: int) -> None:
        self.done += _COMPARING + _COMPARING_A_VALUE * values

    def assessed(self, vessel: AnyVessel) -> None:
        usual = _ASSESSING + _ASSESSING_A_LINE * len(vessel.ledger)
        self.done += usual * self._hints.slowness_to_prepare

    def arranged(self) -> None:
        self.done += _ARRANGING

    def set_up(self, engagement: Engagement) -> None:
        ships = engagement.ships
        lines = sum(len(ship.lines) for ship in ships)
        usual = _SETTING_UP + _SETTING_UP_A_SHIP * len(ships) + _SETTING_UP_A_LINE * lines
        self.done += usual * self._hints.slowness_to_prepare

    def foresaw(self, turns: int) -> None:
        self.done += cost_of_forecasts(turns)

    def cost_of(self, totals: Totals) -> float:
        """Of the fights alone."""
        turns = sum(turn * fights for turn, fights in enumerate(totals.lengths))
        ships = len(totals.ships)
        # Tactics that are much shorter than the stock ones take half as long.
        lengths = (len(ship.lines) / self._stock_counts for ship in totals.ships)
        weight = sum(min(1, 0.4 + length) for length in lengths) * (1 + ships / _CROWD)
        return totals.trials * _A_FIGHT + turns * weight * self._a_turn

    def fought(self, totals: Totals) -> None:
        self.done += self.cost_of(totals) + _ADDING_UP + _ADDING_UP_A_SHIP * len(totals.ships)
        self.fights += totals.trials
        if self.done - self._reported_at > _BETWEEN_REPORTS:
            # As many fights are planned as make their share done the share of the work.
            earlier = self._earlier_fights
            planned = earlier + round((self.fights - earlier) / min(1, self.share))
            if self.fights > self._planned or abs(planned / self._planned - 1) > _PLAN_DRIFT:
                self._planned = planned
                self._on_plan(planned)
            self._on_progress(self.fights - self._reported_fights)
            self._reported_at, self._reported_fights = self.done, self.fights
