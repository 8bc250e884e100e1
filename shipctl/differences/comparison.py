"""All that differs between two versions."""

from itertools import islice
from typing import NamedTuple

from shipctl.differences.campaigns import CampaignDiff, changed_campaigns
from shipctl.differences.engagements import EngagementDiff, touched_engagements
from shipctl.differences.odds import jobs_for, with_odds
from shipctl.differences.ships import ShipDiff, changed_ships
from shipctl.differences.versions import Version
from shipctl.findings import Finding
from shipctl.trials.runner import Options, play_jobs


class DiffResult(NamedTuple):
    # The revision or folder, as it was named.
    base: str
    seed: int
    campaigns: tuple[CampaignDiff, ...]
    ships: tuple[ShipDiff, ...]
    engagements: tuple[EngagementDiff, ...]
    # The errors that leave something unread or unfought, so that the comparison may be incomplete.
    errors_before: tuple[Finding, ...]
    errors_after: tuple[Finding, ...]
    # Whether Ctrl-C cut the fights short.
    partial: bool


def compare(
    before: Version, after: Version, base: str, secrets: bool, seed: int, options: Options
) -> DiffResult:
    touched = list(touched_engagements(before, after))
    jobs = [jobs_for(each, seed) for each in touched]
    run = play_jobs([job for own in jobs for job in own], options)
    played = iter(run.played)
    engagements = [
        with_odds(each, own, list(islice(played, len(own))))
        for each, own in zip(touched, jobs, strict=True)
    ]
    return DiffResult(
        base,
        seed,
        tuple(changed_campaigns(before, after)),
        tuple(changed_ships(before, after, secrets)),
        tuple(engagements),
        tuple(error for error in before.errors if error.blocks_play),
        tuple(error for error in after.errors if error.blocks_play),
        run.interrupted,
    )
