"""One fight."""

import os
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.api.playing import check_within
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset

if TYPE_CHECKING:
    from shipctl.combat.record import FightResult


def fight(engagement: Engagement, *, seed: int | None = None, trial: int = 0) -> "FightResult":
    """One fight with its events: the same as fight number `trial` of a batch with this seed."""
    from shipctl.combat.record import record_fight

    # Short enough to read out at the table.
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    check_within("seed", seed, 0, limits.SEED)
    check_within("trial", trial, 0, limits.TRIALS - 1)
    return record_fight(engagement, ruleset(engagement.rules).game, seed, trial)
