"""One fight."""

import os
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.api.playing import check_within
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset

if TYPE_CHECKING:
    from shipctl.combat.record import FightResult, OnEvent


def fight(
    engagement: Engagement,
    *,
    seed: int | None = None,
    trial: int = 0,
    on_event: "OnEvent | None" = None,
) -> "FightResult":
    """One fight with its events: the same as fight number `trial` of a batch with this seed.

    With `on_event(turn, event)`, each event is passed to it as it happens, and none is kept.
    """
    from shipctl.combat.record import record_fight, stream_fight

    seed, game = checked_seed(seed, trial), ruleset(engagement.rules).game
    if on_event is None:
        return record_fight(engagement, game, seed, trial)
    return stream_fight(engagement, game, seed, trial, on_event)


def checked_seed(seed: int | None, trial: int) -> int:
    """The seed, or for None a fresh one. Refuses a seed or a trial that is out of range."""
    # Short enough to read out at the table.
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    check_within("seed", seed, 0, limits.SEED)
    check_within("trial", trial, 0, limits.TRIALS - 1)
    return seed
