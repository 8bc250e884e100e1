"""`improve` at its usual effort, against a minute of Optuna's TPE and of plain annealing.

The peers go through the public API with 400 fights a design. Like `improve`, they are given a slope
(a little for damage dealt), and are told how far over budget a design is. Every winner is played
again on the same fresh dice. Times are of the processor, on one core.
"""

from math import exp
from pathlib import Path
from random import Random
from time import process_time

from harness import Row

import shipctl

FOLDER = Path(__file__).with_name("search")
PEER_SECONDS, PEER_FIGHTS, REPLAY_FIGHTS = 60, 400, 100_000
SEEDS = range(100, 103)
PROBLEMS = {
    "nights_dawn.ship": {
        "armor": range(0, 241, 20),
        "damage_capacity": range(50, 1201, 50),
        "engines": range(2, 10),
        "maneuvering": range(1, 7),
        "sensors": range(1, 7),
        "toughness": range(1, 11),
        "maser": range(5),
        "space_defense": range(10, 21, 5),
        "Spears.count": range(10, 101, 10),
        "Spears.score": range(10, 26, 5),
        "Spears.payload": ("kinetic", "explosive", "laser"),
        "Spears.duty": ("attack", "both"),
    },
    "abyss": {
        "thrust": range(1, 11),
        "drives": range(1, 5),
        "maneuver": range(7),
        "structure": range(2, 16),
        "hull": range(10, 121, 10),
        "armor": range(9),
        "Guns.bac": range(30, 101, 10),
        "Guns.damage": tuple(f"{dice}d6" for dice in range(1, 9)),
        "Guns.range": range(4, 25, 2),
        "Guns.shots": range(1, 4),
        "Guns.arc": ("fore", "all"),
    },
    "infinite_macabre.ship": {
        "chassis": range(1, 6),
        "engine": range(1, 6),
        "propulsion": range(1, 6),
        "sensors": range(1, 6),
        "Bow gun.damage": range(1, 9),
        "Bow gun.piercing": range(4),
        "Bow gun.range": ("short", "medium", "long"),
        "Stern gun.damage": range(1, 9),
        "Stern gun.piercing": range(4),
        "Stern gun.range": ("short", "medium", "long"),
        "Turret.damage": range(1, 9),
        "Turret.piercing": range(4),
        "Turret.range": ("short", "medium", "long"),
        "Plate.armor": range(4),
        "Plate.hull_reinforcement": range(9),
        "Ward.shields": range(1, 4),
    },
}


def variant(fleet, design):
    return shipctl.variant(fleet, *(f"Runner.{key}={value}" for key, value in design.items()))


def merit(fleet, design):
    """0 or more only for a legal design."""
    try:
        engagement = variant(fleet, design)
    except shipctl.Refusal:
        return -1
    ship = engagement.ships[0].vessel
    if ship.breaches:
        return -max(1, ship.points - ship.budget) / 100
    odds = shipctl.batch(engagement, PEER_FIGHTS, jobs=1, compiled=True)
    dealt, taken = odds.ships[0].damage_dealt, odds.ships[0].damage_taken
    return odds.sides[0].win_rate + 0.05 * dealt / (dealt + taken + 1)


def tpe(fleet, space, until):
    import optuna

    def suggest(trial, key, values):
        if isinstance(values, range):
            return trial.suggest_int(key, values[0], values[-1], step=values.step)
        return trial.suggest_categorical(key, values)

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    while process_time() < until:
        trial = study.ask()
        study.tell(trial, merit(fleet, {k: suggest(trial, k, v) for k, v in space.items()}))
    return study.best_params, len(study.trials)


def annealing(fleet, space, until, steps=3000):
    """It starts again from a random design after so many steps."""
    random, merits = Random(0), {}

    def merit_of(places):
        if places not in merits:
            merits[places] = merit(fleet, design_at(places))
        return merits[places]

    def design_at(places):
        return {key: space[key][place] for key, place in zip(space, places, strict=True)}

    sizes = [len(values) for values in space.values()]
    while process_time() < until:
        here = tuple(map(random.randrange, sizes))
        for step in range(steps):
            there = list(here)
            for at in random.sample(range(len(sizes)), random.randint(1, 3)):
                there[at] = min(max(there[at] + random.choice((-2, -1, 1, 2)), 0), sizes[at] - 1)
            gain = merit_of(tuple(there)) - merit_of(here)
            if gain >= 0 or random.random() < exp(gain / (0.05 * 0.04 ** (step / steps))):
                here = tuple(there)
            if process_time() > until:
                break
    return design_at(max(merits, key=merits.get)), len(merits)


def improve(fleet, space, seed):
    vary = [f"Runner.{key}={','.join(map(str, values))}" for key, values in space.items()]
    found = shipctl.improve(fleet, "Runner", vary=vary, maximize='win("Ours")', seed=seed, jobs=1)
    return {k.removeprefix("Runner."): v for k, v in found.settings.items()}, found.designs


def replay(fleet, design):
    odds = shipctl.batch(variant(fleet, design), REPLAY_FIGHTS, seed=2**40, compiled=True)
    return odds.sides[0].win_rate


def measure(folder):
    for name, space in PROBLEMS.items():
        fleet = shipctl.load(FOLDER / name)
        job = f"improve, {Path(name).stem} ({replay(fleet, {}):.1%} as written)"
        started = process_time()
        runs = [improve(fleet, space, seed) for seed in SEEDS]
        seconds = (process_time() - started) / len(SEEDS)
        ours = ", ".join(f"{replay(fleet, design):.1%} of {tried:,}" for design, tried in runs)
        for peer in (tpe, annealing):
            design, tried = peer(fleet, space, process_time() + PEER_SECONDS)
            note = (
                f"wins, of designs tried: {ours}; against {replay(fleet, design):.1%} of {tried:,}"
            )
            yield Row(job, seconds, peer.__name__, PEER_SECONDS, note)
