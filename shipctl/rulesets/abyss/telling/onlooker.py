"""What a side sees of each event."""

from typing import Any

from shipctl.combat.events import Event, Standing, seen
from shipctl.combat.views import SideView, Sight
from shipctl.rulesets.abyss.telling import events
from shipctl.rulesets.abyss.telling.events import course_of, hex_at, motion_of

_IN_PLAIN_SIGHT = (events.Deploys, events.OrderOfBattle, events.Round, events.Scale, events.Swing)
_PLACE = ("q", "r", "height", "heading", "facing", "speed")
_SHOT = ("ship", "round", "target", "range", "hit")


def see(event: Any, view: SideView) -> Event | None:
    if isinstance(event, _IN_PLAIN_SIGHT):
        return event
    if view.owns(getattr(event, "ship", "")):
        return _see_own(event, view)
    return _see_enemy(event, view)


def _see_own(event: Any, view: SideView) -> Event | None:
    ship = event.ship
    match event:
        case events.Autopilot():
            return event
        case events.Shot():
            # The number to beat holds the target's dodge and cover.
            words = f"  {event.attempt()}: {event.result()}."
            return seen(event, words, *_SHOT, "weapon", "die", "critical")
        case events.Hit():
            words = f"    {ship} takes {event.damage:,} damage, and has {event.hull:,} hull."
            return seen(event, words, "ship", "damage", "hull")
    return view.if_own(event)


def _see_enemy(event: Any, view: SideView) -> Event | None:
    match event:
        case events.Move():
            return seen(event, f"  {event.as_seen()}.", "ship", "round", "hexes", *_PLACE)
        case events.Shot(ship=ship, target=target):
            result = "hit" if event.hit else "miss"
            words = f"  {ship} fires at {target}, range {event.range:,}: {result}."
            return seen(event, words, *_SHOT)
        case events.Hit(ship=ship, damage=0):
            return seen(event, f"    {ship}'s armor stops it.", "ship", "damage")
        case events.Hit(ship=ship):
            condition = view.condition(ship, event.hull)
            return seen(event, f"    {ship} looks {condition}.", "ship", condition=condition)
        case events.Stress(ship=ship) if event.damage:
            condition = view.condition(ship, event.hull)
            words = f"{ship} overstrains its hull, and looks {condition}."
            return seen(event, words, "ship", condition=condition)
        case events.DrivesDetach(ship=ship):
            return seen(event, f"{ship}'s maneuver drives tear away.", "ship")
    return None


def describe(standing: Standing, view: SideView) -> str:
    if view.owns(standing.ship):
        return standing.summary
    state = standing.state
    return (
        f"{view.condition(standing.ship, standing.hit_points)} at "
        f"{hex_at(state['q'], state['r'], state['height'])}, "
        f"{course_of(state['heading'], state['facing'])}, "
        f"{motion_of(state['momentum'], state['slip'], state['climb'])}"
    )


SIGHT = Sight(see, describe, open_states=frozenset({*_PLACE, "momentum", "slip", "climb", "spin"}))
