"""Every command and API function, on a small input and a large one, in the slowest of the games.

Those that have a benchmark of their own are timed there on other inputs.
"""

from collections import defaultdict

from fleets import battle, campaign
from harness import SHIPCTL, Row, best_of, command

import shipctl
from shipctl import rulesets

# Heirs added to the campaign, and ships a side.
SIZES = {"small": (0, 1), "large": (1_000, 100)}
# A key of each game that `--vary` and `refit` can set to 1, 2 or 3.
KEYS = {"nights_dawn": "sensors", "abyss": "maneuver", "infinite_macabre": "sensors"}
UNTIL = 'win("Red") > 70%'


def measure(folder):
    times = defaultdict(dict)
    for game in rulesets.NAMES:
        for job, arguments in _without_input(folder, game).items():
            times[job][game] = command(*SHIPCTL, *arguments, repeats=1 if job == "init" else 5)
        for size, (heirs, each_side) in SIZES.items():
            repeats = 3 if size == "small" else 1
            jobs = _on_ships(folder, game, heirs) | _on_a_fight(folder, game, each_side)
            for job, (arguments, call) in jobs.items():
                if arguments:
                    # A `tune` that finds nothing exits with 1, and takes as long.
                    seconds = command(*SHIPCTL, *arguments, repeats=repeats, ok=(0, 1), input=b"")
                    times[f"{job}, {size}, command"][game] = seconds
                if call:
                    times[f"{job}, {size}, API"][game] = best_of(call, repeats)
    for job, by_game in sorted(times.items()):
        slowest = max(by_game, key=by_game.get)
        yield Row(job, by_game[slowest], "the quickest game", min(by_game.values()), slowest)


def _without_input(folder, game):
    return {
        "--help": ["--help"],
        "rules": ["rules", game],
        "explain": ["explain", "over_budget"],
        "init": ["init", folder / "new" / game, "--rules", game],
    }


def _on_ships(folder, game, heirs):
    """Each job's arguments on the command line, and its call in Python."""
    home, base = campaign(folder, game, heirs), campaign(folder, game, heirs, rating=1)
    fleet = shipctl.load(home)
    ship, entrants = fleet.ships[-1], fleet.ships[:50]
    named = [word for entrant in entrants for word in ("--ship", entrant.name)]
    cards = folder / "cards.pdf"
    return {
        "validate": (["validate", home], lambda: shipctl.validate(home)),
        "show": (["show", home], None),
        "fmt --check": (["fmt", "--check", home], None),
        "render": (["render", home, "-o", cards], lambda: shipctl.render(fleet.ships, cards)),
        "diff": (["diff", home, "--base", base], lambda: shipctl.diff(home, base=base)),
        "repair": (
            ["repair", home, "--ship", ship.name],
            lambda: shipctl.repair(home, ship=ship.name),
        ),
        "refit": (None, lambda: shipctl.refit(ship, [shipctl.SetKey(KEYS[game], 2)])),
        "tournament -n 1000": (
            ["tournament", home, "-n", 1_000, *named],
            lambda: shipctl.tournament(entrants, 1_000),
        ),
    }


def _on_a_fight(folder, game, each_side):
    path = battle(folder, game, each_side)
    fleet = shipctl.load(path)
    engagement = fleet.engagement()
    ship = engagement.ships[0].vessel.name
    shipctl.batch(engagement, 1, compiled=True)
    fought = shipctl.fight(engagement, seed=1)
    trials, vary = 100_000 if each_side == 1 else 100, f"{ship}.{KEYS[game]}=1..3"
    saved = folder / f"{game}_{each_side}.game.json"
    shipctl.play(fleet, sides=["Red"], seed=1, save=saved).enter("auto")
    return {
        "fight": (["fight", path, "--seed", 1], lambda: shipctl.fight(engagement, seed=1)),
        "fight --html": (
            ["fight", path, "--seed", 1, "--html", folder / "fight.html"],
            lambda: shipctl.report(fought, "html"),
        ),
        "play --resume": (["play", "--resume", saved], lambda: shipctl.resume(saved)),
        "batch": (["batch", path, "-n", trials], lambda: shipctl.batch(engagement, trials)),
        "batch --vary": (
            ["batch", path, "-n", trials, "--vary", vary],
            lambda: shipctl.batches(fleet, trials, vary=[vary]),
        ),
        "variant": (None, lambda: shipctl.variant(fleet, f"{ship}.{KEYS[game]}=2")),
        "improve --effort 0.1": (
            ["improve", path, "--ship", ship, "--effort", 0.1],
            lambda: shipctl.improve(fleet, ship, effort=0.1),
        ),
        "tune --effort 0.1": (
            ["tune", path, "--side", "Red", "--until", UNTIL, "--effort", 0.1],
            lambda: shipctl.tune(fleet, side="Red", until=UNTIL, effort=0.1),
        ),
    }
