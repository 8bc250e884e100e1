"""`jam` and `guard`, which last until the same action of the ship's next turn (R29, R34)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, NOBODY
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import roll_success_levels
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import FILTERING
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NO_WASPS,
    DawnLine,
    DawnOrder,
    Task,
    if_it_has,
)
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.keys import Duty
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.telling.events import Guards, Jams, Static


@rule
def begun_this_turn(fight: Battle, lapses: int) -> bool:
    return lapses // fight.segments == fight.turn + 1


@rare_rule
def lapse(fight: Battle, ship: Ship) -> None:
    if ship.jam_lapses <= fight.moment:
        stop_jamming(fight, ship)
    if ship.guard_lapses <= fight.moment:
        stop_guarding(fight, ship)


@rule
def cannot_jam(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return ALREADY_DONE if begun_this_turn(fight, ship.jam_lapses) else POSSIBLE


@rare_rule
def jam(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The target tries at once to filter the static, at no cost of an action."""
    stop_jamming(fight, ship)
    level = ship.build.electronic_warfare
    log(fight, Jams(ship.name, target.name, level))
    filtered = roll_success_levels(fight, target, best_listener(target), target.build.filtering, 0)
    ship.jam_unfiltered = filtered < level
    log(fight, Static(target.name, level, not ship.jam_unfiltered))
    ship.jamming, ship.jam_lapses = target.number, fight.moment + fight.segments
    target.jammers += 1
    fight.jams_and_guards += 1


@rule
def best_listener(ship: Ship) -> int:
    """Of those who are not out of the fight. A voidhawk comes last, and never is."""
    totals = ship.build.filtering.totals
    listener = len(totals) - 1
    for member in range(len(totals)):
        if totals[member] > totals[listener] and ship.last_acted[member] != NEVER:
            listener = member
    return listener


@rule
def stop_jamming(fight: Battle, ship: Ship) -> None:
    if ship.jamming != NOBODY:
        fight.ships[ship.jamming].jammers -= 1
        fight.jams_and_guards -= 1
        ship.jamming, ship.jam_lapses = NOBODY, NEVER


JAM = DawnOrder(
    "jam",
    "Floods an enemy with static and viruses",
    aim=Aim.ENEMY,
    plan=if_it_has("electronic_warfare", FILTERING),
    needs="`electronic_warfare`",
    blocked_by=cannot_jam,
    perform=jam,
)


def plan_guard(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    if any(battery.duty != Duty.ATTACK for battery in vessel.design.batteries):
        roster = roster_of(vessel)
        yield Plan(Task(), roster.ranked(roster.combat_wasp))


@rule
def cannot_guard(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    for rack in ship.screens:
        if rack.wasps > 0:
            return ALREADY_DONE if begun_this_turn(fight, ship.guard_lapses) else POSSIBLE
    return NO_WASPS


@rare_rule
def guard(fight: Battle, ship: Ship, line: DawnLine, ally: Ship, member: int) -> None:
    stop_guarding(fight, ship)
    log(fight, Guards(ship.name, ally.name))
    ship.guarding, ship.guard_lapses = ally.number, fight.moment + fight.segments
    ally.guards += 1
    fight.jams_and_guards += 1


@rule
def stop_guarding(fight: Battle, ship: Ship) -> None:
    if ship.guarding != NOBODY:
        fight.ships[ship.guarding].guards -= 1
        fight.jams_and_guards -= 1
        ship.guarding, ship.guard_lapses = NOBODY, NEVER


GUARD = DawnOrder(
    "guard",
    "Extends its wasp screen to an ally",
    aim=Aim.ALLY,
    preposition="",
    plan=plan_guard,
    needs="a battery that is not on `attack` duty",
    blocked_by=cannot_guard,
    perform=guard,
)
