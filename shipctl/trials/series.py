"""Trial after trial of one fight, and the running totals. The same code runs compiled or not."""

import math
from dataclasses import dataclass

from shipctl.combat.copying import Snapshot
from shipctl.combat.fight import AnyFight, AnyShip, Fate, Outcome
from shipctl.combat.play import play
from shipctl.model.engagement import Engagement
from shipctl.model.state import State
from shipctl.portable import Tally, rule

# The most trials that one series plays, which keeps every sum within 64 bits.
MOST_TRIALS = 1 << 15
# The first trials are noted one by one, so that a typical fight can be picked from among them.
NOTED = 100
# States are summed as whole numbers, in two parts, so that the order of adding changes nothing.
FRACTION = 1 << 32
# They are summed in this many lots, whose spread gives their sampling error.
LOTS = 64
_MARKS_A_WORD = 32
# Above any count of turns or of sides, so that those can be packed with another in one integer.
_PACKING = 1 << 14
# A fight's merit for a side ranks winning, then its lead in hit points, then speed.
_WINNING = 1 << 60


@dataclass(slots=True)
class FinalTally(Tally):
    """The sums, lot by lot, of one ship's state as each fight ends, for `expect final(…)`."""

    ship: AnyShip
    state: State
    known: list[int]
    whole: list[int]
    fractions: list[int]


@dataclass(slots=True)
class SideTally(Tally):
    number: int
    ships: tuple[AnyShip, ...]
    # A bit for each trial that it won. Empty unless it is to be compared with a variant.
    marks: list[int]
    wins: int = 0
    best_merit: int = -_WINNING
    best_trial: int = 0
    # What its ships had left in the latest fight.
    hit_points: int = 0


@dataclass(slots=True)
class Series(Tally):
    fight: AnyFight
    sides: tuple[SideTally, ...]
    finals: tuple[FinalTally, ...]
    # How many fights ended in each turn.
    lengths: list[int]
    # A packed integer for each noted trial, which `read_note` takes apart.
    noted: list[int]
    draws: int = 0
    timeouts: int = 0
    # Uncompiled only: what `rewind` puts back.
    start: Snapshot | None = None


def new_series(engagement: Engagement, fight: AnyFight, marked: int | None = None) -> Series:
    """`marked` is the side, if any, whose wins are kept trial by trial."""
    asked = {
        (number, question.state): None
        for expectation in engagement.expectations
        for _, question, _ in expectation.formula.inputs
        if question.state is not None
        for number in question.about
    }
    finals = tuple(
        FinalTally(fight.ships[number], state, [0] * LOTS, [0] * LOTS, [0] * LOTS)
        for number, state in asked
    )
    sides = tuple(
        SideTally(
            side.number,
            tuple(ship for ship in fight.ships if ship.side is side),
            [0] * (MOST_TRIALS // _MARKS_A_WORD if side.number == marked else 0),
        )
        for side in fight.sides
    )
    return Series(fight, sides, finals, [0] * (fight.turn_limit + 1), [0] * NOTED)


def read_note(note: int) -> tuple[int, int, int]:
    """A trial's ending, its turns, and the hit points that were left on the field."""
    return note % _PACKING, note // _PACKING % _PACKING, note // _PACKING**2


def rewind(series: Series) -> None:
    """Put the fight back as it was at the first trial. Compiled, this is one copy of memory."""
    if series.start is None:
        series.start = Snapshot(series.fight)
    series.start.restore()


@rule
def play_trials(series: Series, seed: int, first: int, count: int) -> None:
    for trial in range(first, first + count):
        rewind(series)
        play(series.fight, seed, trial)
        _count(series, trial, trial - first)
        for final in series.finals:
            _count_final(series.fight, final, trial & (LOTS - 1))


@rule
def _count(series: Series, trial: int, position: int) -> None:
    fight = series.fight
    # A side's number, or after those a draw and a timeout.
    ending = fight.winner
    if fight.outcome == Outcome.DRAW:
        series.draws += 1
        ending = len(series.sides)
    elif fight.outcome == Outcome.TIMEOUT:
        series.timeouts += 1
        ending = len(series.sides) + 1
    series.lengths[fight.turn] += 1

    on_the_field = 0
    for side in series.sides:
        left = 0
        for ship in side.ships:
            # One that never arrived is as able to fight as it was.
            fate = Fate.ACTIVE if ship.fate == Fate.UNARRIVED else ship.fate
            ship.tally.fates[fate] += 1
            if fate == Fate.ACTIVE or fate == Fate.ESCAPED:
                left += ship.hit_points
        side.hit_points = left
        on_the_field += left
    for side in series.sides:
        won = int(side.number == ending)
        side.wins += won
        merit = won * _WINNING + (2 * side.hit_points - on_the_field) * _PACKING - fight.turn
        if merit > side.best_merit:
            side.best_merit, side.best_trial = merit, trial
        if len(side.marks) > 0:
            side.marks[position // _MARKS_A_WORD] |= won << (position % _MARKS_A_WORD)
    if trial < NOTED:
        series.noted[trial] = (on_the_field * _PACKING + fight.turn) * _PACKING + ending


@rule
def _count_final(fight: AnyFight, final: FinalTally, lot: int) -> None:
    value = float(final.state.read(fight, final.ship))
    if not math.isnan(value):
        whole = math.floor(value)
        final.known[lot] += 1
        final.whole[lot] += whole
        final.fractions[lot] += int((value - whole) * FRACTION + 0.5)
