"""Playing a range of trials, compiled and on every core if that is the quicker way."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.trials.memory import Image, starting_state
from shipctl.trials.series import new_series, play_trials
from shipctl.trials.totals import Totals, add, totals_of

if TYPE_CHECKING:
    from shipctl.trials.machine_code import CompiledRules

# Long enough that taking a chunk costs nothing, short enough that Ctrl-C is answered at once.
CHUNK_SECONDS = 0.03
# A batch that would take longer than this uncompiled is worth compiling for.
WORTH_COMPILING_SECONDS = 3.0


class Options(NamedTuple):
    seed: int = 0
    # None means every core.
    jobs: int | None = None
    # None means whichever is quicker. The results are the same.
    compiled: bool | None = None
    # Told how many more fights have been played.
    on_progress: Callable[[int], None] = lambda fights: None
    on_notice: Callable[[str], None] = lambda text: None


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def play_batch(engagement: Engagement, trials: int, options: Options) -> Totals:
    rules = _compiled_rules(engagement, trials, options)
    series = new_series(engagement, ruleset(engagement.rules).game)
    chunks = _Chunks(trials)
    if rules is None:
        series.start = list(starting_state(series))
        chunks.play(lambda first, count: play_trials(series, options.seed, first, count), options)
        return totals_of(series)

    image = Image(series)
    copies = [image.copy() for _ in range(min(options.jobs or cores(), trials))]

    def work(address: int) -> None:
        chunks.play(lambda *chunk: rules.play_trials(address, options.seed, *chunk), options)

    with ThreadPoolExecutor(len(copies)) as pool:
        try:
            list(pool.map(work, [address for _, address in copies]))
        finally:
            chunks.stop()
    totals = []
    for words, _ in copies:
        image.read_back(words)
        totals.append(totals_of(series))
    return reduce(add, totals)


def _compiled_rules(
    engagement: Engagement, trials: int, options: Options
) -> "CompiledRules | None":
    if options.compiled is False:
        return None
    from shipctl.trials.machine_code import cached_rules, compile_rules

    if rules := cached_rules(engagement.rules):
        return rules
    if (
        options.compiled is None
        and _seconds_uncompiled(engagement, trials) < WORTH_COMPILING_SECONDS
    ):
        return None
    title = ruleset(engagement.rules).title
    options.on_notice(f"Compiling the {title} rules. This is done once, and takes a few seconds.")
    return compile_rules(engagement.rules)


def _seconds_uncompiled(engagement: Engagement, trials: int) -> float:
    """Judged from a few trials."""
    series = new_series(engagement, ruleset(engagement.rules).game)
    series.start = list(starting_state(series))
    started, played = perf_counter(), 0
    while played < trials and perf_counter() - started < CHUNK_SECONDS:
        play_trials(series, 0, played, 1)
        played += 1
    return (perf_counter() - started) * trials / played


class _Chunks:
    """Hands out trials in order, so that those played are always the first so many."""

    def __init__(self, trials: int) -> None:
        self._next, self._end = 0, trials
        self._lock = threading.Lock()

    def stop(self) -> None:
        with self._lock:
            self._end = self._next

    def play(self, play_chunk: Callable[[int, int], None], options: Options) -> None:
        size = 1
        while True:
            with self._lock:
                first, count = self._next, min(size, self._end - self._next)
                self._next += count
            if not count:
                return
            started = perf_counter()
            play_chunk(first, count)
            options.on_progress(count)
            fitting = int(count * CHUNK_SECONDS / max(perf_counter() - started, 1e-6))
            size = max(1, min(fitting, 16 * count))
