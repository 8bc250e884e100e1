"""`launch`: a salvo of combat wasps."""

from collections.abc import Iterator
from itertools import groupby

from shipctl import codes
from shipctl.combat.prizes import wants_to_take
from shipctl.language.values import NAME, measure, whole
from shipctl.model.design import in_fixed_order
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.model.vessel import find_part
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.aiming import best_aim
from shipctl.rulesets.nights_dawn.combat.attempts import can_aim
from shipctl.rulesets.nights_dawn.combat.crew_choice import who_would_take
from shipctl.rulesets.nights_dawn.combat.damage import weapon_of
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Salvo, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.jamming import in_static
from shipctl.rulesets.nights_dawn.combat.order import (
    AIMING,
    ALREADY_DONE,
    NO_WASPS,
    TO_SUIT,
    DawnLine,
    DawnOrder,
    Task,
    aim_of,
)
from shipctl.rulesets.nights_dawn.combat.prizes import most_wasps_at
from shipctl.rulesets.nights_dawn.combat.reserves import wasps_lost_anyway
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    attack_by,
    fatal_hits,
    share_on_arrival,
    wasps_for,
)
from shipctl.rulesets.nights_dawn.combat.salvo_promise import salvo_promise
from shipctl.rulesets.nights_dawn.combat.salvo_sizing import salvo_size
from shipctl.rulesets.nights_dawn.combat.salvos import start_flight, strike
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM
from shipctl.rulesets.nights_dawn.telling.log import log_launch


def _stocks(vessel: NightsDawnVessel, instruction: Instruction) -> list[tuple[int, ...]]:
    """The batteries that it may launch from, with those that hold the same wasps together (R12)."""
    batteries, named = vessel.design.batteries, instruction.arguments.get("battery")
    if named:
        return [(find_part((b.name for b in batteries), named, "battery", vessel.name),)]
    able = [n for n in in_fixed_order(batteries) if batteries[n].duty != Duty.DEFENSE]
    # Wasps that could screen the ship are launched last.
    able.sort(key=lambda n: (batteries[n].sort_of_wasp, batteries[n].duty == Duty.BOTH))
    return [tuple(alike) for _, alike in groupby(able, lambda n: batteries[n].sort_of_wasp)]


def plan_launches(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    batteries, given, roster = vessel.design.batteries, instruction.arguments, roster_of(vessel)
    for numbers in _stocks(vessel, instruction):
        battery = batteries[numbers[0]]
        # Only a nuke can be set off at a distance; an unnamed launch passes the others over.
        if "standoff" in given and battery.payload != Payload.NUKE:
            if "battery" in given:
                message = f'only nukes have a standoff, and "{battery.name}" are not nukes'
                raise codes.BAD_VALUE.mistake(instruction.place, message, "remove `standoff`")
            continue
        task = Task(
            batteries=numbers,
            amount=given.get("count", TO_SUIT),
            standoff=given.get("standoff", 0),
            **aim_of(vessel, instruction),
        )
        names = "" if "battery" in given else ", ".join(batteries[n].name for n in numbers)
        yield Plan(task, roster.ranked(roster.combat_wasp), names)


@rule
def cannot_launch(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return POSSIBLE if wasps_for(ship, line.task) > 0 else NO_WASPS


@rule
def cannot_launch_at(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> Obstacle:
    """A ship launches one salvo of each payload at any one target in a turn (R12)."""
    if ship.last_launched == fight.turn:
        payload = rack_of(ship, line.task).battery.payload
        for number in range(ship.launches):
            earlier = ship.launched[number]
            if earlier.target == target.number and earlier.payload == payload:
                return ALREADY_DONE
    return POSSIBLE


@rule
def launch_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    if cannot_launch_at(fight, ship, line, target) is not POSSIBLE:
        return 0.0
    return salvo_promise(fight, ship, line.task, target, who_would_take(fight, ship, line))


@rule
def launch(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    task, rack = line.task, rack_of(ship, line.task)
    earlier = ship.launches if ship.last_launched == fight.turn else 0
    launched = ship.launched[earlier]
    launched.target, launched.payload = target.number, rack.battery.payload
    ship.launches, ship.last_launched = earlier + 1, fight.turn
    if not can_aim(fight, ship, member):
        return

    salvo = fight.salvos[fight.in_flight]
    salvo.launcher, salvo.target, salvo.task = ship, target, task
    salvo.wasps, salvo.system = task.amount, task.system
    if fight.ranged or task.amount == TO_SUIT or task.system == BEST_SYSTEM:
        _fit_to_target(fight, salvo, member)
    salvo.wasps = _take_wasps(ship, task, salvo.wasps)
    salvo.combat_wasp = 0 if in_static(fight, ship) else ship.build.combat_wasp[member]
    salvo.penalty = ship.penalty
    log_launch(fight, salvo, member)
    if fight.ranged:
        start_flight(fight, salvo, rack.battery.drive)
    else:
        strike(fight, salvo)


@rare_rule
def _fit_to_target(fight: Battle, salvo: Salvo, member: int) -> None:
    """Settle whatever the order has left open."""
    ship, task, target = salvo.launcher, salvo.task, salvo.target
    rack = rack_of(ship, task)
    payload, fatal = rack.battery.payload, fatal_hits(fight, ship, rack, target)
    attack = attack_by(fight, ship, rack, member)
    if task.amount == TO_SUIT:
        salvo.wasps = salvo_size(fight, ship, task, target, attack, fatal)
        salvo.wasps += wasps_lost_anyway(fight, ship, task, salvo.wasps)
        if wants_to_take(ship, target):
            salvo.wasps = max(1, min(salvo.wasps, most_wasps_at(fight, ship, rack, target)))
    if task.system == BEST_SYSTEM:
        salvo.system = best_aim(fight, ship, task, target, weapon_of(payload), fatal)
    salvo.damage_expected = 0
    # This is for choosing among targets, and for a target that knows it is doomed.
    if fight.ranged and payload != Payload.EMP and (len(ship.enemies) > 1 or fatal < 2):
        share = share_on_arrival(
            fight, rack, attack, target, min(salvo.wasps, wasps_for(ship, task))
        )
        salvo.damage_expected = int(share * target.hit_points)


@rule
def _take_wasps(ship: Ship, task: Task, wanted: int) -> int:
    taken = 0
    for number in task.batteries:
        rack = ship.racks[number]
        wasps = min(wanted - taken, rack.wasps)
        rack.wasps -= wasps
        taken += wasps
    ship.tally.ammunition_spent += taken
    return taken


LAUNCH = DawnOrder(
    "launch",
    "Launches up to N wasps, or as many as suit the job, of each payload not on `defense` duty, "
    "or from the battery named",
    arguments=(
        Argument("count", whole(1)),
        Argument("battery", NAME._replace(form='"Battery"')),
        AIMING,
        Argument("standoff", measure("km", most=10), labelled=True),
    ),
    aim=Aim.ENEMY,
    plan=plan_launches,
    needs="such wasps, in a battery that is not on `defense` duty",
    blocked_by=cannot_launch,
    promise=launch_promise,
    blocked_at=cannot_launch_at,
    perform=launch,
    needs_sensors=True,
)
