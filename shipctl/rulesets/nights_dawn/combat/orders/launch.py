"""`launch`: a salvo of combat wasps."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.language.values import NAME, measure, whole
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.model.vessel import find_part
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.attempts import can_aim
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import in_static
from shipctl.rulesets.nights_dawn.combat.order import (
    AIMING,
    ALREADY_DONE,
    NO_WASPS,
    DawnLine,
    DawnOrder,
    Task,
    aim_of,
)
from shipctl.rulesets.nights_dawn.combat.salvos import start_flight, strike
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.telling.log import log_launch


def plan_launches(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    batteries, given, roster = vessel.design.batteries, instruction.arguments, roster_of(vessel)
    numbers = [n for n, battery in enumerate(batteries) if battery.duty != Duty.DEFENSE]
    if "battery" in given:
        numbers = [find_part((b.name for b in batteries), given["battery"], "battery", vessel.name)]
    for number in numbers:
        battery = batteries[number]
        # Only a nuke can be set off at a distance; an unnamed launch passes the others over.
        if "standoff" in given and battery.payload != Payload.NUKE:
            if "battery" in given:
                message = f'only nukes have a standoff, and "{battery.name}" are not nukes'
                raise codes.BAD_VALUE.mistake(instruction.place, message, "remove `standoff`")
            continue
        standoff, aim = given.get("standoff", 0), aim_of(vessel, instruction)
        task = Task(weapon=number, amount=given["count"], standoff=standoff, **aim)
        crew = roster.ranked(roster.combat_wasp)
        yield Plan(task, crew, "" if "battery" in given else battery.name)


@rule
def cannot_launch(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return POSSIBLE if ship.racks[line.task.weapon].wasps > 0 else NO_WASPS


@rule
def cannot_launch_at(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> Obstacle:
    """A battery launches at any one target once a turn (R12)."""
    rack = ship.racks[line.task.weapon]
    if rack.last_launched == fight.turn:
        for earlier in range(rack.launches):
            if rack.targets[earlier] == target.number:
                return ALREADY_DONE
    return POSSIBLE


@rule
def launch(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    rack = ship.racks[line.task.weapon]
    earlier = rack.launches if rack.last_launched == fight.turn else 0
    rack.targets[earlier] = target.number
    rack.launches, rack.last_launched = earlier + 1, fight.turn
    if not can_aim(fight, ship, member):
        return

    salvo = fight.salvos[fight.in_flight]
    salvo.launcher, salvo.target, salvo.task = ship, target, line.task
    salvo.wasps = min(line.task.amount, rack.wasps)
    salvo.combat_wasp = 0 if in_static(fight, ship) else ship.build.combat_wasp[member]
    salvo.penalty = ship.penalty
    rack.wasps -= salvo.wasps
    ship.tally.ammunition_spent += salvo.wasps
    log_launch(fight, salvo, member)
    if fight.ranged:
        start_flight(fight, salvo, rack.battery.drive)
    else:
        strike(fight, salvo)


LAUNCH = DawnOrder(
    "launch",
    "Launches up to N wasps from each battery not on `defense` duty, or from the one named",
    arguments=(
        Argument("count", whole(1), required=True),
        Argument("battery", NAME._replace(form='"Battery"')),
        AIMING,
        Argument("standoff", measure("km", most=10), labelled=True),
    ),
    aim=Aim.ENEMY,
    plan=plan_launches,
    needs="such wasps, in a battery that is not on `defense` duty",
    blocked_by=cannot_launch,
    blocked_at=cannot_launch_at,
    perform=launch,
)
