"""What ranks designs where a rate is flat at never or always: the damage that they do."""

from collections.abc import Sequence
from typing import NamedTuple

from shipctl.model.engagement import Engagement, Measure, Question
from shipctl.rulesets import ruleset
from shipctl.trials.totals import Totals

# Within this of never or always, a rate says too little, and the damage done is a guide.
_FLAT = 0.05
_SLOPE = 0.04
_FATES = (Measure.DESTROYED, Measure.DISABLED)


class Fought(NamedTuple):
    engagement: Engagement
    totals: Totals


def slope_of_wins(side: int, wins: float, fought: Fought) -> float:
    """What to add to a side's share of wins, if it seldom has any."""
    return _SLOPE * _near_never(wins) * _lead(side, fought)


def slope(question: Question, rate: float, fought: Fought) -> float:
    """What to add to a rate that is near never or always."""
    if question.measure == Measure.WIN:
        nearness = _lead(question.about[0], fought)
    elif question.measure in _FATES:
        nearness = _harm(question.about, fought)
    elif question.measure == Measure.ESCAPED:
        nearness = 1 - _harm(question.about, fought)
    else:
        return 0
    never, always = _near_never(rate), _near_never(1 - rate)
    return _SLOPE * (never * nearness - always * (1 - nearness))


def _near_never(rate: float) -> float:
    return max(0, 1 - rate / _FLAT)


def _lead(side: int, fought: Fought) -> float:
    """From 0 to 1: the harm that a side does, and the harm that it is spared."""
    ships = fought.engagement.ships
    own = [ship.number for ship in ships if ship.side == side]
    enemies = [ship.number for ship in ships if ship.side != side]
    return (3 * _harm(enemies, fought) + 1 - _harm(own, fought)) / 4


def _harm(numbers: Sequence[int], fought: Fought) -> float:
    """From 0 to 1, by the damage that these ships take for their hit points, and how soon."""
    engagement, totals = fought
    hit_points = ruleset(engagement.rules).hit_points
    ships = [engagement.ships[number] for number in numbers]
    whole = sum(hit_points(ship.vessel, ship.state) for ship in ships) or 1
    taken = sum(totals.ships[number].damage_taken for number in numbers) / totals.trials / whole
    turns = sum(turn * fights for turn, fights in enumerate(totals.lengths)) / totals.trials
    return min(1, taken) * (0.8 + 0.2 / max(1, turns))
