"""A state as what a ship has lost, and a loss as a share of what was paid."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from shipctl.language.words import Reference, fold
from shipctl.model.state import Lasting, Price, StartingState, State, StateLine
from shipctl.model.vessel import Vessel


def as_losses(vessel: Vessel[Any, Any], states: Iterable[State]) -> StartingState:
    """Its state, with each rating and store given as a loss, part by part."""
    by_word = {state.word: state for state in states}
    lines = (
        loss for line in vessel.state.values() for loss in _losses(line, by_word[line.word], vessel)
    )
    return {line.slot: line for line in lines}


def _losses(line: StateLine, state: State, vessel: Vessel[Any, Any]) -> Iterator[StateLine]:
    if not state.lasts or not state.lasts.built:
        yield line
    for name, built in state.built(vessel).items():
        if line.part is None or line.part.folded == fold(name):
            lost = max(0, built - line.value) if line.lost is None else line.lost
            part = line.part or (Reference(name) if name else None)
            yield line._replace(part=part).losing(lost, built)


def with_same_losses(
    losses: StartingState, vessel: Vessel[Any, Any], states: Iterable[State]
) -> StartingState:
    """The state of another design that has lost as much, of the parts that it has."""
    built = {
        (state.word, fold(name)): amount
        for state in states
        for name, amount in state.built(vessel).items()
    }
    return {
        slot: line if line.lost is None else line.losing(line.lost, built[slot])
        for slot, line in losses.items()
        if line.lost is None or slot in built
    }


def is_harm(line: StateLine) -> bool:
    """Whether a line of `as_losses` leaves the ship other than as it was built."""
    return bool(line.value if line.lost is None else line.lost)


def share_of_price(vessel: Vessel[Any, Any], item: str, lost: int, built: int) -> Price:
    """`item` is a line of its ledger, which has any catalogue's price in it."""
    paid = sum(cost.points for cost in vessel.ledger if cost.item == item)
    lost = min(lost, built)
    return Price(
        Fraction(paid * lost, max(1, built)), f"{lost:,} of {built:,}, bought for {paid:,}"
    )


def rating(word: str, loss_word: str = "lost") -> Lasting:
    """For a state that is named as the stat that it starts from, and as its line in the ledger."""
    return Lasting(
        built=lambda vessel: {"": vessel.stat(word)},
        loss_word=loss_word,
        price=lambda vessel, line: share_of_price(vessel, word, line.lost or 0, vessel.stat(word)),
    )
