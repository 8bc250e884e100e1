"""Measuring a game's stock tactics on ships drawn by lot.

A game takes part through a module of its own, `GAME_ships`, which has:

- `design(rng)`: a plausible ship, as a list of statements with each part in one of its own
- `upgrade(rng, design)`: the name of one plain improvement, and the design with it
- `SCENES`: the keys of the engagements that it meets its twin in
- `LISTS`: written tactics, as the text inside the braces
- `GOALS`: for each goal, the scenes that it is tried in and the tactics written for it. "Prize" is
  the ship that a goal can name: the enemy's for `destroy` or `disable`, and otherwise the
  side's own

`python tests/sparring.py GAME FIRST_SEED SHIPS` turns `improve` on the stock tactics.
"""

import sys
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import shipctl


def ships_of(game):
    return import_module(f"{game}_ships")


def source_of(game, ours, theirs, scene="", goal="destroy", orders=None):
    """Each side is a dict of designs by name. Without `orders`, ours follow the stock tactics."""
    tactics = "" if orders is None else f"tactics {{ {orders} }}"
    designs = (f'ship "{name}" {{ {"; ".join(keys)} }}' for name, keys in (ours | theirs).items())
    us = "; ".join(f'ship "{name}" {{ {tactics} }}' for name in ours)
    them = "; ".join(f'ship "{name}"' for name in theirs)
    sides = f'side "Us" {{ goal {goal}; {us} }}; side "Them" {{ {them} }}'
    return "\n".join([f"rules {game}", *designs, f'engagement "E" {{ {scene}; {sides} }}'])


def staged(*arguments, **keywords):
    buffers = {"duel.ship": source_of(*arguments, **keywords)}
    return shipctl.validate("duel.ship", buffers=buffers).playable().engagement()


def played(engagement, trials, seed=0):
    return shipctl.batch(engagement, trials, seed=seed, jobs=1, compiled=True)


def score(engagement, trials, seed=0):
    """Our share of the wins, with a draw or a timeout as half."""
    result = played(engagement, trials, seed)
    return (result.sides[0].wins + (result.draws + result.timeouts) / 2) / trials


def drawn(game, seeds):
    ships = ships_of(game)
    for seed in seeds:
        rng = Random(f"{game} {seed}")
        yield rng, ships.design(rng), rng.choice(ships.SCENES)


def best_lists(game, seeds, trials=300, twins=0, others=0):
    """For each ship, the list that does best against its twin on stock tactics, and its score.

    The best is picked on one set of dice and scored on another, so that luck does not inflate it.
    Each side may have more `twins` of the ship, and `others` of a second design.
    """
    for rng, design, scene in drawn(game, seeds):
        designs = [design] * (1 + twins) + [ships_of(game).design(rng)] * others
        ours, theirs = ({f"{side}{n or ''}": d for n, d in enumerate(designs)} for side in "AB")
        duels = {
            orders: staged(game, ours, theirs, scene, orders=orders)
            for orders in ships_of(game).LISTS
        }
        best = max(duels, key=lambda orders: score(duels[orders], trials))
        yield best, score(duels[best], 10 * trials, seed=1)


def upgrades(game, seeds, trials=4000):
    """For each ship, one upgrade and its score against the ship as it was."""
    for rng, design, scene in drawn(game, seeds):
        name, better = ships_of(game).upgrade(rng, design)
        yield name, score(staged(game, {"A": better}, {"B": design}, scene), trials)


def reorderings(game, seeds, trials=200):
    """For each ship, how its fights end as declared, and with its statements shuffled."""
    for rng, design, scene in drawn(game, seeds):
        enemy = {"B": ships_of(game).design(rng)}
        both = (design, rng.sample(design, len(design)))
        yield [played(staged(game, {"A": d}, enemy, scene), trials).totals.endings for d in both]


def goal_rates(game, goal, seeds, trials=300):
    """The mean rate of meeting a goal on stock tactics, and by the best orders written for it."""
    ships, stock, written = ships_of(game), [], []
    scenes, lists = ships.GOALS[goal]
    for rng, design, _ in drawn(game, seeds):
        ours, theirs = {"A": design}, {"B": ships.design(rng)}
        hunting = goal.startswith(("destroy", "disable"))
        (theirs if hunting else ours)["Prize"] = ships.design(rng)
        if hunting:
            ours["A2"] = ships.design(rng)
        scene = rng.choice(scenes)
        rates = [
            played(staged(game, ours, theirs, scene, goal, orders), trials).sides[0].win_rate
            for orders in (None, *lists)
        ]
        stock.append(rates[0])
        written.append(rates[1:])
    return fmean(stock), max(map(fmean, zip(*written, strict=True)))


def searched(game, seeds, effort=0.4):
    """For each ship, what `improve` finds against its twin on stock tactics."""
    for seed, (_, design, scene) in zip(seeds, drawn(game, seeds), strict=True):
        with TemporaryDirectory() as folder:
            path = Path(folder, "duel.ship")
            path.write_text(source_of(game, {"A": design}, {"B": design}, scene), encoding="utf-8")
            duel = shipctl.load(path)
            yield seed, shipctl.improve(duel, "A", only="tactics", seed=seed, effort=effort, jobs=1)


if __name__ == "__main__":
    game, first, ships = sys.argv[1], *map(int, sys.argv[2:])
    for seed, found in searched(game, range(first, first + ships)):
        print(seed, f"{found.after.value:.1%}", *dict(found.settings).values(), flush=True)
