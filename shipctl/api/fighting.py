"""One fight."""

import os
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.api.playing import check_within
from shipctl.model.engagement import Engagement

if TYPE_CHECKING:
    from shipctl.combat.events import Event
    from shipctl.combat.record import FightResult, OnEvent
    from shipctl.combat.views import SideView


def fight(
    engagement: Engagement,
    *,
    seed: int | None = None,
    trial: int = 0,
    side: str | None = None,
    secrets: bool = False,
    on_event: "OnEvent | None" = None,
) -> "FightResult":
    """One fight with its events: the same as fight number `trial` of a batch with this seed.

    With `side`, its events and ships are only what that side could know. `secrets` puts each ship's
    `secret` first, or only those of that side.

    With `on_event(turn, event)`, each event is passed to it as it happens, and none is kept.
    """
    from shipctl.output.audience import audience_for, play_for

    seed, audience = checked_seed(seed, trial), audience_for(engagement, side, secrets)
    events: list[tuple[int, Event]] = []
    keep = on_event or (lambda turn, event: events.append((turn, event)))
    return play_for(audience, engagement, seed, trial, keep)._replace(events=tuple(events))


def side_view(engagement: Engagement, *sides: str) -> "SideView":
    """A filter for one fight: its `see(event)` gives what those sides know of each, or None."""
    from shipctl.rulesets import onlookers

    return onlookers.side_view(engagement, *sides)


def checked_seed(seed: int | None, trial: int) -> int:
    """The seed, or for None a fresh one. Refuses a seed or a trial that is out of range."""
    # Short enough to read out at the table.
    seed = int.from_bytes(os.urandom(4)) % 1_000_000 if seed is None else seed
    check_within("seed", seed, 0, limits.SEED)
    check_within("trial", trial, 0, limits.TRIALS - 1)
    return seed
