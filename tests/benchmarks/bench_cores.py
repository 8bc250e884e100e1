"""Two cores against one, and how much of a large tournament is spent fighting."""

import random
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import thread_time
from unittest.mock import patch

from harness import SHIPCTL, Row, best_of, command

import shipctl
from shipctl import tournament
from shipctl.trials.native.machine_code import CompiledRules
from shipctl.trials.runner import cores

SKIRMISH = Path(__file__).parent / "skirmish.ship"
FIGHTS = 2_000_000
A_PAIR = 10_000


def fifty_ships():
    """The skirmish's two designs, refitted at random."""
    dice = random.Random(0)
    refits = (
        f'ship "Refit {number}" from "{dice.choice(["Aegis", "Shrike"])}" {{ '
        f"armor {20 * dice.randint(2, 8)}; damage_capacity {50 * dice.randint(6, 16)}; "
        f"space_defense {5 * dice.randint(2, 5)} }}"
        for number in range(48)
    )
    return "\n".join([SKIRMISH.read_text(encoding="utf-8"), *refits])


def seconds_in_the_rules(ships):
    """The processor time that a tournament spends in compiled code."""
    spent, play_trials = [], CompiledRules.play_trials

    def timed(*arguments):
        started = thread_time()
        play_trials(*arguments)
        spent.append(thread_time() - started)

    with patch.object(CompiledRules, "play_trials", timed):
        tournament(ships, A_PAIR)
    return sum(spent)


@contextmanager
def busy_machine():
    """Another program wants each core."""
    with ExitStack() as programs:
        for _ in range(cores()):
            spinning = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            programs.enter_context(spinning)
            programs.callback(spinning.kill)
        yield


def many_variants(trials, machine):
    batch = (*SHIPCTL, "batch", SKIRMISH, "-n", trials, "--vary", "Aegis.armor=1..1000", "--jobs")
    one, two = (command(*batch, jobs, repeats=2) for jobs in (1, 2))
    return Row(f"`batch`, 1,000 variants of {trials:,} on two {machine} cores", two, "one", one)


def measure(folder):
    fleet = shipctl.load(SKIRMISH)
    shipctl.batch(fleet.engagement(), 1, compiled=True)
    one, two = (
        best_of(lambda jobs=jobs: shipctl.batch(fleet.engagement(), FIGHTS, jobs=jobs))
        for jobs in (1, 2)
    )
    yield Row(f"{FIGHTS:,} skirmishes on two cores", two, "one core", one)

    batch = (*SHIPCTL, "batch", SKIRMISH, "-n")
    grid = ("--vary", "Aegis.armor=20..200:20", "--vary", "Shrike.armor=20..200:20")
    yield Row(
        f"`batch`, 100 variants of {FIGHTS // 100:,}",
        command(*batch, FIGHTS // 100, *grid, repeats=2),
        f"{FIGHTS:,} of one",
        command(*batch, FIGHTS, repeats=2),
    )

    yield many_variants(100, "idle")
    yield many_variants(2_000, "idle")
    with busy_machine():
        yield many_variants(100, "busy")

    path = folder / "fifty.ship"
    path.write_text(fifty_ships(), encoding="utf-8")
    whole = command(*SHIPCTL, "tournament", path, "-n", A_PAIR, repeats=2)
    fighting = seconds_in_the_rules(shipctl.load(path).ships) / cores()
    note = f"{fighting / whole:.0%} of the whole command is spent fighting"
    job = f"`tournament`, 50 ships at {A_PAIR:,} a pair"
    yield Row(job, whole, "its fights alone, shared evenly among the cores", fighting, note)
