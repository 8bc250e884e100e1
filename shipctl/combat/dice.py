"""Dice that give the same numbers compiled or not: splitmix64, seeded from a seed and a trial."""

from dataclasses import dataclass

from shipctl.portable import rule, u64

_GOLDEN = 0x9E3779B97F4A7C15


@dataclass(slots=True)
class Cup:
    """The state of one fight's dice."""

    state: int = 0
    # The next draw is mixed ahead of time, so that a rule never waits for it.
    ahead: int = 0


@rule
def _mix(value: int) -> int:
    value = u64((value ^ (value >> 30)) * u64(0xBF58476D1CE4E5B9))
    value = u64((value ^ (value >> 27)) * u64(0x94D049BB133111EB))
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
    cup.state, cup.ahead = state, _mix(state) >> 22


@rule
def lot(cup: Cup, options: int) -> int:
    """One of 0 to `options` − 1, to settle a tie. Up to 2**20 options, none is off by 1e-6."""
    drawn = cup.ahead
    _advance(cup)
    return (drawn * options) >> 42


@rule
def _face(cup: Cup, sides: int) -> int:
    """Apart from `roll` and from `lot`, so that a test can rig the dice and leave ties alone."""
    return lot(cup, sides) + 1


@rule
def roll(cup: Cup, sides: int) -> int:
    return _face(cup, sides)
