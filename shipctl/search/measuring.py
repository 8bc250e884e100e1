"""The figures of a report, from dice that the search never saw."""

from collections.abc import Callable, Sequence
from functools import cache
from math import hypot

from shipctl import limits
from shipctl.language.plain import Plain
from shipctl.model.engagement import Engagement
from shipctl.search.contest import Contest
from shipctl.search.dimensions import Point
from shipctl.search.goals import Figure
from shipctl.search.options import SearchOptions
from shipctl.search.results import Change, Figures
from shipctl.search.slopes import Fought
from shipctl.search.space import Space
from shipctl.trials.jobs import Job, SampleSize
from shipctl.trials.results import summarize
from shipctl.trials.runner import Options, play_jobs
from shipctl.trials.statistics import Estimate, half_width, wilson

_FEWEST_FIGHTS, MOST_FIGHTS = 50, 100_000
# After Ctrl-C, the work that each design's figures may take.
HURRIED = 30_000


def fights_for(contest: Contest, work: float) -> int:
    """A round number of fights that take about this much work."""
    fights = min(max(int(work / contest.fight_cost), _FEWEST_FIGHTS), MOST_FIGHTS)
    return int(float(f"{fights:.1g}"))


class Measurer:
    def __init__(
        self,
        contest: Contest,
        options: SearchOptions,
        figure: Figure,
        points: Callable[[Point], int],
    ) -> None:
        self._space, self._figure, self._points = contest.space, figure, points
        self._seed = options.seed
        self._options = Options(SampleSize(1), options.playing.jobs, contest.compiled)
        self.figures = cache(self._figures)

    def _figures(self, point: Point, trials: int) -> Figures | None:
        """None if it cannot be fought."""
        engagements = self._space.engagements(point, legal=False)
        return None if engagements is None else self.fight(engagements, self._points(point), trials)

    def fight(self, engagements: Sequence[Engagement], points: int, trials: int) -> Figures:
        """There is one engagement for each matchup. The first has the dice of `batch --seed`."""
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
        found = self._figure.measure([Fought(b.engagement, b.totals) for b in batches])
        return Figures(
            wins / fights, wilson(wins, fights), points, found.value, found.ci95, batches
        )

    def changes(
        self, point: Point, after: Figures, trials: int | None = None
    ) -> tuple[Change, ...]:
        """Each with its worth, if there are `trials` for that.

        One change can alter the price of another, so each is priced with those before it made.
        """
        space, changes = self._space, []
        listed, so_far = space.listed_changes(point), self._points(space.written)
        for number, position in enumerate(listed, 1):
            points = self._points(_without(space, point, listed[number:]))
            figures = self.figures(_without(space, point, [position]), trials) if trials else None
            worth = gain(figures, after) if figures else None
            name, (before, now) = space.dimensions[position].name, _values(space, point, position)
            changes.append(Change(name, before, now, points - so_far, worth))
            so_far = points
        return tuple(changes)


def gain(before: Figures, after: Figures) -> Estimate:
    """The two are taken as independent, though they share dice, so the interval errs wide."""
    margin = hypot(half_width(before.value_ci95), half_width(after.value_ci95))
    return Estimate.around(after.value - before.value, margin)


def _without(space: Space, point: Point, positions: Sequence[int]) -> Point:
    return space.normal([space.written[n] if n in positions else v for n, v in enumerate(point)])


def _values(space: Space, point: Point, position: int) -> tuple[Plain, Plain]:
    """Before and after. A new part is given as source, with its keys."""
    dimension = space.dimensions[position]
    before, after = (dimension.option(v).plain for v in (dimension.written, point[position]))
    if before is None and dimension.ship is not None:
        vessel = space.refitted(point, dimension.ship)
        after = next(
            key.write(part)
            for key, part, _ in vessel.origin.entries.given.values()
            if key.word in dimension.words and f"{vessel.name}.{part.name}" == dimension.name
        )
    return before, after
