"""A game under way as its audience knows it. The screens and the page take nothing else from it."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

from shipctl.combat.events import Event, Standing, facts_of
from shipctl.combat.play import log_standings
from shipctl.combat.record import Audience, FightResult
from shipctl.combat.views import SideView
from shipctl.output.audience import secrets_for
from shipctl.rulesets.onlookers import side_view
from shipctl.table.sitting import Sitting


class ShipNow(NamedTuple):
    name: str
    fate: str
    summary: str
    # The share of its hit points that is left, if that is known.
    integrity: float | None


class _Point(NamedTuple):
    """How many events there had been, how many were known, and the filter as they left it."""

    happened: int
    known: int
    side_view: SideView | None


class View:
    def __init__(self, sitting: Sitting, audience: Audience) -> None:
        self.sitting, self.audience = sitting, audience
        engagement = sitting.engagement
        view = None if audience.side is None else side_view(engagement, audience.side)
        secrets = secrets_for(audience, engagement)
        self._known = _through(view, [(0, secret) for secret in secrets])
        # One for each entry, so that an undo need not filter the whole fight again.
        self._points = [_Point(0, len(self._known), view)]
        self.catch_up()

    def catch_up(self) -> None:
        """To be called after every move and every undo."""
        happened = self.sitting.live.events
        while self._points[-1].happened > len(happened):
            self._points.pop()
        last, view = self._points[-1], self._side_view()
        self._known[last.known :] = _through(view, happened[last.happened :])
        self._points.append(_Point(len(happened), len(self._known), view))

    @property
    def events(self) -> Sequence[tuple[int, Event]]:
        return self._known

    def unknown(self) -> frozenset[str]:
        """The ships that the audience has yet to learn of."""
        view, ships = self._points[-1].side_view, self.sitting.engagement.ships
        return frozenset(ship.name for ship in ships if view and not view.knows_of(ship.name))

    def result(self) -> FightResult:
        result, view = self.sitting.result(), self._points[-1].side_view
        known = view.ending(result) if view else result
        return known._replace(events=tuple(self._known), audience=self.audience)

    def standings(self) -> list[tuple[int, Event]]:
        """Each ship now, as the end of a turn would tell of it."""
        fight = self.sitting.fight
        now: list[tuple[int, Event]] = []
        kept, fight.events = fight.events, now
        try:
            log_standings(fight)
        finally:
            fight.events = kept
        return _through(self._side_view(), now)

    def sides(self) -> dict[str, list[ShipNow]]:
        engagement = self.sitting.engagement
        side_of = {ship.name: engagement.sides[ship.side].name for ship in engagement.ships}
        sides: dict[str, list[ShipNow]] = {}
        for _, event in self.standings():
            facts, exact = facts_of(event), isinstance(event, Standing)
            integrity = facts["hit_points"] / facts["full_hit_points"] if exact else None
            summary = facts["summary"] if facts["fate"] == "active" else facts["fate"]
            ship = ShipNow(facts["ship"], facts["fate"], summary, integrity)
            sides.setdefault(side_of[ship.name], []).append(ship)
        return sides

    def _side_view(self) -> SideView | None:
        """A copy, since a filter learns from what passes through it."""
        engagement = self.sitting.engagement
        return deepcopy(self._points[-1].side_view, {id(engagement): engagement})


def _through(view: SideView | None, events: list[tuple[int, Event]]) -> list[tuple[int, Event]]:
    return list(view.filter(events)) if view else events
