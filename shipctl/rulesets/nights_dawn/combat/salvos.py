"""Combat wasps: their launch, their flight and their payloads."""

from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.blasts import detonate, pulse, resolve_explosions
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, hit
from shipctl.rulesets.nights_dawn.combat.defense import UNDEFENDED, defend, is_evaded
from shipctl.rulesets.nights_dawn.combat.fight import LONGEST_FLIGHT, Battle, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.orders import Task
from shipctl.rulesets.nights_dawn.combat.rolls import d10, success_levels
from shipctl.rulesets.nights_dawn.combat.status import in_static
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.keys import Drive, Payload
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.telling.events import ArmorStripped, Ceasefire, Strike
from shipctl.rulesets.nights_dawn.telling.log import log_attack, log_flight, log_launch, log_lost

FIRST_LEG = 1200
FIRST_ANTIMATTER_LEG = 1900


@rule
def launch(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> None:
    rack, salvo = ship.build.racks[task.weapon], fight.sky.salvos[fight.flying]
    salvo.launcher, salvo.target, salvo.task = ship, target, task
    salvo.wasps = min(task.amount, rack.wasps)
    salvo.combat_wasp = 0 if in_static(fight, ship) else ship.build.crew[member].combat_wasp
    salvo.penalty = ship.penalty
    rack.wasps -= salvo.wasps
    ship.tally.ammunition_spent += salvo.wasps
    log_launch(fight, salvo, member)
    if fight.field.ranged:
        set_off(fight, salvo, rack.battery.drive)
    else:
        strike(fight, salvo)


@rare_rule
def set_off(fight: Battle, salvo: Salvo, drive: Drive) -> None:
    salvo.distance, salvo.launched, salvo.stalled_until = salvo.launcher.distance, fight.turn, 0
    salvo.leg = FIRST_ANTIMATTER_LEG if drive == Drive.ANTIMATTER else FIRST_LEG
    fly(fight, salvo)
    fight.flying += salvo.wasps > 0


@rare_rule
def fly_salvos(fight: Battle) -> None:
    """Each flies its next leg, oldest first. Those that are spent then give up their places."""
    salvos = fight.sky.salvos
    for number in range(fight.flying):
        salvo = salvos[number]
        if salvo.target.fate > Fate.DISABLED or fight.turn - salvo.launched >= LONGEST_FLIGHT:
            log_lost(fight, salvo)
            salvo.wasps = 0
        elif salvo.stalled_until < fight.turn:
            fly(fight, salvo)
            resolve_explosions(fight)
    kept = 0
    for number in range(fight.flying):
        if salvos[number].wasps > 0:
            salvos[kept], salvos[number] = salvos[number], salvos[kept]
            kept += 1
    fight.flying = kept


@rare_rule
def fly(fight: Battle, salvo: Salvo) -> None:
    salvo.distance -= salvo.leg
    to_go = salvo.distance + salvo.target.distance - salvo.task.standoff
    log_flight(fight, salvo, to_go)
    salvo.leg *= 2
    if to_go <= 0:
        strike(fight, salvo)


@rule
def strike(fight: Battle, salvo: Salvo) -> None:
    """The margin of attack over defense is how many wasps get through."""
    launcher, target, task, wasps = salvo.launcher, salvo.target, salvo.task, salvo.wasps
    rack = launcher.build.racks[task.weapon]
    payload, salvo.wasps = rack.battery.payload, 0
    die = d10(fight.cup)
    attack = die + rack.battery.score + salvo.combat_wasp + salvo.penalty - task.aiming
    levels = success_levels(attack)
    log_attack(fight, salvo, die, attack, levels)
    if is_evaded(fight, target, attack):
        return
    defense = defend(fight, target, wasps, payload == Payload.NUKE)
    hits = min(wasps, max(0, attack - defense))
    log(
        fight, Strike(target.name, wasps, None if defense == UNDEFENDED else attack - defense, hits)
    )
    if payload == Payload.EMP or payload == Payload.NUKE:
        if hits > 0 and payload == Payload.EMP:
            pulse(fight, target, levels, fight.field.house.emp_range * KM)
        elif hits > 0:
            detonate(fight, salvo, hits, levels)
        return
    weapon = Weapon.LASER_WARHEAD if payload == Payload.LASER else Weapon.PLAIN
    strip = fight.field.house.explosive_strip if payload == Payload.EXPLOSIVE else 0
    for _ in range(hits):
        hit(fight, launcher, target, weapon, rack.damage, levels, task.system)
        if target.fate == Fate.DESTROYED:
            return
        armor = target.levels[System.ARMOR]
        target.levels[System.ARMOR] = max(0, armor - strip)
        log(
            fight,
            ArmorStripped(target.name, armor, max(0, armor - strip)) if armor and strip else None,
        )


@rare_rule
def in_doubt(fight: Battle) -> bool:
    """Whether a salvo flies at an active ship."""
    threatened = False
    for number in range(fight.flying):
        threatened |= fight.sky.salvos[number].target.fate == Fate.ACTIVE
    for team in fight.teams:
        if threatened and team.wanted <= 0 and not fight.goal_met:
            fight.goal_met = True
            log(fight, Ceasefire())
    return threatened
