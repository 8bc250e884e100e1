"""Dice that give the same numbers compiled or not: splitmix64, seeded from a seed and a trial."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from shipctl.language.words import word_of
from shipctl.portable import log_only, rule, u64

_GOLDEN = 0x9E3779B97F4A7C15


class Die(NamedTuple):
    """A die that is about to be rolled: whose it is, and what for."""

    sides: int
    ship: str
    purpose: str
    crew: str | None
    target: str | None
    # How many dice of the same roll are still to fall, counting this one.
    left: int


class StoppedAtDie(Exception):
    def __init__(self, die: Die) -> None:
        self.die = die


@dataclass(slots=True)
class Cup:
    """The state of one fight's dice."""

    state: int = 0
    # The next draw is mixed ahead of time, so that a rule never waits for it.
    ahead: int = 0
    # A fight that stopped at a die goes on from its last decision, and so has to make the draws
    # since then again. These are their results, and how many of them have yet to be repeated.
    earlier: tuple[int, ...] = ()
    to_repeat: int = 0
    # Uncompiled only: which dice to stop at, and the draws since the last decision.
    stops_at: Callable[[Die], bool] | None = None
    drawn: list[int] | None = None


@rule
def _mix_high_bits(value: int) -> int:
    """All of splitmix64 but its last step, which changes none of the 31 highest bits."""
    value = u64((value ^ (value >> 30)) * u64(0xBF58476D1CE4E5B9))
    return u64((value ^ (value >> 27)) * u64(0x94D049BB133111EB))


@rule
def _mix(value: int) -> int:
    value = _mix_high_bits(value)
    return value ^ (value >> 31)


@rule
def shake(cup: Cup, seed: int, trial: int) -> None:
    """Each trial's dice depend on nothing but the seed and its own number."""
    stream = _mix(u64(u64(seed) + u64(_GOLDEN)))
    cup.state = _mix(u64(stream + u64(trial) * u64(_GOLDEN)))
    _advance(cup)


@rule
def _advance(cup: Cup) -> None:
    state = u64(u64(cup.state) + u64(_GOLDEN))
    cup.state, cup.ahead = state, _mix_high_bits(state) >> 22


@rule
def lot(cup: Cup, options: int) -> int:
    """One of 0 to `options` − 1, to settle a tie. Up to 2**20 options, none is off by 1e-6."""
    if cup.to_repeat > 0:
        return _repeat(cup)
    result = (cup.ahead * options) >> 42
    _advance(cup)
    _note(cup, result)
    return result


@rule
def _repeat(cup: Cup) -> int:
    cup.to_repeat -= 1
    return cup.earlier[len(cup.earlier) - 1 - cup.to_repeat]


@log_only
def _note(cup: Cup, result: int) -> None:
    if cup.drawn is not None:
        cup.drawn.append(result)


@rule
def face(cup: Cup, sides: int) -> int:
    """Apart from `lot`, so that a test can rig the dice and leave ties alone."""
    return lot(cup, sides) + 1


def roll(
    cup: Cup,
    sides: int,
    ship: Any,
    purpose: str | Enum,
    *,
    member: int | None = None,
    target: Any = None,
    left: int = 1,
) -> int:
    """Roll one die. All that follows `sides` is its label, which is left out when compiled."""
    if cup.stops_at is not None and cup.to_repeat == 0:
        die = Die(
            sides,
            ship.name,
            purpose if isinstance(purpose, str) else word_of(purpose),
            None if member is None else ship.crew_names[member],
            None if target is None or target is ship else target.name,
            left,
        )
        if cup.stops_at(die):
            raise StoppedAtDie(die)
    return face(cup, sides)
