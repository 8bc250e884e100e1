"""What a search seeks, as one number for a design: the higher, the better."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import hypot, isnan, sqrt
from pathlib import Path
from typing import NamedTuple, Protocol

from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import NoSuchKey, read_entry
from shipctl.findings import Finding, Refusal
from shipctl.language.evaluation import ARITHMETIC, Operation, apply
from shipctl.language.expressions import Formula
from shipctl.language.schema import keys_of
from shipctl.model.engagement import Engagement, Measure, Question
from shipctl.rulesets import ruleset
from shipctl.trials.results import estimate
from shipctl.trials.statistics import Z95, half_width
from shipctl.trials.totals import Totals

# Within this of never or always, a rate says too little, and the damage done is a guide.
_FLAT = 0.05
_SLOPE = 0.04
_FATES = (Measure.DESTROYED, Measure.DISABLED)
# In standard errors: how far inside its limits `tune` keeps each figure.
_MARGIN = 3.5
# For a figure that cannot be known, such as the state of a ship that never survives.
_WORST = -1e6


class Score(NamedTuple):
    value: float
    # Its standard error.
    error: float
    # The value with a slope added where it is flat, so that near misses rank above routs.
    guide: float


class Fought(NamedTuple):
    engagement: Engagement
    totals: Totals


class Goal(Protocol):
    def score(self, fights: Sequence[Fought]) -> Score:
        """`fights` has one for each stage."""


class Wins(NamedTuple):
    """A side's share of wins, with a draw or a timeout as half."""

    # By stage.
    sides: Sequence[int]

    def score(self, fights: Sequence[Fought]) -> Score:
        scores = []
        for side, fought in zip(self.sides, fights, strict=True):
            totals = fought.totals
            trials, undecided = totals.trials, totals.draws + totals.timeouts
            wins = totals.wins[side] / trials
            value = wins + undecided / trials / 2
            variance = max(0, wins + undecided / trials / 4 - value**2)
            slope = _SLOPE * max(0, 1 - wins / _FLAT) * _lead(side, fought)
            scores.append(Score(value, sqrt((variance + 1 / trials) / trials), value + slope))
        return _mean(scores)


class Maximum:
    """The figure of `--maximize`, which each engagement holds as its one expectation."""

    def score(self, fights: Sequence[Fought]) -> Score:
        return _mean([_score(f.engagement.expectations[0].formula, f, _figure) for f in fights])


class Shortfall(NamedTuple):
    """0 or more if every expectation holds with a margin, and else minus how far they are off."""

    # The margin is for a batch of this many fights.
    trials: int

    def score(self, fights: Sequence[Fought]) -> Score:
        (fought,) = fights
        margin = _MARGIN * sqrt(fought.totals.trials / self.trials)
        formulas = (expectation.formula for expectation in fought.engagement.expectations)
        scores = [_score(formula, fought, _slack, margin) for formula in formulas]
        missed = [score for score in scores if score.value < 0]
        if not missed:
            return min(scores, key=lambda score: score.value / (score.error or 1e-12))
        values, errors, guides = zip(*missed, strict=True)
        return Score(sum(values), hypot(*errors), min(sum(guides), sum(values) / 100))


class FirstFigure:
    """What `tune` reports as its value: the first `win` in the expectations, or the first name."""

    @staticmethod
    def of(engagement: Engagement) -> tuple[str, Question]:
        inputs = (each for own in engagement.expectations for each in own.formula.inputs)
        named = [(text, question) for _, question, text in inputs]
        wins = [(text, question) for text, question in named if question.measure == Measure.WIN]
        return next(iter(wins or named), ("mean_turns", Question(Measure.MEAN_TURNS)))

    def score(self, fights: Sequence[Fought]) -> Score:
        ((engagement, totals),) = fights
        _, question = self.of(engagement)
        found = estimate(question, totals)
        return Score(found.value, half_width(found.ci95) / Z95, found.value)


def is_rate(question: Question) -> bool:
    return question.measure not in (Measure.MEAN_TURNS, Measure.FINAL)


def _mean(scores: Sequence[Score]) -> Score:
    values, errors, guides = zip(*scores, strict=True)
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
        return Score(_WORST, 0, _WORST)
    error = loss = 0.0
    for question, found in estimates.items():
        step = half_width(found.ci95) / Z95
        moved = [work_out(formula, values | {question: found.value + s}) for s in (-step, step)]
        shift = max((abs(each - value) for each in moved if not isnan(each)), default=0)
        error += shift
        if found.low < found.value < found.high:
            loss += margin * shift
    guide = work_out(formula, {q: rate + _slope(q, rate, fought) for q, rate in values.items()})
    return Score(value - loss, error, (value if isnan(guide) else guide) - loss)


def _registers(formula: Formula, values: Mapping[Question, float]) -> list[float]:
    registers = list(formula.registers)
    for register, question, _ in formula.inputs:
        registers[register] = values[question]
    return registers


def _figure(formula: Formula, values: Mapping[Question, float]) -> float:
    """The right side of `0 < (…)`."""
    registers = _registers(formula, values)
    for step in formula.steps[:-1]:
        registers[step.result] = apply(step.operation, registers[step.left], registers[step.right])
    return registers[formula.steps[-1].right]


def _slack(formula: Formula, values: Mapping[Question, float]) -> float:
    """How far a condition is from turning false; below 0, how far it is from turning true."""
    registers = _registers(formula, values)
    for step in formula.steps:
        left, right = registers[step.left], registers[step.right]
        if step.operation in ARITHMETIC:
            result = apply(step.operation, left, right)
        elif step.operation == Operation.NOT:
            result = -left
        elif step.operation in (Operation.AND, Operation.OR):
            left, right = (_WORST if isnan(each) else each for each in (left, right))
            result = max(left, right) if step.operation == Operation.OR else _both(left, right)
        else:
            # Turns and hit points are put on the scale of rates.
            gap = abs(right - left) / max(1, abs(left), abs(right))
            true = apply(step.operation, left, right)
            result = (gap + 1e-9) * (1 if true else -1)
        registers[step.result] = result
    return registers[formula.steps[-1].result]


def _both(left: float, right: float) -> float:
    return left + right if left < 0 and right < 0 else min(left, right)


def _slope(question: Question, rate: float, fought: Fought) -> float:
    if question.measure == Measure.WIN:
        nearness = _lead(question.about[0], fought)
    elif question.measure in _FATES:
        nearness = _harm(question.about, fought)
    elif question.measure == Measure.ESCAPED:
        nearness = 1 - _harm(question.about, fought)
    else:
        return 0
    never, always = max(0, 1 - rate / _FLAT), max(0, 1 - (1 - rate) / _FLAT)
    return _SLOPE * (never * nearness - always * (1 - nearness))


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


def expecting(
    engagement: EditableEngagement, option: str, condition: str | None, keep_own: bool = False
) -> EditableEngagement:
    """The engagement with a condition from the command line as its last expectation."""
    scene = engagement.scenario.scene
    expectations = scene.expectations if keep_own else ()
    if condition is not None:
        try:
            entry = read_entry(keys_of(type(scene))["expect"], f"expect {condition}", Path(option))
        except Refusal:
            example = 'win("Crew") > 70%' if keep_own else 'win("Crew") - destroyed("Kestrel")'
            raise Refusal(f"{option} cannot be read: write it as in '{example}'") from None
        expectations = (*expectations, entry.value)
    changed = engagement.expecting(expectations)
    findings: list[Finding] = []
    arranged = changed.arrange(findings)
    if arranged is None:
        error = next(finding for finding in findings if finding.blocks_play)
        raise NoSuchKey(f"{option}: {error.message}: {error.help}")
    return replace(changed, earlier=arranged)
