"""The figures of a report, from dice that the search never saw."""

from collections.abc import Callable
from functools import cache
from math import hypot

from shipctl import limits
from shipctl.language.plain import Plain
from shipctl.search.contest import Contest
from shipctl.search.dimensions import Point, with_value
from shipctl.search.goals import Goal
from shipctl.search.options import SearchOptions
from shipctl.search.results import Change, Figures
from shipctl.search.slopes import Fought
from shipctl.search.space import Space
from shipctl.trials.jobs import Job, SampleSize
from shipctl.trials.results import summarize
from shipctl.trials.runner import Options, play_jobs
from shipctl.trials.statistics import Z95, Estimate, half_width, wilson

_FEWEST_FIGHTS, MOST_FIGHTS = 50, 100_000
# After Ctrl-C, the work that each design's figures may take.
HURRIED = 30_000


def fights_for(contest: Contest, work: float) -> int:
    """A round number of fights that take about this much work."""
    fights = min(max(int(work / contest.fight_cost), _FEWEST_FIGHTS), MOST_FIGHTS)
    return int(float(f"{fights:.1g}"))


class Measurer:
    def __init__(
        self, contest: Contest, options: SearchOptions, goal: Goal, points: Callable[[Point], int]
    ) -> None:
        self._space, self._goal, self._points = contest.space, goal, points
        self._seed = options.seed
        self._options = Options(SampleSize(1), options.playing.jobs, contest.compiled)
        self.figures = cache(self._figures)

    def _figures(self, point: Point, trials: int) -> Figures | None:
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
        sides = (matchup.side for matchup in self._space.matchups)
        wins = sum(batch.sides[side].wins for batch, side in zip(batches, sides, strict=True))
        fights = trials * len(batches)
        score = self._goal.score([Fought(b.engagement, b.totals) for b in batches])
        interval = Estimate.around(score.value, Z95 * score.error).ci95
        points = self._points(point)
        return Figures(wins / fights, wilson(wins, fights), points, score.value, interval, batches)

    def changes(
        self, point: Point, after: Figures, trials: int | None = None
    ) -> tuple[Change, ...]:
        """Each with its worth, if there are `trials` for that."""
        space, changes = self._space, []
        for position, (before, now) in _described(space, point).items():
            undone = space.normal(with_value(point, position, space.written[position]))
            figures = self.figures(undone, trials) if trials else None
            points = after.points - self._points(undone)
            worth = gain(figures, after) if figures else None
            changes.append(Change(space.dimensions[position].name, before, now, points, worth))
        return tuple(changes)


def gain(before: Figures, after: Figures) -> Estimate:
    """Its interval takes no credit for the shared dice, and so errs on the wide side."""
    margin = hypot(half_width(before.value_ci95), half_width(after.value_ci95))
    return Estimate.around(after.value - before.value, margin)


def _described(space: Space, point: Point) -> dict[int, tuple[Plain, Plain]]:
    """By position, each changed value before and after. A new part is one change with its keys."""
    changes = {}
    for position in space.changed_positions(point):
        dimension = space.dimensions[position]
        if dimension.fitted_by and not dimension.fitted_by.written:
            continue
        before, after = (dimension.option(v).plain for v in (dimension.written, point[position]))
        if before is None and dimension.ship is not None:
            vessel = space.refitted(point, dimension.ship)
            after = next(
                key.write(part)
                for key, part, _ in vessel.origin.entries.given.values()
                if key.word in dimension.words and f"{vessel.name}.{part.name}" == dimension.name
            )
        changes[position] = before, after
    return changes
