"""How a ship's `state` has changed: the damage that it has taken, and the repairs made."""

from collections.abc import Iterator
from fractions import Fraction

from shipctl import rulesets
from shipctl.differences.changes import Change, Wear, state_key, state_shown
from shipctl.language.plain import Plain
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.model.losses import as_losses, is_harm
from shipctl.model.state import State, StateLine


def state_changes(old: AnyVessel, new: AnyVessel) -> Iterator[Change]:
    """They are compared as losses, so that the same damage after a refit is no change."""
    if not old.state and not new.state:
        # Asking for the game's states would load its combat rules.
        return
    states = {state.word: state for state in rulesets.ruleset(new.rules).states}
    earlier, later = (
        {
            slot: line
            for slot, line in as_losses(ship, states.values()).items()
            if is_harm(line) or not states[line.word].lasts
        }
        for ship in (old, new)
    )
    for slot, line in {**earlier, **later}.items():
        state, was, now = states[line.word], earlier.get(slot), later.get(slot)
        if was and now and _amount(was) == _amount(now):
            continue
        change = Change(state_key(line), _shown(state, old, was), _shown(state, new, now))
        if not state.lasts:
            yield change._replace(free=True)
        elif _amount(now) > _amount(was):
            yield change._replace(wear=Wear.DAMAGE, bill=_bill(state, new, now, was))
        elif line.part and line.part.folded not in map(fold, state.built(new)):
            # The loss has left the ship with its part.
            yield change
        else:
            yield change._replace(wear=Wear.REPAIR, bill=_bill(state, old, was, now))


def _amount(line: StateLine | None) -> float:
    if line is None:
        return 0
    return float(line.value if line.lost is None else line.lost)


def _shown(state: State, ship: AnyVessel, loss: StateLine | None) -> Plain:
    """As the file has it, where one line may stand for every part."""
    if loss is None:
        return None
    return state_shown(state, ship.state.get(loss.slot) or ship.state[loss.word, ""])


def _bill(
    state: State, ship: AnyVessel, worse: StateLine | None, better: StateLine | None
) -> float:
    """Both are priced on the ship that has the worse, so that a refit is no part of the bill."""

    def price(line: StateLine | None) -> Fraction:
        if not (line and state.lasts and state.lasts.price):
            return Fraction(0)
        points, _ = state.lasts.price(ship, line)
        return points

    return float(price(worse) - price(better))
