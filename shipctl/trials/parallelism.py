"""Whether more than one thread would play the fights any faster.

Compiled fights run without the interpreter's lock, but setting them up holds it. Threads that
often pass the lock to each other can be slower than one, above all on a busy machine, where each
must first wait for a core.
"""

from collections.abc import Callable
from time import perf_counter, process_time

# Passing the lock takes about this long even if there is nothing to set up.
_LEAST_SETUP_SECONDS = 0.001
# With less fighting than this for each setup, threads never gain, and with more, they always do.
_NEVER_BELOW, _ALWAYS_ABOVE = 2, 30
# In between, they are timed, and kept on while they do the work of more than this many cores.
_LEAST_CORES_USED = 1.25
_TIMING_SECONDS = 0.1
# If they do not, one thread works for this long, and for twice as long after each further try.
_FIRST_PAUSE_SECONDS = 1.0
# The weight of the latest stretch in the running means.
_LATEST_WEIGHT = 0.1


class Parallelism:
    def __init__(
        self,
        wall_clock: Callable[[], float] = perf_counter,
        processor_clock: Callable[[], float] = process_time,
    ) -> None:
        self.gains = False
        self._wall_clock, self._processor_clock = wall_clock, processor_clock
        self._setup_seconds = self._fighting_seconds = 0.0
        # Both clocks as they were when the threads began to be timed.
        self._timed_from: tuple[float, float] | None = None
        self._paused_until = 0.0
        self._next_pause = _FIRST_PAUSE_SECONDS

    def observe(self, setup_seconds: float, fighting_seconds: float) -> None:
        """Take in the processor time of one setup, and of all the fights that it could serve."""
        setup_seconds = max(setup_seconds, _LEAST_SETUP_SECONDS)
        self._setup_seconds += _LATEST_WEIGHT * (setup_seconds - self._setup_seconds)
        self._fighting_seconds += _LATEST_WEIGHT * (fighting_seconds - self._fighting_seconds)
        ratio = self._fighting_seconds / self._setup_seconds
        if _NEVER_BELOW <= ratio <= _ALWAYS_ABOVE:
            self.gains = self._gains_as_timed()
        else:
            self.gains, self._timed_from = ratio > _ALWAYS_ABOVE, None

    def _gains_as_timed(self) -> bool:
        now, used = self._wall_clock(), self._processor_clock()
        if now < self._paused_until:
            return False
        began, used_before = self._timed_from = self._timed_from or (now, used)
        if now - began < _TIMING_SECONDS:
            return True
        self._timed_from = None
        if (used - used_before) / (now - began) > _LEAST_CORES_USED:
            self._next_pause = _FIRST_PAUSE_SECONDS
            return True
        self._paused_until = now + self._next_pause
        self._next_pause *= 2
        return False
