"""Trial after trial of one fight, and the running totals. The same code runs compiled or not."""

import math
from dataclasses import dataclass, field
from typing import Any

from shipctl.combat.conditions import read_state
from shipctl.combat.fight import Combatant, Fight, Game, Outcome
from shipctl.combat.play import play
from shipctl.combat.setup import set_up
from shipctl.model.engagement import Engagement, Measure
from shipctl.portable import Tally, rule

# States are summed as whole numbers, in two parts, so that the order of adding changes nothing.
FRACTION = 1 << 32


@dataclass(slots=True)
class FinalTally(Tally):
    """The sum of one ship's state at the end of each fight, for `expect final(…)`."""

    ship: Combatant[Any]
    reading: int
    known: int = 0
    whole: int = 0
    fractions: int = 0


@dataclass(slots=True)
class Series(Tally):
    fight: Fight[Any]
    finals: tuple[FinalTally, ...]
    # By side.
    wins: list[int]
    # How many fights ended in each turn.
    lengths: list[int]
    draws: int = 0
    timeouts: int = 0
    # Uncompiled only: what `rewind` puts back.
    start: list[tuple[Any, str, Any]] = field(default_factory=list)


def new_series(engagement: Engagement, game: Game[Any, Any]) -> Series:
    fight = set_up(engagement, game)
    asked = {
        (number, question.reading): None
        for expectation in engagement.expectations
        for _, question, _ in expectation.formula.inputs
        if question.measure == Measure.FINAL
        for number in question.about
    }
    finals = tuple(FinalTally(fight.ships[number], reading) for number, reading in asked)
    return Series(fight, finals, [0] * len(fight.teams), [0] * (fight.turn_limit + 1))


def rewind(series: Series) -> None:
    """Put the fight back as it was set up. Compiled, this is one copy of memory."""
    for owner, name, value in series.start:
        if isinstance(value, list):
            getattr(owner, name)[:] = value
        else:
            setattr(owner, name, value)


@rule
def play_trials(series: Series, seed: int, first: int, count: int) -> None:
    for trial in range(first, first + count):
        rewind(series)
        play(series.fight, seed, trial)
        _count(series)


@rule
def _count(series: Series) -> None:
    fight = series.fight
    if fight.outcome == Outcome.WIN:
        series.wins[fight.winner] += 1
    elif fight.outcome == Outcome.DRAW:
        series.draws += 1
    else:
        series.timeouts += 1
    series.lengths[fight.turn] += 1
    for ship in fight.ships:
        ship.tally.fates[ship.fate] += 1
    for final in series.finals:
        value = read_state(fight, final.ship, final.ship, final.reading)
        if not math.isnan(value):
            whole = math.floor(value)
            final.known += 1
            final.whole += whole
            final.fractions += int((value - whole) * FRACTION + 0.5)
