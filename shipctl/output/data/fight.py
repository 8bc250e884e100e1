"""`fight`: the log of one fight as JSON, with an event on each line."""

from shipctl.combat.events import Event, facts_of
from shipctl.combat.record import REFEREE, Audience, FightResult
from shipctl.model.engagement import Engagement
from shipctl.output.data.documents import json_document, json_text, plain
from shipctl.output.fight_report import kind_of_event


class JsonLog:
    """One object, in which how the fight ended comes after its events."""

    def __init__(self) -> None:
        self._separator = ""

    def opening(
        self, engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
    ) -> str:
        side = {} if audience.side is None else {"for": audience.side}
        known = json_document(engagement=engagement.name, seed=seed, trial=trial, **side)
        return known.removesuffix("\n}\n") + ',\n  "events": ['

    def entry(self, turn: int, event: Event) -> str:
        separator, self._separator = self._separator, ","
        kind, text = kind_of_event(event), event.tell().strip()
        fields = {"turn": turn, "kind": kind, **plain(facts_of(event)), "text": text}
        return f"{separator}\n    {json_text(fields)}"

    def closing(self, result: FightResult) -> str:
        ending = {
            "outcome": result.outcome,
            "winner": result.winner,
            "turns": result.turns,
            "ships": plain(result.ships),
        }
        return "\n  ]," + json_text(ending, indent=2).removeprefix("{") + "\n"
