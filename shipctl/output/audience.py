"""Playing a fight for those who will read it: the referee, or one side."""

from shipctl.combat.events import Event, Secret
from shipctl.combat.record import Audience, FightResult, OnEvent, stream_fight
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.rulesets.onlookers import side_view


def audience_for(engagement: Engagement, side: str | None, secrets: bool) -> Audience:
    """With the side's name as it was declared. Refuses a name that is no side's."""
    if side is not None:
        (side,) = side_view(engagement, side).sides
    return Audience(side, secrets)


def secrets_for(audience: Audience, engagement: Engagement) -> list[Secret]:
    return [
        Secret(ship.name, ship.vessel.design.secret)
        for ship in engagement.ships
        if audience.secrets and ship.vessel.design.secret
    ]


def play_for(
    audience: Audience, engagement: Engagement, seed: int, trial: int, on_event: OnEvent
) -> FightResult:
    """Play a fight, and pass on each event as the audience knows it."""
    view = None if audience.side is None else side_view(engagement, audience.side)

    def pass_on(turn: int, event: Event) -> None:
        if (known := event if view is None else view.see(event)) is not None:
            on_event(turn, known)

    for secret in secrets_for(audience, engagement):
        pass_on(0, secret)
    result = stream_fight(engagement, ruleset(engagement.rules).game, seed, trial, pass_on)
    return (result if view is None else view.ending(result))._replace(audience=audience)
