"""A batch's totals as rates with intervals, and its verdict on each `expect`."""

from statistics import median
from typing import NamedTuple

from shipctl.combat.fight import Fate
from shipctl.findings import Severity
from shipctl.model.engagement import Engagement, Expectation, Measure, Placed, Question
from shipctl.rulesets import ruleset
from shipctl.trials.line_results import TacticsResult, idle_lines, review_tactics
from shipctl.trials.series import FRACTION, NOTED, read_note
from shipctl.trials.statistics import Estimate, Interval, mean_of, mean_of_lots, percentile, wilson
from shipctl.trials.totals import ShipTotals, Totals, widest_margin


class SideResult(NamedTuple):
    name: str
    wins: int
    win_rate: float
    ci95: Interval
    points: int
    # Its win with the greatest lead in hit points; if it never won, its least deficit.
    best_trial: int


class ShipResult(NamedTuple):
    """The fates are counts of fights. The rest are means for one fight."""

    name: str
    side: str
    destroyed: int
    disabled: int
    escaped: int
    active: int
    damage_dealt: float
    damage_taken: float
    ammunition_spent: float


class Spread(NamedTuple):
    """Of the fights' lengths, in turns."""

    shortest: int
    p5: int
    median: int
    p95: int
    longest: int


class Verdict(NamedTuple):
    text: str
    passed: bool
    # Whether it could have gone the other way within sampling error.
    close: bool
    reason: str
    # What each name in it came to.
    values: dict[str, float]
    ci95: dict[str, Interval]


class VariantResult(NamedTuple):
    """One row of a grid. Its points, change and gain are those of the side that is studied."""

    settings: dict[str, int | float | str]
    as_written: bool
    points: int
    legal: bool
    problems: tuple[str, ...]
    # None if a problem keeps it from being fought.
    result: "BatchResult | None"
    # The number of the row that it is compared with.
    baseline: int | None = None
    # In its win rate.
    change: Estimate | None = None
    # What it costs more than that row, if the two differ only in what the side has bought.
    extra_points: int | None = None
    # The change for each point spent or saved, so that a loss is always negative.
    gain_per_point: Estimate | None = None
    # Among the rows that share its baseline.
    best_buy: bool = False


class BatchResult(NamedTuple):
    engagement: Engagement
    seed: int
    trials: int
    # Whether Ctrl-C cut it short.
    partial: bool
    draws: int
    draws_ci95: Interval
    timeouts: int
    timeouts_ci95: Interval
    mean_turns: float
    mean_turns_ci95: Interval
    turns: Spread
    # How many fights ended in each turn, for the turns in which any did.
    lengths: dict[int, int]
    typical_trial: int
    sides: tuple[SideResult, ...]
    # What the ships' `ammunition_spent` counts.
    ammunition: str
    ships: tuple[ShipResult, ...]
    tactics: tuple[TacticsResult, ...]
    warnings: tuple[str, ...]
    expectations: tuple[Verdict, ...]
    totals: Totals
    # With `vary`: the number of the side that is studied, and the grid.
    studied: int | None = None
    variants: tuple[VariantResult, ...] = ()

    @property
    def passed(self) -> bool:
        return all(verdict.passed for verdict in self.expectations)

    @property
    def margin(self) -> float:
        """The half-width of the widest interval of an outcome, in any variant."""
        variants = (row.result.totals for row in self.variants if row.result)
        return widest_margin([self.totals, *variants])


def summarize(engagement: Engagement, seed: int, totals: Totals, partial: bool) -> BatchResult:
    trials, game = totals.trials, ruleset(engagement.rules).game
    sides = tuple(
        SideResult(
            side.name,
            totals.wins[number],
            totals.wins[number] / trials,
            wilson(totals.wins[number], trials),
            sum(ship.vessel.points for ship in engagement.ships if ship.side == number),
            totals.bests[number].trial,
        )
        for number, side in enumerate(engagement.sides)
    )
    ships = zip(engagement.ships, totals.ships, strict=True)
    tactics = review_tactics(engagement, totals, game)
    length = mean_of(totals.lengths)
    return BatchResult(
        engagement=engagement,
        seed=seed,
        trials=trials,
        partial=partial,
        draws=totals.draws,
        draws_ci95=wilson(totals.draws, trials),
        timeouts=totals.timeouts,
        timeouts_ci95=wilson(totals.timeouts, trials),
        mean_turns=length.value,
        mean_turns_ci95=length.ci95,
        turns=Spread(*(percentile(totals.lengths, percent) for percent in (0, 5, 50, 95, 100))),
        lengths={turns: fights for turns, fights in enumerate(totals.lengths) if fights},
        typical_trial=typical_trial(totals),
        sides=sides,
        ammunition=game.ammunition,
        ships=tuple(_ship(placed, sides[placed.side].name, own, trials) for placed, own in ships),
        tactics=tactics,
        warnings=(*_why_never_decided(engagement, totals), *idle_lines(tactics, engagement.name)),
        expectations=tuple(_judge(expectation, totals) for expectation in engagement.expectations),
        totals=totals,
    )


def _why_never_decided(engagement: Engagement, totals: Totals) -> list[str]:
    """The game's own warnings about the engagement, if every fight of it timed out."""
    if totals.timeouts < totals.trials:
        return []
    findings = ruleset(engagement.rules).check_engagement(engagement)
    return [f"{f.place}: {f.message}" for f in findings if f.severity is Severity.WARNING]


def _ship(placed: Placed, side: str, totals: ShipTotals, trials: int) -> ShipResult:
    fates = (Fate.DESTROYED, Fate.DISABLED, Fate.ESCAPED, Fate.ACTIVE)
    destroyed, disabled, escaped, active = (totals.fates[fate] for fate in fates)
    sums = (totals.damage_dealt, totals.damage_taken, totals.ammunition_spent)
    means = (total / trials for total in sums)
    return ShipResult(placed.name, side, destroyed, disabled, escaped, active, *means)


def typical_trial(totals: Totals) -> int:
    """Among the noted trials: the commonest ending, the median length, then median hit points."""
    endings, turns, hit_points = zip(*map(read_note, totals.noted), strict=True)
    noted = range(min(NOTED, totals.trials))
    commonest = max((endings[trial] for trial in noted), key=totals.endings.__getitem__)
    alike = [trial for trial in noted if endings[trial] == commonest]
    length, left = percentile(totals.lengths, 50), median(hit_points[trial] for trial in alike)
    return min(alike, key=lambda trial: (abs(turns[trial] - length), abs(hit_points[trial] - left)))


def estimate(question: Question, totals: Totals) -> Estimate:
    """For a name that several ships share, the mean over them."""
    measure, about, trials = question.measure, question.about, totals.trials
    if measure == Measure.MEAN_TURNS:
        return mean_of(totals.lengths)
    if question.state is not None:
        each = [mean_of_lots(*totals.finals[ship, question.state], FRACTION) for ship in about]
    else:
        if measure in (Measure.DRAWS, Measure.TIMEOUTS):
            counts = [totals.draws if measure == Measure.DRAWS else totals.timeouts]
        elif measure == Measure.WIN:
            counts = [totals.wins[side] for side in about]
        else:
            counts = [totals.ships[ship].fates[Fate[measure.name]] for ship in about]
        each = [Estimate(count / trials, *wilson(count, trials)) for count in counts]
    return Estimate(*(sum(column) / len(each) for column in zip(*each, strict=True)))


def _judge(expectation: Expectation, totals: Totals) -> Verdict:
    formula = expectation.formula
    estimates = {question: estimate(question, totals) for _, question, _ in formula.inputs}
    values = {question: found.value for question, found in estimates.items()}
    passed = formula.holds(values.__getitem__)
    # Each estimate in turn is moved to the ends of its interval. Something that never happened, or
    # always did, is taken as exact, or else `draws == 0` would always count as close.
    close = any(
        formula.holds((values | {question: end}).__getitem__) != passed
        for question, found in estimates.items()
        for end in found.ci95
        if found.low < found.value < found.high or not passed
    )
    named = {text: estimates[question] for _, question, text in formula.inputs}
    return Verdict(
        formula.text,
        passed,
        close,
        expectation.reason,
        {text: found.value for text, found in named.items()},
        {text: found.ci95 for text, found in named.items()},
    )
