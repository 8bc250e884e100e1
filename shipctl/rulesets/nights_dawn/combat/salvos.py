"""Combat wasps on their way: their flight and their payloads."""

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate, is_present
from shipctl.combat.prizes import is_prize
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.blasts import detonate, pulse, resolve_explosions
from shipctl.rulesets.nights_dawn.combat.damage import hit, weapon_of
from shipctl.rulesets.nights_dawn.combat.defense import defend, is_evaded, screen_size
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Rack, Salvo, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.order import aiming_cost
from shipctl.rulesets.nights_dawn.combat.rolls import success_levels
from shipctl.rulesets.nights_dawn.design.distances import FIRST_ANTIMATTER_LEG, FIRST_LEG, KM
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.keys import Drive, Payload
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import ArmorStripped, Ceasefire, Strike
from shipctl.rulesets.nights_dawn.telling.log import log_attack, log_flight, log_lost

# After five minutes, a salvo that EMPs have kept from its target is out of fuel (R19).
LONGEST_FLIGHT = 5 * TURNS_A_MINUTE


@rule
def first_leg(drive: Drive) -> int:
    return FIRST_ANTIMATTER_LEG if drive == Drive.ANTIMATTER else FIRST_LEG


@rule
def count_incoming(fight: Battle, salvo: Salvo, sign: int) -> None:
    """Add the salvo to what is in flight at its target, or with a sign of −1 take it off."""
    salvo.target.incoming += sign * salvo.wasps
    salvo.target.screens_needed += sign * screen_size(fight, salvo.wasps)
    salvo.target.damage_expected += sign * salvo.damage_expected


@rule
def left_to_fly(salvo: Salvo) -> int:
    return salvo.distance + salvo.target.distance - salvo.task.standoff


@rare_rule
def start_flight(fight: Battle, salvo: Salvo, drive: Drive) -> None:
    salvo.distance, salvo.launched, salvo.stalled_until = salvo.launcher.distance, fight.turn, 0
    salvo.next_leg = first_leg(drive)
    count_incoming(fight, salvo, 1)
    fly(fight, salvo)
    if salvo.wasps > 0:
        _note_if_leading(fight, fight.in_flight)
        fight.in_flight += 1


@rule
def left_after_next_leg(salvo: Salvo) -> int:
    return left_to_fly(salvo) - salvo.next_leg


@rule
def _note_if_leading(fight: Battle, number: int) -> None:
    salvo = fight.salvos[number]
    leading, left = salvo.target.leading_salvo, left_after_next_leg(salvo)
    if leading == NOBODY or left < left_after_next_leg(fight.salvos[leading]):
        salvo.target.leading_salvo = number


@rare_rule
def fly_salvos(fight: Battle) -> None:
    """Each flies its next leg, oldest first. Those that are spent then give up their places."""
    salvos = fight.salvos
    for number in range(fight.in_flight):
        salvo = salvos[number]
        salvo.target.leading_salvo = NOBODY
        if not is_present(salvo.target) or fight.turn - salvo.launched >= LONGEST_FLIGHT:
            log_lost(fight, salvo)
            count_incoming(fight, salvo, -1)
            salvo.wasps = 0
        elif salvo.stalled_until < fight.turn:
            fly(fight, salvo)
            resolve_explosions(fight)
    kept = 0
    for number in range(fight.in_flight):
        if salvos[number].wasps > 0:
            salvos[kept], salvos[number] = salvos[number], salvos[kept]
            _note_if_leading(fight, kept)
            kept += 1
    fight.in_flight = kept


@rare_rule
def fly(fight: Battle, salvo: Salvo) -> None:
    """A salvo strikes when it has covered the way (R19)."""
    salvo.distance -= salvo.next_leg
    to_go = left_to_fly(salvo)
    log_flight(fight, salvo, to_go)
    salvo.next_leg *= 2
    if to_go <= 0:
        count_incoming(fight, salvo, -1)
        strike(fight, salvo)


@rule
def attack_bonus(rack: Rack, combat_wasp: int, penalty: int) -> int:
    return rack.battery.score + combat_wasp + penalty


@rule
def strike(fight: Battle, salvo: Salvo) -> None:
    """The margin of attack over defense is how many wasps get through."""
    launcher, target, task, wasps = salvo.launcher, salvo.target, salvo.task, salvo.wasps
    rack = rack_of(launcher, task)
    payload, salvo.wasps = rack.battery.payload, 0
    die = roll(fight.cup, 10, launcher, "attack", target=target)
    attack = die + attack_bonus(rack, salvo.combat_wasp, salvo.penalty)
    attack -= aiming_cost(task, salvo.system)
    levels = success_levels(attack)
    log_attack(fight, salvo, die, attack, levels)
    if is_evaded(fight, target, attack):
        return

    defense = defend(fight, salvo, wasps, attack)
    hits = min(wasps, max(0, attack - defense))
    log(fight, Strike(target.name, wasps, None if defense == NO_ROLL else attack - defense, hits))
    if hits == 0:
        return
    if payload == Payload.EMP:
        pulse(fight, target, levels, fight.house.emp_range * KM)
    elif payload == Payload.NUKE:
        detonate(fight, salvo, hits, levels)
    else:
        for _ in range(hits):
            hit(fight, launcher, target, weapon_of(payload), rack.damage, levels, salvo.system)
            if target.fate == Fate.DESTROYED:
                return
            if payload == Payload.EXPLOSIVE:
                strip_armor(fight, target)


@rule
def strip_armor(fight: Battle, ship: Ship) -> None:
    """An explosive strips armor whatever the Toughness roll, and even if it does no damage."""
    before = ship.levels[System.ARMOR]
    after = ship.levels[System.ARMOR] = max(0, before - fight.house.explosive_strip)
    if after < before:
        log(fight, ArmorStripped(ship.name, before, after))


@rare_rule
def in_doubt(fight: Battle) -> bool:
    """The fight is not over while a salvo flies at an active ship, or at a prize (R22)."""
    threatened, goal_met = False, False
    for number in range(fight.in_flight):
        target = fight.salvos[number].target
        if target.fate == Fate.ACTIVE or (target.fate == Fate.DISABLED and is_prize(target)):
            threatened = True
            break
    for side in fight.sides:
        if threatened and side.still_needed <= 0:
            goal_met = True
    if goal_met and not fight.goal_met:
        log(fight, Ceasefire())
    # A goal to disable a ship is lost again if a salvo destroys it, and the fight then goes on.
    fight.goal_met = goal_met
    return threatened
