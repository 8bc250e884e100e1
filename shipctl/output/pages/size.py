"""The limit on how long a fight a page can hold."""

from shipctl import limits
from shipctl.combat.events import Event
from shipctl.combat.record import REFEREE, Audience, FightResult
from shipctl.findings import Refusal
from shipctl.model.engagement import Engagement
from shipctl.output.audience import play_for
from shipctl.output.data.fight import JsonLog


class TooLongForPage(Refusal):
    """A fight's log is past `limits.PAGE_LOG_BYTES`."""


class PageLog(JsonLog):
    """The JSON that a page embeds. Raises TooLongForPage at the event that passes the limit."""

    def __init__(self) -> None:
        super().__init__()
        self._size = 0

    def entry(self, turn: int, event: Event) -> str:
        text = super().entry(turn, event)
        self._size += len(text)
        if self._size > limits.PAGE_LOG_BYTES:
            raise TooLongForPage(
                f"this fight is too long for a page: in turn {turn:,} its log passes the limit of "
                f"{limits.PAGE_LOG_BYTES >> 20} MB. Print it as text, json or md, or lower `turns`"
            )
        return text


def record_for_page(
    engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
) -> FightResult:
    """Play a fight and keep its events, but stop with TooLongForPage at the limit."""
    log = PageLog()
    events: list[tuple[int, Event]] = []

    def keep(turn: int, event: Event) -> None:
        log.entry(turn, event)
        events.append((turn, event))

    result = play_for(audience, engagement, seed, trial, keep)
    return result._replace(events=tuple(events))
