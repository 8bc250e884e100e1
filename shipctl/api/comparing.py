"""Many fights: the odds of an engagement, of its variants, and of every pair of ships."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from shipctl.api.checking import AnyPath, Ships, ships_in
from shipctl.api.playing import Interrupted, Playing, options_for
from shipctl.findings import Refusal
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement

if TYPE_CHECKING:
    from shipctl.experiments.changes import DesignChange
    from shipctl.experiments.grid import Grid
    from shipctl.experiments.ranking import TournamentResult
    from shipctl.trials.results import BatchResult
    from shipctl.trials.runner import Options


def refit(ship: AnyVessel, changes: "Sequence[DesignChange]") -> AnyVessel:
    """A new ship with the changes made, costed and checked as if its file had been edited."""
    from shipctl.experiments import refitting

    return refitting.refit(ship, changes)


def variant(fleet: Fleet, *settings: str | AnyVessel, engagement: str | None = None) -> Engagement:
    """An engagement with keys changed, such as "Kestrel.armor=140", or with refitted ships."""
    from shipctl.experiments.grid import one_variant

    return one_variant(fleet, fleet.engagement(engagement), settings)


def batch(
    engagement: Engagement, trials: int | None = None, *, seed: int = 0, **playing: Unpack[Playing]
) -> "BatchResult":
    """Many fights of one engagement."""
    return _batches([engagement], {}, seed, options_for(trials, seed, playing))[0]


def evaluate(
    engagements: Sequence[Engagement],
    trials: int | None = None,
    *,
    seed: int = 0,
    **playing: Unpack[Playing],
) -> "list[BatchResult]":
    """A batch of each engagement, in order, all of the same trials on the same dice."""
    from shipctl.trials.jobs import Job
    from shipctl.trials.results import summarize
    from shipctl.trials.runner import play_jobs

    options = options_for(trials, seed, playing)
    if len({engagement.rules for engagement in engagements}) != 1:
        raise Refusal("give one engagement or more, all of one rule system")
    run = play_jobs([Job(tuple(engagements), seed)], options)
    results = [
        summarize(engagement, seed, totals, played.partial)
        for played in filter(None, run.played)
        for engagement, totals in zip(engagements, played.totals, strict=True)
    ]
    if run.interrupted:
        raise Interrupted(results)
    return results


def batches(
    fleet: Fleet,
    trials: int | None = None,
    *,
    engagement: str | None = None,
    vary: str | Sequence[str] = (),
    seed: int = 0,
    **playing: Unpack[Playing],
) -> "list[BatchResult]":
    """A batch of each engagement, or of those of one name; with `vary`, of its variants too."""
    from shipctl.experiments import grid as variants
    from shipctl.experiments.entries import NoSuchKey
    from shipctl.experiments.vary_option import report_missing_keys

    options = options_for(trials, seed, playing)
    engagements = fleet.engagements_named(engagement) if engagement else fleet.engagements
    if not engagements:
        raise Refusal("no engagement was found")
    grids, misses = {}, []
    for chosen in engagements if vary else ():
        try:
            grids[chosen] = variants.vary(fleet, chosen, _listed(vary))
        except NoSuchKey as miss:
            misses.append(miss)
    report_missing_keys(misses, bool(grids), options.on_notice)
    return _batches(engagements, grids, seed, options)


def tournament(
    ships: Ships,
    trials: int | None = None,
    *,
    engagement: Engagement | None = None,
    vary: str | Sequence[str] = (),
    campaign: AnyPath | None = None,
    seed: int = 0,
    **playing: Unpack[Playing],
) -> "list[TournamentResult]":
    """Every ship against every other: a result for each game, set of house numbers and variant.

    The duels of `engagement`'s game borrow its own keys, such as its range and turn limit.
    A varied ship is judged by `campaign`, or else by the campaigns that it was loaded under.
    """
    from shipctl.experiments.ranking import duel_jobs, summarize_league
    from shipctl.experiments.tournament import form_leagues, under_campaign
    from shipctl.trials.runner import play_jobs

    options = options_for(trials, seed, playing)
    field = ships_in(ships) if campaign is None else under_campaign(ships_in(ships), Path(campaign))
    leagues = form_leagues(field, engagement, _listed(vary), options.on_notice)
    jobs = [duel_jobs(league, seed) for league in leagues]
    run = play_jobs([job for own in jobs for job in own], options)
    played = iter(run.played)
    results = [
        summarize_league(league, seed, own, list(islice(played, len(own))))
        for league, own in zip(leagues, jobs, strict=True)
    ]
    if run.interrupted:
        raise Interrupted([result for result in results if result.trials])
    return results


def _batches(
    engagements: Sequence[Engagement],
    grids: "dict[Engagement, Grid]",
    seed: int,
    options: "Options",
) -> "list[BatchResult]":
    from shipctl.experiments.grid_results import grid_job, summarize_grid
    from shipctl.trials.jobs import Job
    from shipctl.trials.results import summarize
    from shipctl.trials.runner import play_jobs

    jobs = [grid_job(grids[e], seed) if e in grids else Job((e,), seed) for e in engagements]
    run = play_jobs(jobs, options)
    results = [
        summarize_grid(grids[engagement], job, played)
        if engagement in grids
        else summarize(engagement, seed, played.totals[0], played.partial)
        for engagement, job, played in zip(engagements, jobs, run.played, strict=True)
        if played
    ]
    if run.interrupted:
        raise Interrupted(results)
    return results


def _listed(vary: str | Sequence[str]) -> Sequence[str]:
    return [vary] if isinstance(vary, str) else vary
