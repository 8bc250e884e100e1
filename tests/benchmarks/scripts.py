"""A fight on one core, beside the plain script that plays the same one."""

from pathlib import Path

from harness import Row, best_of

import shipctl

SCRIPTED, COMPILED, ROUNDS = 2_000, 200_000, 10


def against(script):
    """`script` is a module with `winners(fights)`, beside a `.ship` file of the same name."""
    engagement = shipctl.load(Path(script.__file__).with_suffix(".ship")).engagement()
    side = shipctl.batch(engagement, compiled=True).sides[0]
    ours, theirs = [], []
    # Turn about, since the speed of a shared machine drifts.
    for _ in range(ROUNDS):
        ours.append(best_of(lambda: shipctl.batch(engagement, COMPILED, jobs=1), 1) / COMPILED)
        theirs.append(best_of(lambda: script.winners(SCRIPTED), 1) / SCRIPTED)
    scripted = script.winners(5 * SCRIPTED)[side.name] / (5 * SCRIPTED)
    note = f"{side.name} wins {side.win_rate:.0%}; by the script, {scripted:.0%}"
    job = f"{script.__name__}, a fight, API"
    return Row(job, min(ours), "plain script", min(theirs), note)
