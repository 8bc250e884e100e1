"""One job's trials: cutting them into stretches, adding those up, and knowing when to stop."""

from collections import deque
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.trials.arenas import Arena, StretchResult
from shipctl.trials.series import MOST_TRIALS
from shipctl.trials.totals import Totals, add, widest_margin

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# Long enough that taking a stretch costs nothing, short enough that Ctrl-C is answered at once.
STRETCH_SECONDS = 0.05
# The first stretch finds the pace, and is too short to take long however slow that is.
_PROBE_SHIP_TURNS = 1_000
# With a precision to reach, how many trials are played before it is first looked at.
_FIRST_LOOK = 100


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

    @property
    def size(self) -> int:
        """The most turns that ships can take in one trial of it."""
        return sum(len(each.ships) * each.scene.turns for each in self.engagements)


class Played(NamedTuple):
    """A job's first so many trials."""

    # By engagement.
    totals: tuple[Totals, ...]
    # How many trials the side won in just one of an engagement and its baseline.
    disagreements: tuple[int, ...]
    # Whether Ctrl-C cut it short.
    partial: bool = True


class Quota(NamedTuple):
    """How long a job goes on: for `trials`, or until its rates are as precise as asked."""

    trials: int
    precision: float | None = None

    @property
    def first(self) -> int:
        return min(self.trials, _FIRST_LOOK) if self.precision else self.trials

    @property
    def most(self) -> int:
        """About what a fight with even odds takes."""
        return min(self.trials, ceil(self.precision**-2)) if self.precision else self.trials

    def outlook(self, totals: tuple[Totals, ...]) -> int:
        """How many trials in all now seem to be needed."""
        done = totals[0].trials
        if self.precision is None:
            return self.trials
        widest = widest_margin(totals)
        if widest <= self.precision:
            return done
        needed = ceil(done * max(1.01, (widest / self.precision) ** 2))
        grain: int = 10 ** max(0, len(str(needed)) - 3)
        return min(self.trials, ceil(needed / grain) * grain)


class Stretch(NamedTuple):
    trials: range
    # By engagement, as they come in.
    hauls: dict[int, StretchResult]


class Underway:
    """A job being played. Whoever calls it holds the scheduler's lock.

    Stretches are added up in order and only when whole, so what it has is always the first so many
    trials of every engagement. Precision is looked at only at counts that follow from those totals,
    and so the size of the stretches, which follows from the clock, never shows in a result.
    """

    def __init__(
        self, job: Job, quota: Quota, rules: "CompiledRules | None", likely_pace: float | None
    ) -> None:
        """`likely_pace` is that of a job like it, and spares it a probe."""
        self.job, self.quota = job, quota
        self.arenas = [Arena(engagement, rules, job.side) for engagement in job.engagements]
        self.played: Played | None = None
        self.outlook = quota.most
        self._seconds = 0.0
        self._leg = range(quota.first)
        self._cut = 0
        self._stretches: deque[Stretch] = deque()
        self._untaken: deque[tuple[Stretch, int]] = deque()
        self._probe = ceil(_PROBE_SHIP_TURNS / job.size) if rules else 1
        if likely_pace and job.size < _PROBE_SHIP_TURNS:
            self._probe = ceil(STRETCH_SECONDS / likely_pace)
        # In seconds a trial, by engagement.
        self._paces: dict[int, float] = {}

    @property
    def finished(self) -> bool:
        return self.played is not None and not self.played.partial

    @property
    def pace(self) -> float:
        """Seconds a trial, once it is finished."""
        return self._seconds / self._cut

    def take(self, sharers: int) -> tuple[Stretch, int] | None:
        """A stretch and the engagement to play it in, unless what is out must come in first."""
        if not self._untaken and self._cut < self._leg.stop and (self._paces or not self._cut):
            size = min(
                self._fitting(),
                ceil(len(self._leg) / sharers),
                self._leg.stop - self._cut,
                MOST_TRIALS,
            )
            stretch = Stretch(range(self._cut, self._cut + size), {})
            self._cut += size
            self._stretches.append(stretch)
            self._untaken.extend((stretch, member) for member in range(len(self.arenas)))
        return self._untaken.popleft() if self._untaken else None

    def _fitting(self) -> int:
        if not self._paces:
            return self._probe
        # With many variants the stretches start short, so that Ctrl-C never loses most of the work.
        variants = len(self.arenas)
        seconds = STRETCH_SECONDS / min(16, variants) + self._seconds / variants
        fitting = int(min(seconds, STRETCH_SECONDS) / max(*self._paces.values(), 1e-9))
        return max(1, min(fitting, 1000 * self._cut))

    def give(self, stretch: Stretch, member: int, haul: StretchResult) -> None:
        stretch.hauls[member] = haul
        self._seconds += haul.seconds
        self._paces[member] = haul.seconds / len(stretch.trials)
        while self._stretches and len(self._stretches[0].hauls) == len(self.arenas):
            self._add(self._stretches.popleft())

    def _add(self, stretch: Stretch) -> None:
        hauls = [stretch.hauls[member] for member in range(len(self.arenas))]
        totals = tuple(haul.totals for haul in hauls)
        disagreements = tuple(
            (hauls[member].wins_by_trial ^ hauls[baseline].wins_by_trial).bit_count()
            for member, baseline in enumerate(self.job.baselines)
        )
        if self.played:
            totals, disagreements = add(self.played[:2], (totals, disagreements))
        done = stretch.trials.stop
        if done == self._leg.stop:
            self.outlook = self.quota.outlook(totals)
            # A rate found from few trials is not trusted to say how many more are needed.
            self._leg = range(done, min(self.outlook, 10 * done))
        self.played = Played(totals, disagreements, partial=bool(self._leg))
