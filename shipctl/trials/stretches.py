"""One job's trials: cutting them into stretches, adding those up, and knowing when to stop."""

from collections import deque
from math import ceil
from time import thread_time
from typing import TYPE_CHECKING, NamedTuple

from shipctl.trials.arenas import Arena, StretchResult
from shipctl.trials.jobs import Job, Played, SampleSize
from shipctl.trials.series import MOST_TRIALS
from shipctl.trials.totals import add

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# Long enough that taking a stretch costs nothing, short enough that Ctrl-C is answered at once.
STRETCH_SECONDS = 0.05
# Where setting up is slow, a stretch lasts this many times as long as that, up to a limit.
_FIGHTING_PER_SETUP = 20
_LONGEST_STRETCH_SECONDS = 0.5
# Nothing has been timed before the first stretch, so it is sized by the turns that ships may take.
_FIRST_STRETCH_SHIP_TURNS = 20_000
# A few trials tell little about the speed of many, so a stretch is at most this multiple of them.
_MOST_GROWTH = 32
# A job with more engagements sets each up anew for every stretch, so that memory stays small.
_MOST_ARENAS_KEPT = 4


class Stretch(NamedTuple):
    """Trials that every engagement of a job plays."""

    trials: range
    # By engagement, as they come in.
    results: dict[int, StretchResult]


class Assignment(NamedTuple):
    """One stretch of one engagement, which one thread plays."""

    stretch: Stretch
    engagement: int


class Completed(NamedTuple):
    assignment: Assignment
    result: StretchResult
    # Processor time spent on all but fighting.
    setup_seconds: float


class JobProgress:
    """A job being played. Only `play` may be called by several threads at once.

    Stretches are added up in order and only when whole, so what it has is always the first so many
    trials of every engagement. Precision is looked at only at counts that follow from those totals,
    and so the size of the stretches, which follows from the clock, never shows in a result.
    """

    def __init__(self, job: Job, sample_size: SampleSize, rules: "CompiledRules | None") -> None:
        self.job = job
        self.played: Played | None = None
        self.expected_trials = sample_size.expected
        self._sample_size, self._rules = sample_size, rules
        self._arenas: dict[int, Arena] = {}
        # The trials to play before it is next asked whether more are needed.
        self._until_check = range(sample_size.first)
        self._next_trial = 0
        self._stretches: deque[Stretch] = deque()
        self._unassigned: deque[Assignment] = deque()
        # Processor time, which other programs do not lengthen. The first is by engagement.
        self._fighting_seconds = [0.0] * len(job.engagements)
        self._setup_seconds = 0.0
        self._assignments_done = 0

    @property
    def finished(self) -> bool:
        return self.played is not None and not self.played.partial

    def assign(self, threads: int) -> Assignment | None:
        """None if what has been assigned must come in first. `threads` will share what is left."""
        left = self._until_check.stop - self._next_trial
        if not self._unassigned and left and (self.played or not self._next_trial):
            count = len(self.job.engagements)
            share = ceil(len(self._until_check) / ceil(threads / count))
            size = min(self._stretch_size(), share, left, MOST_TRIALS)
            stretch = Stretch(range(self._next_trial, self._next_trial + size), {})
            self._next_trial += size
            self._stretches.append(stretch)
            self._unassigned.extend(Assignment(stretch, number) for number in range(count))
        return self._unassigned.popleft() if self._unassigned else None

    def _stretch_size(self) -> int:
        if self.played is None:
            ship_turns = max(len(each.ships) * each.scene.turns for each in self.job.engagements)
            return ceil(_FIRST_STRETCH_SHIP_TURNS / ship_turns) if self._rules else 1
        timed = self.played.totals[0].trials
        # A coarse clock, as on Windows, may have measured nothing.
        slowest = max(*self._fighting_seconds, 1e-9) / timed
        mean = max(sum(self._fighting_seconds), 1e-9) / timed / len(self._fighting_seconds)
        worth_setting_up = _FIGHTING_PER_SETUP * self._setup_seconds / self._assignments_done / mean
        size = max(STRETCH_SECONDS / slowest, worth_setting_up)
        return ceil(min(size, _LONGEST_STRETCH_SECONDS / slowest, _MOST_GROWTH * timed))

    def play(self, assignment: Assignment) -> Completed:
        started, number = thread_time(), assignment.engagement
        arena = self._arenas.get(number)
        if arena is None:
            arena = Arena(self.job.engagements[number], self._rules, self.job.side)
            if len(self.job.engagements) <= _MOST_ARENAS_KEPT:
                self._arenas[number] = arena
        result = arena.play(self.job.seed, assignment.stretch.trials)
        return Completed(assignment, result, thread_time() - started - result.seconds)

    def record(self, completed: Completed) -> None:
        stretch, number = completed.assignment
        stretch.results[number] = completed.result
        self._setup_seconds += completed.setup_seconds
        self._assignments_done += 1
        while self._stretches and len(self._stretches[0].results) == len(self.job.engagements):
            self._add(self._stretches.popleft())

    def _add(self, stretch: Stretch) -> None:
        results = [stretch.results[number] for number in range(len(self.job.engagements))]
        for number, result in enumerate(results):
            self._fighting_seconds[number] += result.seconds
        totals = tuple(result.totals for result in results)
        disagreements = tuple(
            (results[number].wins_by_trial ^ results[baseline].wins_by_trial).bit_count()
            for number, baseline in enumerate(self.job.baselines)
        )
        if self.played:
            totals = add(self.played.totals, totals)
            disagreements = add(self.played.disagreements, disagreements)
        done = stretch.trials.stop
        if done == self._until_check.stop:
            self.expected_trials = self._sample_size.needed(totals)
            # A rate found from few trials is not trusted to say how many more are needed.
            self._until_check = range(done, min(self.expected_trials, 10 * done))
        self.played = Played(totals, disagreements, partial=bool(self._until_check))
