"""How a change moves the odds of an engagement that it touches."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from shipctl.differences.engagements import EngagementDiff, SideOdds, Touched
from shipctl.language.words import fold
from shipctl.model.engagement import Engagement
from shipctl.trials.jobs import Job, Played
from shipctl.trials.statistics import Estimate, Interval, paired_difference, wilson


def jobs_for(touched: Touched, seed: int) -> list[Job]:
    """A job pairs the wins of one side, so there is one for each side that keeps its position."""
    _, before, after = touched
    if before is None or after is None:
        return [Job((engagement,), seed) for engagement in (before, after) if engagement]
    sides = enumerate(zip(before.sides, after.sides, strict=False))
    kept = [number for number, (old, new) in sides if fold(old.name) == fold(new.name)]
    if not kept or len(before.sides) != len(after.sides):
        return [Job((before,), seed), Job((after,), seed)]
    return [Job((before, after), seed, side, (0, 0)) for side in kept]


class _Wins(NamedTuple):
    name: str
    wins: int
    trials: int

    @property
    def rate(self) -> float:
        return self.wins / self.trials


def with_odds(
    touched: Touched, jobs: Sequence[Job], played: Sequence[Played | None]
) -> EngagementDiff:
    """After Ctrl-C, some of `played` are None or have fewer trials than the rest."""
    wins: dict[Engagement | None, dict[str, _Wins]] = {touched.before: {}, touched.after: {}}
    paired_changes: dict[str, Estimate] = {}
    for job, result in zip(jobs, played, strict=True):
        if result is None:
            continue
        for engagement, totals in zip(job.engagements, result.totals, strict=True):
            for number, side in enumerate(engagement.sides):
                if number == job.side or fold(side.name) not in wins[engagement]:
                    wins[engagement][fold(side.name)] = _Wins(
                        side.name, totals.wins[number], totals.trials
                    )
        if job.side is not None:
            (was, now), (_, disagreements) = result.totals, result.disagreements
            lead = now.wins[job.side] - was.wins[job.side]
            name = job.engagements[0].sides[job.side].name
            paired_changes[fold(name)] = paired_difference(lead, disagreements, now.trials)
    earlier, later, sides = wins[touched.before], wins[touched.after], []
    either = later | {name: side for name, side in earlier.items() if name not in later}
    for name, known in either.items():
        old, new = earlier.get(name), later.get(name)
        interval = None
        if old and new:
            interval = paired_changes[name].ci95 if name in paired_changes else _unpaired(old, new)
        sides.append(
            SideOdds(known.name, old.rate if old else None, new.rate if new else None, interval)
        )
    trials = min((side.trials for side in either.values()), default=0)
    return touched.difference._replace(sides=tuple(sides), trials=trials)


def _unpaired(old: _Wins, new: _Wins) -> Interval:
    """Newcombe's interval, for a side whose ships no longer get the same dice."""
    (old_low, old_high), (new_low, new_high) = (wilson(w.wins, w.trials) for w in (old, new))
    change = new.rate - old.rate
    return (
        change - hypot(new.rate - new_low, old_high - old.rate),
        change + hypot(new_high - new.rate, old.rate - old_low),
    )
