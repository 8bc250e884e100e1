"""What a search seeks, as one number for a design: the higher, the better."""

from collections.abc import Callable, Mapping, Sequence
from math import hypot, isnan, sqrt
from typing import NamedTuple, Protocol

from shipctl.language.expressions import Formula
from shipctl.model.engagement import Engagement, Measure, Question
from shipctl.search.slack import WORST, figure, slack
from shipctl.search.slopes import Fought, slope, slope_of_wins
from shipctl.trials.results import estimate
from shipctl.trials.statistics import Z95, Estimate, half_width, wilson

# In standard errors: how far inside its limits `tune` keeps each figure.
MARGIN = 3.5


class Score(NamedTuple):
    value: float
    # Its standard error.
    error: float
    # The value with a slope added where it is flat, so that a narrow loss ranks above a heavy one.
    guide: float
    # The name in the formula whose error moves it most, and whether more of that would raise it.
    wants: tuple[str, bool] | None = None


class Goal(Protocol):
    def score(self, fights: Sequence[Fought]) -> Score:
        """`fights` has one for each matchup."""


class Figure(Protocol):
    def measure(self, fights: Sequence[Fought]) -> Estimate:
        """As a report gives it. `fights` has one for each matchup, all of as many trials."""


class Wins(NamedTuple):
    """A side's share of wins, with a draw or a timeout as half."""

    # By matchup.
    sides: Sequence[int]

    def score(self, fights: Sequence[Fought]) -> Score:
        scores = []
        for side, fought in zip(self.sides, fights, strict=True):
            totals = fought.totals
            trials, undecided = totals.trials, totals.draws + totals.timeouts
            wins = totals.wins[side] / trials
            value = wins + undecided / trials / 2
            variance = max(0, wins + undecided / trials / 4 - value**2)
            guide = value + slope_of_wins(side, wins, fought)
            scores.append(Score(value, sqrt((variance + 1 / trials) / trials), guide))
        return _mean(scores)

    def measure(self, fights: Sequence[Fought]) -> Estimate:
        if not any(fought.totals.draws or fought.totals.timeouts for fought in fights):
            return _as_rate(self.score(fights), fights)
        value, low, high = _with_errors(self.score(fights))
        return Estimate(value, max(0, low), min(1, high))


class Maximum:
    """The figure of `--maximize`, which each engagement holds as its one expectation."""

    def score(self, fights: Sequence[Fought]) -> Score:
        return _mean([_score(f.engagement.expectations[0].formula, f, figure) for f in fights])

    def measure(self, fights: Sequence[Fought]) -> Estimate:
        formula = fights[0].engagement.expectations[0].formula
        rates = [question for _, question, _ in formula.inputs if is_rate(question)]
        # The one step is the comparison with 0.
        if rates and len(formula.steps) == 1:
            return _as_rate(self.score(fights), fights)
        return _with_errors(self.score(fights))


class Shortfall(NamedTuple):
    """0 or more if every expectation holds with a margin, and else minus how far they are off."""

    # The margin is for a batch of this many fights.
    trials: int
    # The numbers of the expectations that count.
    sought: Sequence[int]

    def score(self, fights: Sequence[Fought]) -> Score:
        (fought,) = fights
        margin = MARGIN * sqrt(fought.totals.trials / self.trials)
        formulas = (fought.engagement.expectations[number].formula for number in self.sought)
        scores = [_score(formula, fought, slack, margin) for formula in formulas]
        missed = [score for score in scores if score.value < 0]
        if not missed:
            return min(scores, key=lambda score: score.value / (score.error or 1e-12))
        values, errors, guides, _ = zip(*missed, strict=True)
        worst = min(missed, key=lambda score: score.value)
        # The slopes may not make a miss look like a hit.
        guide = min(sum(guides), sum(values) / 100)
        return Score(sum(values), hypot(*errors), guide, worst.wants)


class FirstFigure:
    """What `tune` reports as its value: the first `win` in the expectations, or the first name."""

    @staticmethod
    def of(engagement: Engagement) -> tuple[str, Question]:
        inputs = (each for own in engagement.expectations for each in own.formula.inputs)
        named = [(text, question) for _, question, text in inputs]
        wins = [(text, question) for text, question in named if question.measure == Measure.WIN]
        return next(iter(wins or named), ("mean_turns", Question(Measure.MEAN_TURNS)))

    def measure(self, fights: Sequence[Fought]) -> Estimate:
        ((engagement, totals),) = fights
        _, question = self.of(engagement)
        return estimate(question, totals)


def is_rate(question: Question) -> bool:
    return question.measure not in (Measure.MEAN_TURNS, Measure.FINAL)


def _as_rate(score: Score, fights: Sequence[Fought]) -> Estimate:
    trials = sum(fought.totals.trials for fought in fights)
    count = round(score.value * trials, 6)
    return Estimate(count / trials, *wilson(count, trials))


def _with_errors(score: Score) -> Estimate:
    return Estimate.around(score.value, Z95 * score.error)


def _mean(scores: Sequence[Score]) -> Score:
    values, errors, guides, _ = zip(*scores, strict=True)
    return Score(sum(values) / len(scores), hypot(*errors) / len(scores), sum(guides) / len(scores))


def _score(
    formula: Formula,
    fought: Fought,
    work_out: Callable[[Formula, Mapping[Question, float]], float],
    margin: float = 0,
) -> Score:
    """The errors of its names are added, which errs on the wide side. With a `margin`, each name
    is moved by that many errors in the worse direction, unless it never varied.
    """
    estimates = {question: estimate(question, fought.totals) for _, question, _ in formula.inputs}
    values = {question: found.value for question, found in estimates.items()}
    value = work_out(formula, values)
    if isnan(value):
        return Score(WORST, 0, WORST)
    error = loss = greatest = 0.0
    wants = None
    for _, question, name in formula.inputs:
        found = estimates[question]
        step = half_width(found.ci95) / Z95
        less, more = (
            work_out(formula, values | {question: found.value + s}) for s in (-step, step)
        )
        shift = max((abs(each - value) for each in (less, more) if not isnan(each)), default=0)
        error += shift
        if shift > greatest:
            greatest, wants = shift, (name, more > less)
        if found.low < found.value < found.high:
            loss += margin * shift
    guide = work_out(formula, {q: rate + slope(q, rate, fought) for q, rate in values.items()})
    return Score(value - loss, error, (value if isnan(guide) else guide) - loss, wants)
