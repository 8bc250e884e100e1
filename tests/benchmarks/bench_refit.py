"""A design with five keys changed: built, checked and set up for compiled trials."""

from itertools import count
from pathlib import Path
from time import process_time

from harness import Row

import shipctl
from shipctl import SetKey, rulesets
from shipctl.combat.setup import set_up
from shipctl.experiments.changes import RefitLine
from shipctl.experiments.edits import editable
from shipctl.trials.native.memory import Image
from shipctl.trials.series import new_series

HERE = Path(__file__).parent
SHIPS = HERE.parent.parent / "ships"
# For each game: the files, an engagement, a ship in it, and two values for each of five keys.
JOBS = {
    "nights_dawn": (
        HERE / "skirmish.ship",
        None,
        "Aegis",
        {
            "armor": (80, 160),
            "damage_capacity": (300, 500),
            "sensors": (3, 5),
            "Lances.count": (20, 30),
            "Lances.payload": ("laser", "explosive"),
        },
    ),
    "infinite_macabre": (
        SHIPS / "infinite_macabre",
        "Dogfight",
        "Moth",
        {
            "engine": (4, 5),
            "propulsion": (1, 2),
            "sensors": (3, 4),
            "Needle guns.damage": (1, 3),
            "Needle guns.range": ("close", "long"),
        },
    ),
    "abyss": (
        SHIPS / "abyss",
        "Dogfight",
        "Stiletto",
        {
            "hull": (20, 25),
            "armor": (1, 5),
            "structure": (9, 11),
            "Pulse guns.bac": (30, 35),
            "Pulse guns.damage": ("1d6", "2d6+1"),
        },
    ),
}


def cpu_seconds(work, calls=200):
    """For one call, in the least disturbed of several rounds. `work` is given a running number."""
    numbers, rounds = count(), []
    for _ in range(7):
        started = process_time()
        for _ in range(calls):
            work(next(numbers))
        rounds.append((process_time() - started) / calls)
    return min(rounds)


def lay_out(engagement):
    return Image(
        new_series(engagement, set_up(engagement, rulesets.ruleset(engagement.rules).game))
    )


def ways_to_change(path, name, ship, values):
    """Each makes one of the 32 variants, by its number."""
    fleet = shipctl.load(path)
    engagement, vessel = fleet.engagement(name), fleet.ship(ship)
    written = editable(fleet, engagement)
    line = [checked.vessel for checked in written.vessels].index(vessel)
    typed, texts = [], []
    for number in range(32):
        chosen = {key: pair[number >> bit & 1] for bit, (key, pair) in enumerate(values.items())}
        paths = [(key.rpartition("."), value) for key, value in chosen.items()]
        typed.append([SetKey(key, value, part) for (part, _, key), value in paths])
        texts.append([f"{ship}.{key}={value}" for key, value in chosen.items()])

    def by_changes(number):
        return written.changed([RefitLine(line, typed[number % 32])]).assemble().engagement

    def by_refit(number):
        return shipctl.variant(fleet, shipctl.refit(vessel, typed[number % 32]), engagement=name)

    def by_strings(number):
        return shipctl.variant(fleet, *texts[number % 32], engagement=name)

    return {"typed changes": by_changes, "`refit`": by_refit, "`variant`": by_strings}


def measure(folder):
    skirmish, trials = shipctl.load(HERE / "skirmish.ship").engagement(), 200_000
    fight = (
        cpu_seconds(lambda _: shipctl.batch(skirmish, trials, jobs=1, compiled=True), 1) / trials
    )
    for game, job in JOBS.items():
        for way, change in ways_to_change(*job).items():
            whole = cpu_seconds(lambda number, change=change: lay_out(change(number)))
            note = f"{cpu_seconds(change) * 1e6:.0f} µs of it before set-up"
            yield Row(f"{game}, by {way}", whole, "300 skirmishes", 300 * fight, note)
