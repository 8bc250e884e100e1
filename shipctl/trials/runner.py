"""Playing jobs: compiled and on every core, if that is the quicker way."""

import os
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.trials.arenas import Arena
from shipctl.trials.jobs import Job, Played, Quota, Stretch, Underway

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# A game whose jobs would take longer than this uncompiled is worth compiling.
WORTH_COMPILING_SECONDS = 3.0
# After Ctrl-C, how long a stretch that is being played has in which to come in.
_GRACE_SECONDS = 0.25


class Options(NamedTuple):
    quota: Quota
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
    by_game: dict[str, list[Engagement]] = {}
    for job in jobs:
        by_game.setdefault(job.rules, []).extend(job.engagements)
    rules = {game: _compiled_rules(game, all_of, options) for game, all_of in by_game.items()}
    # Uncompiled rules hold the interpreter's lock, so that more threads would only take turns.
    threads = min(options.jobs or cores(), cores()) if any(rules.values()) else 1
    return _Scheduler(jobs, rules, options, threads).run()


def _compiled_rules(
    game: str, engagements: list[Engagement], options: Options
) -> "CompiledRules | None":
    if options.compiled is False:
        return None
    from shipctl.trials.native.machine_code import cached_rules, compile_rules

    if rules := cached_rules(game):
        return rules
    if options.compiled is None:
        sample = engagements[:: 1 + len(engagements) // 8]
        pace = sum(map(_pace_uncompiled, sample)) / len(sample)
        if pace * len(engagements) * options.quota.most < WORTH_COMPILING_SECONDS:
            return None
    title = ruleset(game).title
    options.on_notice(f"Compiling the {title} rules. This is done once, and takes a few seconds.")
    return compile_rules(game)


def _pace_uncompiled(engagement: Engagement) -> float:
    """Seconds a trial, judged from a few."""
    arena, seconds, played = Arena(engagement, None), 0.0, 0
    while played < 8 and seconds < 0.02:
        seconds += arena.play(0, range(played, played + 1)).seconds
        played += 1
    return seconds / played


class _Scheduler:
    """Threads share the oldest job with work to give, and open the next when none has any.

    So one sets up while the others fight, and only a few jobs are in memory at a time.
    """

    def __init__(
        self,
        jobs: Sequence[Job],
        rules: Mapping[str, "CompiledRules | None"],
        options: Options,
        threads: int,
    ) -> None:
        self.rules, self.options, self.threads = rules, options, threads
        self.waiting = deque(enumerate(jobs))
        self.open: dict[int, Underway] = {}
        self.played: list[Played | None] = [None] * len(jobs)
        self.planned = options.quota.most * sum(len(job.engagements) for job in jobs)
        # Of the latest job of each game and size.
        self.paces: dict[tuple[str, int], float] = {}
        self.changed = threading.Condition()
        self.ended = threading.Event()
        self.failure: BaseException | None = None

    def run(self) -> Run:
        """This thread only waits, so that Ctrl-C can never land in the middle of a sum."""
        self.options.on_plan(self.planned)
        workers = [threading.Thread(target=self._work, daemon=True) for _ in range(self.threads)]
        interrupted = False
        try:
            for worker in workers:
                worker.start()
            # On Windows, a wait without a timeout is deaf to Ctrl-C.
            while not self.ended.wait(0.1):
                pass
        except KeyboardInterrupt:
            interrupted = True
        finally:
            self._end()
        deadline = perf_counter() + _GRACE_SECONDS
        for worker in filter(threading.Thread.is_alive, workers):
            worker.join(max(0, deadline - perf_counter()))
        if self.failure:
            raise self.failure
        with self.changed:
            return Run(list(self.played), interrupted)

    def _end(self) -> None:
        self.ended.set()
        with self.changed:
            self.changed.notify_all()

    def _work(self) -> None:
        try:
            while taken := self._take():
                self._play(*taken)
        except BaseException as failure:
            self.failure = failure
        self._end()

    def _take(self) -> tuple[int, Underway, Stretch, int] | None:
        with self.changed:
            while (self.open or self.waiting) and not self.ended.is_set():
                for number, underway in self.open.items():
                    if taken := underway.take(1 if self.waiting else self.threads):
                        return number, underway, *taken
                if self.waiting:
                    number, job = self.waiting.popleft()
                    rules, pace = self.rules[job.rules], self.paces.get((job.rules, job.size))
                    self.open[number] = Underway(job, self.options.quota, rules, pace)
                else:
                    self.changed.wait()
        return None

    def _play(self, number: int, underway: Underway, stretch: Stretch, member: int) -> None:
        haul = underway.arenas[member].play(underway.job.seed, stretch.trials)
        with self.changed:
            outlook = underway.outlook
            underway.give(stretch, member, haul)
            self.played[number] = underway.played
            if underway.finished:
                del self.open[number]
                self.paces[underway.job.rules, underway.job.size] = underway.pace
            if underway.outlook != outlook:
                self.planned += (underway.outlook - outlook) * len(underway.arenas)
                self.options.on_plan(self.planned)
            self.options.on_progress(len(stretch.trials))
            self.changed.notify_all()
