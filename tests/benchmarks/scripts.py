"""A fight on one core, beside the plain script that plays the same one."""

from pathlib import Path

from bench_batch import a_fight
from harness import Row, best_of

import shipctl

SCRIPTED = 5_000


def against(script):
    """`script` is a module with `winners(fights)`, beside a `.ship` file of the same name."""
    engagement = shipctl.load(Path(script.__file__).with_suffix(".ship")).engagement()
    side = shipctl.batch(engagement, compiled=True).sides[0]
    seconds = best_of(lambda: script.winners(SCRIPTED)) / SCRIPTED
    scripted = script.winners(SCRIPTED)[side.name] / SCRIPTED
    note = f"{side.name} wins {side.win_rate:.0%}; by the script, {scripted:.0%}"
    job = f"{script.__name__}, a fight, API"
    return Row(job, a_fight(engagement).each, "plain script", seconds, note)
