"""A batch's totals as rates with intervals, and its verdict on each `expect`."""

from typing import NamedTuple

from shipctl.combat.fight import Fate
from shipctl.model.engagement import Engagement, Expectation, Measure, Question
from shipctl.trials.statistics import mean_and_margin, wilson
from shipctl.trials.totals import Totals


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


class SideResult(NamedTuple):
    name: str
    wins: int
    win_rate: float
    ci95: tuple[float, float]


class ShipResult(NamedTuple):
    """The fates are counts of fights."""

    name: str
    side: str
    destroyed: int
    disabled: int
    escaped: int


class Verdict(NamedTuple):
    text: str
    passed: bool
    # Whether it could have gone the other way within sampling error.
    close: bool
    reason: str
    # What each name in it came to.
    values: dict[str, float]


class BatchResult(NamedTuple):
    engagement: Engagement
    seed: int
    trials: int
    draws: int
    timeouts: int
    mean_turns: float
    sides: tuple[SideResult, ...]
    ships: tuple[ShipResult, ...]
    expectations: tuple[Verdict, ...]
    totals: Totals

    @property
    def passed(self) -> bool:
        return all(verdict.passed for verdict in self.expectations)


def summarize(engagement: Engagement, seed: int, totals: Totals) -> BatchResult:
    trials = totals.trials
    sides = tuple(
        SideResult(side.name, wins, wins / trials, wilson(wins, trials))
        for side, wins in zip(engagement.sides, totals.wins, strict=True)
    )
    ships = tuple(
        ShipResult(
            placed.name,
            sides[placed.side].name,
            ship.fates[Fate.DESTROYED],
            ship.fates[Fate.DISABLED],
            ship.fates[Fate.ESCAPED],
        )
        for placed, ship in zip(engagement.ships, totals.ships, strict=True)
    )
    verdicts = tuple(_judge(expectation, totals) for expectation in engagement.expectations)
    mean_turns, _ = mean_and_margin(totals.lengths)
    return BatchResult(
        engagement,
        seed,
        trials,
        totals.draws,
        totals.timeouts,
        mean_turns,
        sides,
        ships,
        verdicts,
        totals,
    )


def estimate(question: Question, totals: Totals) -> Estimate:
    """For a name that several ships share, the mean over them."""
    measure, about, trials = question.measure, question.about, totals.trials
    if measure == Measure.MEAN_TURNS:
        mean, margin = mean_and_margin(totals.lengths)
        return Estimate(mean, mean - margin, mean + margin)
    if measure == Measure.FINAL:
        mean = sum(totals.finals[ship, question.reading].mean for ship in about) / len(about)
        return Estimate(mean, mean, mean)
    if measure in (Measure.DRAWS, Measure.TIMEOUTS):
        counts = [totals.draws if measure == Measure.DRAWS else totals.timeouts]
    elif measure == Measure.WIN:
        counts = [totals.wins[side] for side in about]
    else:
        counts = [totals.ships[ship].fates[Fate[measure.name]] for ship in about]
    each = [(count / trials, *wilson(count, trials)) for count in counts]
    return Estimate(*(sum(column) / len(each) for column in zip(*each, strict=True)))


def _judge(expectation: Expectation, totals: Totals) -> Verdict:
    formula = expectation.formula
    estimates = {question: estimate(question, totals) for _, question, _ in formula.inputs}
    values = {question: found.value for question, found in estimates.items()}
    passed = formula.holds(values.__getitem__)
    # Each estimate in turn is moved to the ends of its interval. Something that never happened, or
    # always did, is taken at its word, or else `draws == 0` would always be a close call.
    close = any(
        formula.holds((values | {question: end}).__getitem__) != passed
        for question, found in estimates.items()
        for end in (found.low, found.high)
        if found.low < found.value < found.high or not passed
    )
    named = {text: values[question] for _, question, text in formula.inputs}
    return Verdict(formula.text, passed, close, expectation.reason, named)
