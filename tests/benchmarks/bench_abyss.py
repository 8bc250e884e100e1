"""Abyss: a batch against the same rules uncompiled, and one fight with its map."""

from harness import SHIPCTL, Row, best_of, command

import shipctl
from shipctl import ships

ENGAGEMENTS = f"{ships.__path__[0]}/abyss/engagements.ship"
TRIALS, PLAIN_TRIALS = 200_000, 200


def measure(folder):
    for engagement in shipctl.load(ENGAGEMENTS).engagements[:2]:
        compiled = best_of(lambda e=engagement: shipctl.batch(e, TRIALS, compiled=True, jobs=1))
        plain = best_of(lambda e=engagement: shipctl.batch(e, PLAIN_TRIALS, compiled=False))
        job = f'Abyss: {TRIALS:,} fights of "{engagement.name}", one core'
        yield Row(job, compiled, "uncompiled", plain * TRIALS / PLAIN_TRIALS)
    fight = "fight", ENGAGEMENTS, "--engagement", "Strike on the cutter", "--seed", 1
    yield Row(
        "Abyss: one fight with its map", command(*SHIPCTL, *fight, "--html", folder / "m.html")
    )
