"""An Infinite Macabre fight on one core, beside its plain script."""

from pathlib import Path

import broadside
from bench_batch import a_fight
from harness import Row, best_of

import shipctl

SCRIPTED = 5_000


def measure(folder):
    engagement = shipctl.load(Path(__file__).with_name("broadside.ship")).engagement()
    navy = shipctl.batch(engagement, compiled=True).sides[0].win_rate
    script = best_of(lambda: broadside.winners(SCRIPTED)) / SCRIPTED
    scripted = broadside.winners(SCRIPTED)["Navy"] / SCRIPTED
    note = f"Navy wins {navy:.0%}; by the script, {scripted:.0%}"
    yield Row("broadside, a fight, API", a_fight(engagement)[0], "plain script", script, note)
