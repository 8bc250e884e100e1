"""`odds` and `hint`: trials from where the fight stands, on dice of their own."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from math import ceil
from time import perf_counter
from typing import NamedTuple

from shipctl import limits
from shipctl.combat.fight import AnyFight, AnyShip, Fate
from shipctl.combat.outcomes import arrive, meet_fate
from shipctl.findings import Refusal
from shipctl.table.background import background_rules
from shipctl.table.sitting import AUTO, DONE, WAIT, Sitting
from shipctl.trials.arenas import Arena
from shipctl.trials.runner import cores
from shipctl.trials.statistics import Z95, Interval, wilson

MARGIN = 0.01
# The trials from which `odds` judges how many it needs.
_FIRST_TRIALS = 1_000
# A hint shares these out among all the orders, and again among the better third.
_TRIALS_A_ROUND = 3_000
_ENTRIES_SHOWN = 4
_TRIALS_SHOWN = 2_000
# Few enough that Ctrl-C is soon noticed.
_STRETCH = 500
# How long each round of trials may take while the rules are not compiled.
_UNCOMPILED_SECONDS = 0.5


class Chance(NamedTuple):
    name: str
    win_rate: float
    ci95: Interval


class Odds(NamedTuple):
    turn: int
    sides: tuple[Chance, ...]


class Hint(NamedTuple):
    """Each Chance is named for an entry, and is the side's after it. The best comes first."""

    side: str
    entries: tuple[Chance, ...]


class _Count:
    """The trials so far from one position."""

    def __init__(self, arena: Arena, sides: int) -> None:
        self.arena, self.trials, self.wins = arena, 0, [0] * sides

    def chance(self, name: str, side: int) -> Chance:
        return Chance(name, self.wins[side] / self.trials, wilson(self.wins[side], self.trials))

    def score(self, side: int) -> float:
        """A fight that nobody wins counts as half."""
        return (self.wins[side] + (self.trials - sum(self.wins)) / 2) / self.trials


class Forecast:
    def __init__(self, sitting: Sitting, unknown: Collection[str], wait: bool) -> None:
        """The ships `unknown` take no part. With `wait`, it waits for a compile to end."""
        self._sitting, self._unknown = sitting, unknown
        self._background = background_rules(sitting.engagement)
        self._rules = self._background.get(wait)
        self._sides = [side.name for side in sitting.engagement.sides]
        digest = sha256(f"odds {sitting.seed} {len(sitting.journal)}".encode()).digest()
        self._seed, self._next_trial = int.from_bytes(digest) % limits.SEED, 0

    @property
    def caveat(self) -> str:
        if self._rules is not None:
            return ""
        if self._background.compiling:
            return "These are rough: the rules are still being compiled, which is done once."
        return "These are rough: the rules could not be compiled. `batch --compile` says why."

    def odds(self) -> Odds:
        count = self._count(self._sitting.live.position())
        self._play([count], _FIRST_TRIALS)
        while self._rules is not None and (needed := _trials_needed(count)) > count.trials:
            self._play([count], needed - count.trials)
        ships = self._sitting.engagement.ships
        known = sorted({ship.side for ship in ships if ship.name not in self._unknown})
        chances = (count.chance(self._sides[side], side) for side in known)
        return Odds(self._sitting.fight.turn, tuple(chances))

    def hint(self) -> Hint:
        sitting, offers = self._sitting, self._sitting.offers
        side = sitting.fight.actor.side.number
        positions = {
            offer.order: offers.position_after(offer.order) for offer in sitting.numbered_offers
        }
        idle = WAIT if sitting.guide.can_wait(sitting.fight) else DONE
        positions[idle] = offers.position_after(None)
        counts = {entry: self._count(position) for entry, position in positions.items()}
        for kept in (max(_ENTRIES_SHOWN, len(counts) // 3), _ENTRIES_SHOWN - 1):
            if len(counts) > kept:
                self._play(list(counts.values()), ceil(_TRIALS_A_ROUND / len(counts)))
                best = sorted(counts, key=lambda entry: -counts[entry].score(side))
                counts = {entry: counts[entry] for entry in best[:kept]}
        # The figures come from fresh dice, since those that picked an order overrate it.
        shown = {AUTO: self._count(sitting.live.position())}
        shown |= {entry: _Count(count.arena, len(self._sides)) for entry, count in counts.items()}
        self._play(list(shown.values()), _TRIALS_SHOWN)
        best = sorted(shown, key=lambda e: (-shown[e].wins[side], -shown[e].score(side)))
        return Hint(self._sides[side], tuple(shown[entry].chance(entry, side) for entry in best))

    def _count(self, position: AnyFight) -> _Count:
        for ship in position.ships:
            if ship.name in self._unknown:
                _leave_out(position, ship)
        if self._unknown and sum(side.active > 0 for side in position.sides) < 2:
            raise Refusal("no enemy is in sight, so there are no odds to give")
        arena = Arena(self._sitting.engagement, self._rules, None, position)
        return _Count(arena, len(self._sides))

    def _play(self, counts: Sequence[_Count], trials: int) -> None:
        """The same new trials from each position."""
        first = self._next_trial
        self._next_trial += trials
        if self._rules is None:
            deadline = perf_counter() + _UNCOMPILED_SECONDS
            for trial in range(first, first + trials):
                self._play_stretches(counts, [range(trial, trial + 1)])
                if perf_counter() > deadline:
                    break
            return
        starts = range(first, first + trials, _STRETCH)
        self._play_stretches(
            counts, [range(at, min(at + _STRETCH, first + trials)) for at in starts]
        )

    def _play_stretches(self, counts: Sequence[_Count], stretches: Sequence[range]) -> None:
        pool = ThreadPoolExecutor(cores() if self._rules else 1)
        try:
            jobs = [
                (count, len(stretch), pool.submit(count.arena.play, self._seed, stretch))
                for count in counts
                for stretch in stretches
            ]
            for count, trials, job in jobs:
                wins = job.result().totals.wins
                count.trials += trials
                count.wins = [old + new for old, new in zip(count.wins, wins, strict=True)]
        finally:
            pool.shutdown(cancel_futures=True)


def _leave_out(position: AnyFight, ship: AnyShip) -> None:
    if ship.fate == Fate.UNARRIVED:
        arrive(ship)
    meet_fate(position, ship, Fate.ESCAPED)


def _trials_needed(count: _Count) -> int:
    """For every side's rate to be within the margin, if it is as near a half as it may be."""
    intervals = (wilson(wins, count.trials) for wins in count.wins)
    rates = (min(max(0.5, low), high) for low, high in intervals)
    return max(ceil(rate * (1 - rate) * (Z95 / MARGIN) ** 2) for rate in rates)
