"""What a side sees of each event, and what the brief log says of it."""

from collections.abc import Mapping
from typing import Any

from shipctl.combat.brief import Account
from shipctl.combat.events import Event, Standing, seen
from shipctl.combat.views import SideView, Sight
from shipctl.rulesets.infinite_macabre.design.bands import band_at, band_name
from shipctl.rulesets.infinite_macabre.telling import events

# The orders that show from outside the ship.
_VISIBLE = {
    "fire": "fires at {target}",
    "close": "closes on {target}",
    "withdraw": "withdraws",
    "evade": "flies evasively",
    "afterburn": "lights its afterburner",
}
_ROUTINE = {
    "close": "close on {target}",
    "withdraw": "withdraw",
    "evade": "evade",
    "scan": "scan",
    "repair": "work on repairs",
    "boost": "boost Thrust",
}
_GRADES = ("critical", "structural", "superficial")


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
            return seen(event, f"  {ship} takes {marked or 'no damage'}.", "ship", *_GRADES)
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
            return seen(event, f"  {ship} takes no damage.", "ship", *_GRADES)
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


def note(account: Account, kind: type, facts: Mapping[str, Any]) -> None:
    ship, target = facts.get("ship", ""), facts.get("target") or ""
    match kind:
        case events.Action:
            if facts["revealed"]:
                account.action(ship, "break cover")
            if phrase := _ROUTINE.get(facts.get("order", "")):
                account.routine(ship, phrase, target)
        case events.Attack:
            account.attack(ship, target)
        case events.Damage:
            known = "critical" in facts
            account.harm(ship, sum(facts[grade] for grade in _GRADES) if known else None)
        case _ if kind is Standing and facts["state"]["crippled"] and facts["fate"] == "active":
            account.routine(ship, "are Crippled")
        case events.LowPower:
            account.news(ship, "are out of Power")
        case events.Scan if "pool" not in facts or facts["pool"].successes:
            account.action(target, "are found")
