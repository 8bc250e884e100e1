"""What five times the ships cost: a fight in a batch on one core, with five of each ship."""

from statistics import fmean

from bench_batch import a_fight
from fleets import battle
from harness import Row

import shipctl

SCENES = (
    ("nights_dawn", ""),
    ("nights_dawn", "range 40 km"),
    ("abyss", ""),
    ("infinite_macabre", ""),
)
# Each draws another mix of ships.
SEEDS = (11, 12, 13)


def measure(folder):
    def seconds(game, scene, each_side, copies):
        paths = (battle(folder, game, each_side, 0, seed, copies, scene) for seed in SEEDS)
        return fmean(a_fight(shipctl.load(path).engagement()).each for path in paths)

    for game, scene in SCENES:
        for each_side in (4, 20):
            few, many = (seconds(game, scene, each_side, copies) for copies in (1, 5))
            job = ", ".join(filter(None, (game, scene, f"{each_side} a side")))
            yield Row(job, few, f"{5 * each_side} a side", many)
