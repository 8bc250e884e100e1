"""A grid of variants as one job, and each row against its baseline."""

from collections.abc import Sequence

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
            found = found._replace(baseline=variant.baseline, change=change)
            if variant.purchase:
                extra = variant.points - grid.variants[variant.baseline].points
                gain = Estimate(*(n / abs(extra) for n in change)) if extra else None
                found = found._replace(extra_points=extra, gain_per_point=gain)
        rows.append(found)
    for row in _best_buys(rows):
        rows[row] = rows[row]._replace(best_buy=True)
    return results[grid.written]._replace(studied=grid.side, variants=tuple(rows))


def _best_buys(rows: Sequence[VariantResult]) -> list[int]:
    """For each baseline, the best of the legal purchases that help by more than sampling error.

    One that costs nothing more comes first, by its change. The rest go by their gain a point.
    """
    merits: dict[int | None, dict[int, tuple[bool, float, int]]] = {}
    for number, row in enumerate(rows):
        if row.legal and row.extra_points is not None and row.change and row.change.low > 0:
            is_free, gain = row.extra_points <= 0, row.change.value / max(1, row.extra_points)
            merits.setdefault(row.baseline, {})[number] = is_free, gain, -row.points
    return [max(rivals, key=rivals.__getitem__) for rivals in merits.values()]
