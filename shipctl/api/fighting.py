"""One fight, or many."""

import os
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from shipctl import limits
from shipctl.api.checking import AnyPath, Ships, ships_in
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset

if TYPE_CHECKING:
    from shipctl.combat.play import FightResult
    from shipctl.loading.variants import Grid
    from shipctl.trials.results import BatchResult
    from shipctl.trials.runner import Options
    from shipctl.trials.standings import TournamentResult

DEFAULT_TRIALS = 100_000


class Playing(TypedDict, total=False):
    """How many fights are played, and how. Of these, only `precision` changes a result."""

    # Play until no 95% interval reaches further than this each way; `trials` is then a ceiling.
    precision: float | None
    # Threads; by default one for each core.
    jobs: int | None
    # By default, whichever is quicker.
    compiled: bool | None
    # Told how many more fights have been played, and how many there will be in all.
    on_progress: Callable[[int], None]
    on_plan: Callable[[int], None]
    on_notice: Callable[[str], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `results` that there were by then. Those cut short are `partial`."""

    def __init__(self, results: list[Any]) -> None:
        super().__init__()
        self.results = results


def fight(engagement: Engagement, *, seed: int | None = None, trial: int = 0) -> "FightResult":
    """One fight with its events: the same as fight number `trial` of a batch with this seed."""
    from shipctl.combat.play import record_fight

    # Short enough to read out at the table.
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    _within("seed", seed, 0, limits.SEED)
    _within("trial", trial, 0, limits.TRIALS - 1)
    return record_fight(engagement, ruleset(engagement.rules).game, seed, trial)


def variant(fleet: Fleet, *settings: str, engagement: str | None = None) -> Engagement:
    """An engagement with keys changed, such as "Kestrel.armor=140", to fight or to batch."""
    from shipctl.loading.variants import one_variant

    return one_variant(fleet, fleet.engagement(engagement), settings)


def batch(
    engagement: Engagement, trials: int | None = None, *, seed: int = 0, **playing: Unpack[Playing]
) -> "BatchResult":
    """Many fights of one engagement."""
    return _batches([engagement], {}, seed, _options(trials, seed, playing))[0]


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
    from shipctl.loading import variants
    from shipctl.loading.variations import NoSuchKey, pass_over

    options = _options(trials, seed, playing)
    engagements = fleet.engagements_named(engagement) if engagement else fleet.engagements
    if not engagements:
        raise Refusal("no engagement was found")
    grids, misses = {}, []
    for chosen in engagements if vary else ():
        try:
            grids[chosen] = variants.vary(fleet, chosen, _listed(vary))
        except NoSuchKey as miss:
            misses.append(miss)
    pass_over(misses, bool(grids), options.on_notice)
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
    `campaign` is the one that the ships were loaded under, by which a varied ship is judged.
    """
    from shipctl.loading.leagues import form_leagues
    from shipctl.trials.runner import play_jobs
    from shipctl.trials.standings import duel_jobs, summarize_league

    options = _options(trials, seed, playing)
    pinned = None if campaign is None else Path(campaign)
    leagues = form_leagues(ships_in(ships), engagement, _listed(vary), pinned, options.on_notice)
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
    from shipctl.trials.jobs import Job
    from shipctl.trials.results import summarize
    from shipctl.trials.runner import play_jobs
    from shipctl.trials.sweeps import summarize_sweep, sweep_job

    jobs = [sweep_job(grids[e], seed) if e in grids else Job((e,), seed) for e in engagements]
    run = play_jobs(jobs, options)
    results = [
        summarize_sweep(grids[engagement], job, played)
        if engagement in grids
        else summarize(engagement, seed, played.totals[0], played.partial)
        for engagement, job, played in zip(engagements, jobs, run.played, strict=True)
        if played
    ]
    if run.interrupted:
        raise Interrupted(results)
    return results


def _options(trials: int | None, seed: int, playing: Playing) -> "Options":
    from shipctl.trials.jobs import Quota
    from shipctl.trials.runner import Options

    rest: dict[str, Any] = dict(playing)
    precision = rest.pop("precision", None)
    if precision is not None and not limits.TRIALS**-0.5 <= precision < 0.5:
        raise Refusal(f"the precision must be at least {limits.TRIALS**-0.5:.4%}, and under 50%")
    if trials is None:
        trials = limits.TRIALS if precision else DEFAULT_TRIALS
    options = Options(Quota(trials, precision), **rest)
    _within("seed", seed, 0, limits.SEED)
    _within("the number of fights", trials, 1, limits.TRIALS)
    _within("jobs", 1 if options.jobs is None else options.jobs, 1, limits.JOBS)
    return options


def _listed(vary: str | Sequence[str]) -> Sequence[str]:
    return [vary] if isinstance(vary, str) else vary


def _within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}")
