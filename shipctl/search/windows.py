"""What an engagement's expectations leave of each rate, worked out before any fight."""

from math import ceil, inf
from typing import NamedTuple

from shipctl.language.evaluation import Operation
from shipctl.language.expressions import Formula
from shipctl.model.engagement import Engagement, Question
from shipctl.search.goals import MARGIN, is_rate
from shipctl.search.measuring import MOST_FIGHTS
from shipctl.search.slack import slack
from shipctl.trials.statistics import Z95

_RATES = [thousandths / 1000 for thousandths in range(1001)]


class Demands(NamedTuple):
    # The numbers of the expectations to meet: all but those that a later one contradicts.
    sought: list[int]
    # The fights in which `tune`'s margin takes only half of the narrowest window.
    trials: int
    # Whether some window is narrower than the sampling error of the longest report.
    too_narrow: bool
    # Why not every expectation can hold.
    notes: list[str]


class _Window(NamedTuple):
    # The rate that meets some formulas best, and by how much: below 0 if none does.
    slack: float
    middle: float

    def trials(self, errors: float) -> float:
        """The fights in which its slack is so many standard errors."""
        if self.slack <= 0:
            return inf
        return self.middle * (1 - self.middle) * (errors / self.slack) ** 2


def demands_of(engagement: Engagement) -> Demands:
    formulas = [expectation.formula for expectation in engagement.expectations]
    rates = {q: text for formula in formulas for _, q, text in formula.inputs if is_rate(q)}
    sought, trials, too_narrow, notes = list(range(len(formulas))), 0.0, False, []
    for question, name in rates.items():
        kept: list[Formula] = []
        for number in sought[::-1]:
            formula = formulas[number]
            if not _limits(formula, question):
                continue
            if _contradicts(formula, kept, question):
                sought.remove(number)
                notes.append(
                    f"`{formula.text}` cannot hold together with {_listed(kept)}, so the search "
                    "left it out. Change it in the file, or remove it."
                )
            else:
                kept.append(formula)
        window = _window(kept, question)
        if window.trials(Z95) > MOST_FIGHTS:
            too_narrow = True
            notes.append(f"No value of {name} meets {_listed(kept)} by more than sampling error.")
        else:
            trials = max(trials, window.trials(2 * MARGIN))
    return Demands(sought, ceil(trials), too_narrow, notes)


def _limits(formula: Formula, question: Question) -> bool:
    """Whether it names the rate, and can be judged with its other names taken as favorable."""
    named = [each for _, each, _ in formula.inputs]
    negates = any(step.operation == Operation.NOT for step in formula.steps)
    return question in named and (len(named) == 1 or not negates)


def _contradicts(formula: Formula, others: list[Formula], question: Question) -> bool:
    apart = min(_window([formula], question).slack, _window(others, question).slack)
    return apart > 0 > _window([formula, *others], question).slack


def _window(formulas: list[Formula], question: Question) -> _Window:
    def least_slack(rate: float) -> float:
        return min((slack(each, {question: rate}, unknown=1) for each in formulas), default=1)

    return max(_Window(least_slack(rate), rate) for rate in _RATES)


def _listed(formulas: list[Formula]) -> str:
    return " and ".join(f"`{formula.text}`" for formula in reversed(formulas))
