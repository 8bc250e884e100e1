"""What a side sees of each event."""

from typing import Any

from shipctl.combat.events import Event, Standing, seen
from shipctl.combat.views import SideView, Sight
from shipctl.rulesets.infinite_macabre.design.bands import band_at, band_name
from shipctl.rulesets.infinite_macabre.telling import events
from shipctl.rulesets.infinite_macabre.telling.brief import GRADES

# The orders that show from outside the ship.
_VISIBLE = {
    "fire": "fires at {target}",
    "close": "closes on {target}",
    "withdraw": "withdraws",
    "evade": "flies evasively",
    "afterburn": "lights its afterburner",
}


def see(event: Any, view: SideView) -> Event | None:
    match event:
        case events.Opening():
            return event if view.sees_an_enemy() else None
        case events.Vaporized():
            return event
        case events.Attack(pool=pool):
            # The size of a pool gives away the attacker's skill, and the target's Defense.
            result = "a hit" if pool.successes else "a miss"
            result = pool.result if view.owns(event.ship) else result
            return seen(event, f"  Attack: {result}.", "ship", "target")
    if view.owns(getattr(event, "ship", "")):
        return _see_own(event, view)
    return _see_enemy(event, view)


def _see_own(event: Any, view: SideView) -> Event | None:
    ship = event.ship
    match event:
        case events.Action() | events.Scan():
            return event
        case events.Damage():
            marked = events.graded(event.critical, event.structural, event.superficial)
            return seen(event, f"  {ship} takes {marked or 'no damage'}.", "ship", *GRADES)
        case events.Move(target=None):
            # The nearest enemy may be a hidden one.
            return event._replace(distance=None)
        case events.Move():
            return event
    return view.if_own(event)


def _see_enemy(event: Any, view: SideView) -> Event | None:
    match event:
        case events.Action(ship=ship, order=order, revealed=revealed) if order in _VISIBLE:
            deed = _VISIBLE[order].format(target=event.target)
            words = f"{ship} {'breaks cover and ' if revealed else ''}{deed}."
            return seen(event, words, "ship", "order", "target", "revealed")
        case events.Action(ship=ship, revealed=True):
            return seen(event, f"{ship} breaks cover.", "ship", "revealed")
        case events.Evasion(ship=ship):
            result = "still hits" if event.successes_left else "misses"
            return seen(event, f"  {ship} evades; the attack {result}.", "ship")
        case events.Damage(ship=ship) if event.critical or event.structural or event.superficial:
            return seen(event, f"  {ship} is damaged.", "ship")
        case events.Damage(ship=ship):
            return seen(event, f"  {ship} takes no damage.", "ship", *GRADES)
        case events.Hull(ship=ship, condition=condition) if condition:
            return seen(event, f"  {ship} is {condition}.", "ship", "condition")
        case events.Move(target=str(target), distance=int(distance)):
            words = f"  It is at {band_name(band_at(distance))} range from {target}."
            return seen(event, words, "ship", "target")
        case events.Scan(target=target) if event.pool.successes:
            return seen(event, f"{event.ship} finds {target}.", "ship", "target")
    return None


def describe(standing: Standing, view: SideView) -> str:
    if view.owns(standing.ship):
        return standing.summary
    if standing.state["crippled"]:
        return "Crippled"
    return view.condition(standing.ship, standing.hit_points)


def revealed_by(event: Any) -> str | None:
    match event:
        case events.Action(revealed=True):
            return event.ship
        case events.Scan() if event.pool.successes:
            return event.target
    return None


SIGHT = Sight(
    see,
    describe,
    revealed_by,
    open_states=frozenset({"crippled"}),
    telltale_states=frozenset({"distance"}),
)
