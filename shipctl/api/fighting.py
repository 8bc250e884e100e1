"""One fight, or many."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.findings import Refusal
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset

if TYPE_CHECKING:
    from shipctl.combat.play import FightResult
    from shipctl.trials.results import BatchResult

DEFAULT_TRIALS = 100_000


def fight(engagement: Engagement, *, seed: int | None = None, trial: int = 0) -> "FightResult":
    """One fight with its events: the same as fight number `trial` of a batch with this seed."""
    from shipctl.combat.play import record_fight

    # Short enough to read out at the table.
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    _within("seed", seed, 0, limits.SEED)
    _within("trial", trial, 0, limits.TRIALS - 1)
    return record_fight(engagement, ruleset(engagement.rules).game, seed, trial)


def batch(
    engagement: Engagement,
    trials: int = DEFAULT_TRIALS,
    *,
    seed: int = 0,
    jobs: int | None = None,
    compiled: bool | None = None,
    on_progress: Callable[[int], None] = lambda fights: None,
    on_notice: Callable[[str], None] = lambda text: None,
) -> "BatchResult":
    """Many fights. Neither `jobs` nor `compiled` changes the result."""
    from shipctl.trials.results import summarize
    from shipctl.trials.runner import Options, play_batch

    _within("seed", seed, 0, limits.SEED)
    _within("the number of fights", trials, 1, limits.TRIALS)
    _within("jobs", 1 if jobs is None else jobs, 1, limits.JOBS)
    options = Options(seed, jobs, compiled, on_progress, on_notice)
    return summarize(engagement, seed, play_batch(engagement, trials, options))


def _within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}")
