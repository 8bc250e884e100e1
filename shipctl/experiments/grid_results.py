"""A grid of variants as one job, and each row against its baseline."""

from shipctl.experiments.grid import Grid
from shipctl.trials.jobs import Job, Played
from shipctl.trials.results import BatchResult, VariantResult, summarize
from shipctl.trials.statistics import Estimate, paired_difference


def _members(grid: Grid) -> dict[int, int]:
    """The place in the job of each row that can be fought."""
    rows = (row for row, variant in enumerate(grid.variants) if variant.engagement)
    return {row: member for member, row in enumerate(rows)}


def grid_job(grid: Grid, seed: int) -> Job:
    members = _members(grid)
    engagements = tuple(variant.engagement for variant in grid.variants if variant.engagement)
    baselines = (members.get(grid.variants[row].baseline, own) for row, own in members.items())
    return Job(engagements, seed, grid.side, tuple(baselines))


def summarize_grid(grid: Grid, job: Job, played: Played) -> BatchResult:
    """The engagement as written, with its `variants`."""
    members = _members(grid)
    results = {
        row: summarize(job.engagements[member], job.seed, played.totals[member], played.partial)
        for row, member in members.items()
    }
    rows = []
    for row, variant in enumerate(grid.variants):
        problems = tuple(dict.fromkeys(error.message for error in variant.errors))
        own, base = results.get(row), results.get(variant.baseline)
        found = VariantResult(
            variant.settings, row == grid.written, variant.points, not problems, problems, own
        )
        if own and base and own is not base:
            lead = own.sides[grid.side].wins - base.sides[grid.side].wins
            change = paired_difference(lead, played.disagreements[members[row]], own.trials)
            spent = variant.points - grid.variants[variant.baseline].points
            gain = _per_point(change, spent) if variant.purchase and spent else None
            found = found._replace(baseline=variant.baseline, change=change, gain_per_point=gain)
        rows.append(found)
    return results[grid.written]._replace(studied=grid.side, variants=tuple(rows))


def _per_point(change: Estimate, points: int) -> Estimate:
    # Adding 0.0 turns -0.0 into 0.0.
    return Estimate(change.value / points + 0.0, *sorted(end / points for end in change.ci95))
