"""Playing jobs: compiled and on every core, if that is the quicker way."""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.trials.compiling import compiled_rules
from shipctl.trials.jobs import Job, Played, SampleSize
from shipctl.trials.parallelism import Parallelism
from shipctl.trials.series import MOST_TRIALS
from shipctl.trials.stretches import Assignment, Completed, JobProgress

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# On Windows, a wait without a timeout does not notice Ctrl-C.
_WAIT_SECONDS = 0.1


class Options(NamedTuple):
    sample_size: SampleSize
    # None means every core.
    jobs: int | None = None
    # None means whichever is quicker. The results are the same.
    compiled: bool | None = None
    # Told how many more fights have been played.
    on_progress: Callable[[int], None] = lambda fights: None
    # Told how many fights there will be in all, and again if `precision` changes that.
    on_plan: Callable[[int], None] = lambda fights: None
    on_notice: Callable[[str], None] = lambda text: None


class Run(NamedTuple):
    # By job; None for one that Ctrl-C left with nothing.
    played: list[Played | None]
    interrupted: bool


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def play_jobs(jobs: Sequence[Job], options: Options) -> Run:
    """However it ends, no thread or process of its own is left running."""
    by_game: dict[str, list[Engagement]] = {}
    for job in jobs:
        by_game.setdefault(job.rules, []).extend(job.engagements)
    schedule = _Schedule(jobs, options)
    try:
        rules = {game: _rules_for(engagements, options) for game, engagements in by_game.items()}
        options.on_plan(schedule.planned_fights)
        for game, compiled in rules.items():
            schedule.begin(game, compiled)
            if compiled:
                _Workers(schedule, min(options.jobs or cores(), cores())).run()
            else:
                # Uncompiled rules hold the interpreter's lock, so threads would gain nothing, and
                # in this thread Ctrl-C stops a fight at once.
                while work := schedule.assign(threads=1):
                    schedule.record(work, work.progress.play(work.assignment))
    except KeyboardInterrupt:
        return Run(schedule.played, interrupted=True)
    return Run(schedule.played, interrupted=False)


def _rules_for(engagements: list[Engagement], options: Options) -> "CompiledRules | None":
    if options.compiled is False:
        return None
    trials, required = options.sample_size.expected, bool(options.compiled)
    return compiled_rules(engagements, trials, required, options.on_notice)


class _Work(NamedTuple):
    job_number: int
    progress: JobProgress
    assignment: Assignment


class _Schedule:
    """Gives out work from the oldest job that has any, so only a few are in memory at a time."""

    def __init__(self, jobs: Sequence[Job], options: Options) -> None:
        self.played: list[Played | None] = [None] * len(jobs)
        engagements = sum(len(job.engagements) for job in jobs)
        self.planned_fights = options.sample_size.expected * engagements
        self.parallelism = Parallelism()
        self._jobs, self._options = jobs, options
        self._rules: CompiledRules | None = None
        self._waiting: deque[int] = deque()
        self._started: dict[int, JobProgress] = {}

    def begin(self, game: str, rules: "CompiledRules | None") -> None:
        """Line up the jobs of one game."""
        self._rules = rules
        self._waiting.extend(number for number, job in enumerate(self._jobs) if job.rules == game)

    @property
    def finished(self) -> bool:
        return not (self._started or self._waiting)

    def assign(self, threads: int) -> _Work | None:
        """None if it is finished, or what has been assigned must come in first."""
        while True:
            for number, progress in self._started.items():
                if assignment := progress.assign(1 if self._waiting else threads):
                    return _Work(number, progress, assignment)
            if not self._waiting:
                return None
            number = self._waiting.popleft()
            job = self._jobs[number]
            self._started[number] = JobProgress(job, self._options.sample_size, self._rules)

    def record(self, work: _Work, completed: Completed) -> None:
        progress, trials = work.progress, len(work.assignment.stretch.trials)
        expected_before = progress.expected_trials
        progress.record(completed)
        self.played[work.job_number] = progress.played
        if progress.finished:
            del self._started[work.job_number]

        fighting = completed.result.seconds / trials * min(progress.expected_trials, MOST_TRIALS)
        self.parallelism.observe(completed.setup_seconds, fighting)

        if more := progress.expected_trials - expected_before:
            self.planned_fights += more * len(progress.job.engagements)
            self._options.on_plan(self.planned_fights)
        self._options.on_progress(trials)


class _Workers:
    """Threads that play a schedule. While more would gain nothing, only one of them works."""

    def __init__(self, schedule: _Schedule, count: int) -> None:
        self._schedule, self._count = schedule, count
        # Its lock guards the schedule and `_busy`.
        self._changed = threading.Condition()
        self._busy = 0
        self._ended = threading.Event()
        self._failure: BaseException | None = None

    def run(self) -> None:
        """This thread only waits, since compiled code would keep it from noticing Ctrl-C."""
        threads = [threading.Thread(target=self._work, daemon=True) for _ in range(self._count)]
        try:
            for thread in threads:
                thread.start()
            while not self._ended.wait(_WAIT_SECONDS):
                pass
        finally:
            self._stop()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
        if self._failure:
            raise self._failure

    def _stop(self) -> None:
        """Compiled code cannot be cut off, so this waits for it, even through another Ctrl-C."""
        while True:
            with suppress(KeyboardInterrupt), self._changed:
                self._ended.set()
                self._changed.notify_all()
                if self._changed.wait_for(lambda: not self._busy, _WAIT_SECONDS):
                    return

    def _work(self) -> None:
        try:
            while work := self._take():
                self._play(work)
        except BaseException as failure:
            self._failure = failure
        with self._changed:
            self._ended.set()
            self._changed.notify_all()

    def _take(self) -> _Work | None:
        schedule = self._schedule
        with self._changed:
            while not (schedule.finished or self._ended.is_set()):
                parallel = schedule.parallelism.gains
                may_work = parallel or not self._busy
                if may_work and (work := schedule.assign(self._count if parallel else 1)):
                    self._busy += 1
                    return work
                self._changed.wait()
        return None

    def _play(self, work: _Work) -> None:
        try:
            completed = work.progress.play(work.assignment)
            with self._changed:
                self._schedule.record(work, completed)
                if self._schedule.parallelism.gains:
                    self._changed.notify_all()
        finally:
            with self._changed:
                self._busy -= 1
