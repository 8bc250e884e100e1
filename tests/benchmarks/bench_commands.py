"""Every command, whole process and through the API, beside a `validate` of the same input."""

from fleets import SHIPS, battle
from harness import SHIPCTL, Row, best_of, command

import shipctl
from shipctl import rulesets


def measure(folder):
    for game in rulesets.NAMES:
        duel, war = battle(folder, game, 1), battle(folder, game, 100)
        validate = command(*SHIPCTL, "validate", duel, repeats=7)
        yield Row(f"{game}, `validate`", validate)
        quick = {
            "`--help`": ["--help"],
            "`show`": ["show", duel],
            "`fight`, duel": ["fight", duel, "--seed", 1],
            "`fmt --check`": ["fmt", "--check", duel],
            "`rules`": ["rules", game],
            "`explain`": ["explain", "over_budget"],
        }
        for job, arguments in quick.items():
            seconds = command(*SHIPCTL, *arguments, repeats=7, ok=(0, 1))
            yield Row(f"{game}, {job}", seconds, "`validate`", validate)
        slow = {
            "`init`": ["init", folder / "new" / game, "--rules", game],
            "`render`, PDF": ["render", SHIPS / game, "-o", folder / "cards.pdf"],
            "`fight`, 100 against 100": ["fight", war, "--seed", 1],
            "`fight --html`, duel": ["fight", duel, "--seed", 1, "--html", folder / "fight.html"],
            "`batch`, duel": ["batch", duel],
            "`tournament -n 10000`": ["tournament", SHIPS / game, "-n", 10_000],
        }
        shipctl.batch(shipctl.load(duel).engagement(), 1, compiled=True)
        for job, arguments in slow.items():
            repeats = 1 if job == "`init`" else 2
            yield Row(f"{game}, {job}", command(*SHIPCTL, *arguments, repeats=repeats))
        yield from _api(folder, game, duel, war)


def _api(folder, game, duel, war):
    fleet = shipctl.load(SHIPS / game)
    small, large = (shipctl.load(path).engagement() for path in (duel, war))
    jobs = {
        "`load`, the campaign": lambda: shipctl.load(SHIPS / game),
        "`fight`, duel": lambda: shipctl.fight(small, seed=1),
        "`fight`, 100 against 100": lambda: shipctl.fight(large, seed=1),
        "`render`, PDF": lambda: shipctl.render(fleet.ships, folder / "cards.pdf"),
    }
    for job, work in jobs.items():
        yield Row(f"{game}, API {job}", best_of(work, 2))
