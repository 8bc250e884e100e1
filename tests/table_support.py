"""Games for the tests of `play`."""

from contextlib import suppress
from functools import cache

from support import ROOT
from wild_fights import wild_fight

import shipctl
from shipctl import rulesets
from shipctl.combat.dice import Die


@cache
def examples(game):
    return shipctl.load(ROOT / "ships" / game)


def every_example():
    return [(game, e.name) for game in rulesets.NAMES for e in examples(game).engagements]


def from_text(text):
    return shipctl.validate("table.ship", buffers={"table.ship": text}).playable()


@cache
def wild(game, seed):
    return from_text(wild_fight(game, seed))


def seen(table):
    """All that a person can learn of where a game stands."""
    return table.result[1:], table.question, table.enter("status"), tuple(table.sitting.journal)


def any_move(table, rng):
    """One that changes the fight."""
    waiting, moves = table.sitting.waiting_for, len(table.sitting.journal)
    while len(table.sitting.journal) == moves:
        if isinstance(waiting, Die):
            faces = [rng.randint(1, waiting.sides) for _ in range(rng.randint(0, waiting.left))]
            entry = " ".join(map(str, faces))
        else:
            states = [state.word for state in table.sitting.fight.game.states if state.kind]
            ship = rng.choice(table.result.ships).name
            setting = f'set "{ship}" {rng.choice(states)} {rng.randint(0, 3)}'
            numbers = [str(rng.randint(1, max(1, len(table.offers))))] * 6
            entry = rng.choice([*numbers, "auto", "auto", "done", "wait", "auto turn", setting])
        with suppress(shipctl.Refusal):
            table.enter(entry)
