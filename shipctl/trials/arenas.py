"""An engagement set up to play any stretch of its trials, compiled or not."""

import threading
from array import array
from time import thread_time
from typing import TYPE_CHECKING, NamedTuple

from shipctl.combat.copying import copy_of
from shipctl.combat.fight import AnyFight
from shipctl.combat.setup import set_up
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.trials.native.memory import Image
from shipctl.trials.series import Series, new_series, play_trials
from shipctl.trials.totals import Totals, totals_of

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules


class StretchResult(NamedTuple):
    """What one stretch of trials came to."""

    totals: Totals
    # The trials that the marked side won, a bit for each.
    wins_by_trial: int
    # Processor time spent fighting, and not in setting up or adding up.
    seconds: float
    turns_foreseen: int


class Arena:
    """Any number of threads may play in it at once."""

    def __init__(
        self,
        engagement: Engagement,
        rules: "CompiledRules | None",
        marked: int | None = None,
        position: AnyFight | None = None,
    ) -> None:
        """Trials start from `position` if there is one, which is left as it is."""
        self._engagement, self._marked, self._position = engagement, marked, position
        self._rules = rules
        self._lock = threading.Lock()
        self._laid_out: tuple[Series, Image] | None = None

    def _new_series(self) -> Series:
        engagement, position = self._engagement, self._position
        game = ruleset(engagement.rules).game
        fight = set_up(engagement, game) if position is None else copy_of(position)
        return new_series(engagement, fight, self._marked)

    def _plain_series(self) -> Series:
        """Its fight is a copy, so that what tactics remember lasts as it does when compiled."""
        with self._lock:
            if self._position is None:
                self._position = self._new_series().fight
        return self._new_series()

    def play(self, seed: int, trials: range) -> StretchResult:
        if self._rules is None:
            series = self._plain_series()
            started = thread_time()
            play_trials(series, seed, trials.start, len(trials))
            return _result_of(series, thread_time() - started)

        with self._lock:
            if self._laid_out is None:
                series = self._new_series()
                self._laid_out = series, Image(series)
        series, image = self._laid_out
        words, address = image.copy()
        started = thread_time()
        self._rules.play_trials(address, seed, trials.start, len(trials))
        seconds = thread_time() - started
        with self._lock:
            image.read_back(words)
            return _result_of(series, seconds)


def _result_of(series: Series, seconds: float) -> StretchResult:
    marks = b"".join(array("q", side.marks) for side in series.sides)
    foreseen = sum(ship.tally.turns_foreseen for ship in series.fight.ships)
    return StretchResult(totals_of(series), int.from_bytes(marks), seconds, foreseen)
