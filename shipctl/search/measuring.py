"""The figures of a report, from dice that the search never saw."""

from collections.abc import Callable, Iterator
from math import hypot
from random import Random
from typing import NamedTuple

from shipctl import limits
from shipctl.language.schema import Block
from shipctl.search.contest import Contest, Ranking
from shipctl.search.dimensions import Plain, Point, with_value
from shipctl.search.goals import Fought, Goal
from shipctl.search.results import Change, Figures
from shipctl.search.space import Space
from shipctl.search.work import Work
from shipctl.trials.compiling import compiled_rules
from shipctl.trials.jobs import Job, SampleSize
from shipctl.trials.results import summarize
from shipctl.trials.runner import Options, play_jobs
from shipctl.trials.statistics import Z95, Estimate, half_width, wilson

_FEWEST_FIGHTS, _MOST_FIGHTS = 50, 100_000
# After Ctrl-C, the work that each design's figures may take.
HURRIED = 30_000


class Run(NamedTuple):
    """How a search is to be run."""

    seed: int
    effort: float
    # Its sample size is not used.
    options: Options

    def work(self, rules: str) -> Work:
        return Work(rules, self.effort, self.options.on_plan, self.options.on_progress)

    def contest(self, space: Space, goal: Goal, ranking: Ranking) -> tuple[Contest, Random]:
        """The contest, whose dice are not those of the seed itself, and the search's randomness."""
        random, rules = Random(self.seed), None
        if self.options.compiled is not False:
            written = [stage.engagement.assemble().engagement for stage in space.stages]
            fights, required = round(self.effort * 10**6), bool(self.options.compiled)
            engagements = list(filter(None, written))
            rules = compiled_rules(engagements, fights, required, self.options.on_notice)
        return Contest(space, goal, ranking, rules, random.getrandbits(62)), random


def fights_for(contest: Contest, work: float) -> int:
    """A round number of fights that take about this much work."""
    fights = min(max(int(work / contest.fight_cost), _FEWEST_FIGHTS), _MOST_FIGHTS)
    return int(float(f"{fights:.1g}"))


class Measurer:
    def __init__(
        self, contest: Contest, run: Run, goal: Goal, points: Callable[[Point], int]
    ) -> None:
        self._space, self._goal, self._points = contest.space, goal, points
        self._seed = run.seed
        self._options = Options(SampleSize(1), run.options.jobs, contest.compiled)

    def figures(self, point: Point, trials: int) -> Figures | None:
        """None if it cannot be fought. The first engagement has the dice of `batch --seed`."""
        engagements = self._space.engagements(point, legal=False)
        if engagements is None:
            return None
        jobs = [Job((e,), (self._seed + n) % (limits.SEED + 1)) for n, e in enumerate(engagements)]
        run = play_jobs(jobs, self._options._replace(sample_size=SampleSize(trials)))
        if run.interrupted:
            raise KeyboardInterrupt
        batches = tuple(
            summarize(engagement, job.seed, played.totals[0], partial=False)
            for engagement, job, played in zip(engagements, jobs, run.played, strict=True)
            if played
        )
        for batch in batches:
            self._space.work.fought(batch.totals)
        sides = (stage.side for stage in self._space.stages)
        wins = sum(batch.sides[side].wins for batch, side in zip(batches, sides, strict=True))
        fights = trials * len(batches)
        value, error, _ = self._goal.score([Fought(b.engagement, b.totals) for b in batches])
        interval = Estimate.around(value, Z95 * error).ci95
        points = self._points(point)
        return Figures(wins / fights, wilson(wins, fights), points, value, interval, batches)

    def changes(self, point: Point, after: Figures, trials: int | None) -> Iterator[Change]:
        """Each with its worth, unless there are no `trials` for that."""
        space = self._space
        for position, (before, now) in described(space, point).items():
            undone = space.normal(with_value(point, position, space.written[position]))
            figures = self.figures(undone, trials) if trials else None
            points = after.points - self._points(undone)
            worth = gain(figures, after) if figures else None
            yield Change(space.dimensions[position].name, before, now, points, worth)


def gain(before: Figures, after: Figures) -> Estimate:
    """Its interval takes no credit for the shared dice, and so errs on the wide side."""
    margin = hypot(half_width(before.value_ci95), half_width(after.value_ci95))
    return Estimate.around(after.value - before.value, margin)


def described(space: Space, point: Point) -> dict[int, tuple[Plain, Plain]]:
    """By position, each changed value before and after. A new part is one change with its keys."""
    changes = {}
    for position in space.changed_positions(point):
        dimension = space.dimensions[position]
        if dimension.fitted_by and not dimension.fitted_by.written:
            continue
        before, after = (dimension.option(v).plain for v in (dimension.written, point[position]))
        if before is None and dimension.ship is not None:
            vessel = space.refitted(point, dimension.ship)
            entries = (
                e for e in vessel.origin.entries.given.values() if isinstance(e.value, Block)
            )
            parts = {f"{vessel.name}.{part.name}": key.write(part) for key, part, _ in entries}
            after = parts[dimension.name]
        changes[position] = before, after
    return changes


def settings_of(space: Space, point: Point) -> dict[str, Plain]:
    changes = described(space, point).items()
    return {space.dimensions[position].name: after for position, (_, after) in changes}
