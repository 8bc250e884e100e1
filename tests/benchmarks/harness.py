"""What the benchmarks share. Each `bench_*.py` has a `measure(folder)` that yields `Row`s."""

import subprocess
import sys
from time import perf_counter
from typing import NamedTuple

SHIPCTL = (sys.executable, "-m", "shipctl")


class Row(NamedTuple):
    """One job's time, beside that of its peer or baseline in the same run if it has one."""

    job: str
    seconds: float
    against: str = ""
    against_seconds: float | None = None
    note: str = ""


def best_of(work, repeats=3):
    """The shortest of several runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        started = perf_counter()
        work()
        times.append(perf_counter() - started)
    return min(times)


def command(*arguments, repeats=3, ok=(0,), **options):
    """The wall time of a whole process."""

    def run():
        done = subprocess.run(list(map(str, arguments)), capture_output=True, **options)
        if done.returncode not in ok:
            raise RuntimeError(f"{arguments} failed:\n{(done.stdout + done.stderr).decode()}")

    return best_of(run, repeats)
