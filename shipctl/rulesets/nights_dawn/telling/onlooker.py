"""What a side sees of each event."""

from typing import Any

from shipctl.combat.events import Event, Standing, seen
from shipctl.combat.views import SideView, Sight
from shipctl.language.words import plural
from shipctl.rulesets.nights_dawn.telling import events
from shipctl.rulesets.nights_dawn.telling.wording import km, spaced, succeeded

_IN_PLAIN_SIGHT = (
    events.Caught,
    events.Ceasefire,
    events.Guards,
    events.Jump,
    events.Rebooted,
    events.Revealed,
    events.Stalled,
)
_OWN_ORDERS = (events.Attack, events.Flight, events.Jams, events.Launch, events.Lost, events.Shot)


def see(event: Any, view: SideView) -> Event | None:
    if isinstance(event, _IN_PLAIN_SIGHT):
        return event
    match event:
        case events.Strike(target=target, wasps=wasps, hits=hits):
            # The margin would give away the other side's total.
            words = f"  {hits:,} of {plural(wasps, 'wasp')} {'hits' if hits == 1 else 'hit'}."
            held = f"  {target}'s defense holds: no hits."
            return seen(event, words if hits else held, "target", "wasps", "hits")
        case events.Evasion(ship=ship):
            return seen(event, f"  {ship} evades: {event.result()}.", "ship", evaded=event.evaded())
        case events.Pulse(ship=ship):
            held_out = succeeded(event.roll)
            until = f" through turn {event.offline_until}" if view.owns(ship) else ""
            result = "it holds" if held_out else f"it is offline{until}"
            return seen(event, f"  EMP on {ship}: {result}.", "ship", held=held_out)
    if view.owns(getattr(event, "ship", "")):
        return _see_own(event, view)
    return _see_enemy(event, view)


def _see_own(event: Any, view: SideView) -> Event | None:
    """A side's own workings can hold an enemy's force, jammer or stealth."""
    if isinstance(event, _OWN_ORDERS):
        return event
    ship = event.ship
    match event:
        case events.Attempt(skill="scan"):
            # There is a roll for each hidden ship, so the rolls would count them.
            scan = seen(event, f"{ship} ({event.crew}) scans.", "ship", "crew", "skill")
            return None if scan == view.last_seen else scan
        case events.Attempt() if "viruses" in event.roll.modifiers:
            return _without_working(event)
        case events.Damage(damage=damage):
            words = f"  {ship} takes {damage:,} damage, and has {event.left:,} left."
            return seen(event, words if damage else _unharmed(ship), "ship", "damage", "left")
        case events.SystemCheck(before=before, after=after):
            result = "holds" if before == after else f"{before:,} → {after:,}"
            words = f"    It strikes the {spaced(event.system)}: {result}."
            return seen(event, words, "ship", "system", "before", "after")
        case events.Static(filtered=filtered):
            words = f"  {ship} {'keeps' if filtered else 'loses'} its combat wasp skill."
            return seen(event, words, "ship", "filtered")
        case events.Virus():
            words = f"  Viruses infect {ship}'s {spaced(event.system)}."
            return seen(event, words, "ship", "system")
    return view.if_own(event)


def _without_working(attempt: events.Attempt) -> Event:
    """The penalty from a virus is the level of the enemy's jammer."""
    words = attempt.tell().replace(str(attempt.roll), f"d10 ({attempt.roll.die}), with viruses,")
    return seen(attempt, words, "ship", "crew", "skill", "success_levels")


def _see_enemy(event: Any, view: SideView) -> Event | None:
    match event:
        case events.Launch(ship=ship, wasps=wasps, target=target):
            words = f"{ship} launches {plural(wasps, 'wasp')} at {target}."
            return seen(event, words, "ship", "target", "wasps")
        case events.Flight(ship=ship, wasps=wasps, target=target):
            salvo = f"{ship}'s salvo of {plural(wasps, 'wasp')} at {target}"
            where = f"has {km(event.to_go_km)} to go" if event.to_go_km else "arrives"
            words = f"{'  The salvo' if event.just_launched else salvo} {where}."
            return seen(event, words, "ship", "target", "wasps", "to_go_km", "just_launched")
        case events.Lost(ship=ship, target=target):
            return seen(event, f"{ship}'s salvo at {target} is lost.", "ship", "target")
        case events.Attack(ship=ship, target=target):
            return seen(event, f"  The wasps attack {target}.", "ship", "target")
        case events.Shot():
            return seen(event, event._replace(aiming=None).tell(), "ship", "laser", "target")
        case events.Attempt(skill="laser") if not succeeded(event.roll):
            return seen(event, "  It misses.", "ship", "skill")
        case events.Damage(ship=ship, damage=0):
            return seen(event, _unharmed(ship), "ship", "damage")
        case events.Damage(ship=ship):
            condition = view.condition(ship, event.left)
            return seen(event, f"  {ship} is hit, and looks {condition}.", "ship")
        case events.SystemCheck() if event.after < event.before:
            return seen(event, f"    It damages the {spaced(event.system)}.", "ship", "system")
        case events.ArmorStripped():
            return seen(event, "    The explosive strips armor.", "ship")
        case events.Explosion(ship=ship):
            return seen(event, f"    {ship}'s engines explode.", "ship")
        case events.Burn(ship=ship, course=course):
            return seen(event, f"{ship} {course}s.", "ship", "course")
        case events.Evades(ship=ship):
            return seen(event, f"{ship} makes for cover.", "ship")
        case events.Abandoned(ship=ship):
            return seen(event, f"{ship} is abandoned.", "ship")
        case events.Jams(ship=ship, target=target):
            return seen(event, f"{ship} jams {target}.", "ship", "target")
    return None


def _unharmed(ship: str) -> str:
    return f"  {ship}'s armor stops the hit."


def describe(standing: Standing, view: SideView) -> str:
    """A range is to the nearest enemy, which may be hidden. So it is told only on an enemy's line,
    and only if there is no third side."""
    notes = standing.summary.split(", ")
    ranges = [note for note in notes if note.startswith("range ")]
    if view.owns(standing.ship):
        return ", ".join(note for note in notes if note not in ranges)
    looks = [view.condition(standing.ship, standing.hit_points)]
    looks += ranges if len(view.engagement.sides) == 2 else []
    looks += [f"{standing.state['incoming']:,} incoming"] if standing.state["incoming"] else []
    return ", ".join(looks)


SIGHT = Sight(
    see,
    describe,
    revealed_by=lambda event: event.ship if isinstance(event, events.Revealed) else None,
    open_states=frozenset({"incoming"}),
    telltale_states=frozenset({"jammed"}),
)
