"""`fight --brief`: a log in any format, with one summary in place of each turn's events."""

from shipctl.combat.brief import Briefing
from shipctl.combat.events import Event, Secret
from shipctl.combat.record import REFEREE, Audience, FightResult
from shipctl.model.engagement import Engagement
from shipctl.output.fight_report import LogFormat
from shipctl.rulesets.onlookers import briefing


class Abridger:
    """Takes a fight's events one by one, and gives those of its brief log."""

    def __init__(self, engagement: Engagement) -> None:
        self._briefing: Briefing = briefing(engagement)
        self._turns_told = 0

    def add(self, turn: int, event: Event) -> list[tuple[int, Event]]:
        """A turn is summed up when the next one starts."""
        told = self.up_to(turn - 1)
        if isinstance(event, Secret):
            told.append((turn, event))
        elif turn > 0:
            self._briefing.add(event)
        return told

    def up_to(self, last: int) -> list[tuple[int, Event]]:
        """Each turn that has yet to be told, even one in which nobody was on the field."""
        turns = range(self._turns_told + 1, last + 1)
        self._turns_told += len(turns)
        return [(turn, self._briefing.summary()) for turn in turns]


def abridged(result: FightResult) -> FightResult:
    abridger = Abridger(result.engagement)
    events = [told for entry in result.events for told in abridger.add(*entry)]
    return result._replace(events=(*events, *abridger.up_to(result.turns)))


class BriefLog:
    def __init__(self, log: LogFormat) -> None:
        self._log = log

    def opening(
        self, engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
    ) -> str:
        self._abridger = Abridger(engagement)
        return self._log.opening(engagement, seed, trial, audience)

    def entry(self, turn: int, event: Event) -> str:
        return "".join(self._log.entry(*told) for told in self._abridger.add(turn, event))

    def closing(self, result: FightResult) -> str:
        last = self._abridger.up_to(result.turns)
        return "".join(self._log.entry(*told) for told in last) + self._log.closing(result)
