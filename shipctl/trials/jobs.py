"""What is to be played, for how many trials, and what came of it."""

from math import ceil
from typing import NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.trials.totals import Totals, widest_margin

# With a precision to reach, how many trials are played before it is first looked at.
_FIRST_PRECISION_CHECK = 100


class Job(NamedTuple):
    """Engagements of one game that play the same trials with the same dice."""

    engagements: tuple[Engagement, ...]
    seed: int
    # To compare variants: whose wins, and for each engagement which other it is set against.
    side: int | None = None
    baselines: tuple[int, ...] = ()

    @property
    def rules(self) -> str:
        return self.engagements[0].rules


class Played(NamedTuple):
    """A job's first so many trials."""

    # By engagement.
    totals: tuple[Totals, ...]
    # How many trials the side won in just one of an engagement and its baseline.
    disagreements: tuple[int, ...]
    # Whether Ctrl-C cut it short.
    partial: bool = True


class SampleSize(NamedTuple):
    """How long a job goes on: for `trials`, or until its rates are as precise as asked."""

    trials: int
    precision: float | None = None

    @property
    def first(self) -> int:
        """How many are played before asking whether more are needed."""
        return min(self.trials, _FIRST_PRECISION_CHECK) if self.precision else self.trials

    @property
    def expected(self) -> int:
        """About what a fight with even odds takes."""
        return min(self.trials, ceil(self.precision**-2)) if self.precision else self.trials

    def needed(self, totals: tuple[Totals, ...]) -> int:
        """How many trials in all now seem to be needed."""
        done = totals[0].trials
        if self.precision is None:
            return self.trials
        widest = widest_margin(totals)
        if widest <= self.precision:
            return done
        enough = ceil(done * max(1.01, (widest / self.precision) ** 2))
        # Rounded up to three figures.
        step: int = 10 ** max(0, len(str(enough)) - 3)
        return min(self.trials, ceil(enough / step) * step)
