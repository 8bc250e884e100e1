"""`batch` on one core: the skirmish beside its plain script, and then a duel in every game."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import skirmish
from fleets import battle
from harness import SHIPCTL, Row, best_of, command
from scripts import against

import shipctl
from shipctl import rulesets

SKIRMISH = Path(__file__).with_name("skirmish.ship")
DUELS = {"duel": 0, "duel, 100 more lines of tactics": 100}


class Seconds(NamedTuple):
    # What one more fight adds to a batch.
    each: float
    batch_of_one: float


def a_fight(engagement):
    def seconds(trials, repeats):
        return best_of(lambda: shipctl.batch(engagement, trials, jobs=1, compiled=True), repeats)

    one, trials = seconds(1, 2), 3
    while seconds(trials, 1) < 0.3 + 2 * one:
        trials *= 3
    return Seconds((seconds(trials, 2) - one) / (trials - 1), one)


def peak_megabytes(*arguments):
    process = subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL)
    return os.wait4(process.pid, 0)[2].ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def measure(folder):
    by_api = against(skirmish)
    script = by_api.against_seconds
    yield by_api
    for trials in (100_000, 1_000_000, 10_000_000):
        arguments = (*SHIPCTL, "batch", SKIRMISH, "-n", trials, "--jobs", 1)
        seconds = command(*arguments, repeats=1 if trials > 10**6 else 3)
        note = f"{peak_megabytes(*arguments):.0f} MB"
        yield Row(f"skirmish, `-n {trials}`", seconds, "plain script", script * trials, note)

    for game in rulesets.NAMES:
        cold = os.environ | {"SHIPCTL_CACHE_DIR": str(folder / "cache")}
        first = command(*SHIPCTL, "batch", battle(folder, game, 1), repeats=1, env=cold)
        yield Row(f"{game}, first `batch`, nothing compiled", first)
        for size, extra_lines in DUELS.items():
            engagement = shipctl.load(battle(folder, game, 1, extra_lines)).engagement()
            each, one = a_fight(engagement)
            plain = best_of(lambda e=engagement: shipctl.fight(e, seed=0), 1)
            yield Row(
                f"{game}, {size}, a fight", each, "`fight`", plain, f"set-up {one * 1000:.3g} ms"
            )
