"""How soon a ship should finish its target, with all its weapons, if it aims at armor."""

from shipctl.combat.distance import gap
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_harm,
    damage_to_finish,
    hits_a_wasp,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import ARMOR_LOST, armor_against
from shipctl.rulesets.nights_dawn.combat.defense import screen_size, screening_wasps
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Outlook, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import (
    Laser,
    laser_force,
    laser_levels,
    laser_weapon,
)
from shipctl.rulesets.nights_dawn.combat.movement import gained
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    best_attack,
    does_damage,
    leads,
    wasps_to_attack,
)
from shipctl.rulesets.nights_dawn.combat.shots import chance_to_hit
from shipctl.rulesets.nights_dawn.combat.threats import turns_to_arrive, turns_to_strike
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, System

# The most turns that a captain looks ahead.
_FURTHEST = 40
# An outlook stands for this many turns.
_TURNS_KEPT = 10
# With luck, it finishes in time a fight that should take this many times the turns that are left.
_LUCK = 1.1
# The first turns are worked out singly, and later ones in steps of this part of those gone by.
_STEP = 0.7

# For the stronger laser, the weaker, and the wasps.
_ByWeapon = tuple[float, float, float]


@rule
def update_outlook(fight: Battle, ship: Ship, target: Ship) -> Outlook:
    """Only for an order that is being carried out, so that asking about a fight changes nothing."""
    outlook = ship.outlook
    if outlook.target != target.number or outlook.until <= fight.turn:
        outlook.target, outlook.until = target.number, fight.turn + _TURNS_KEPT
        turns, _, rolls, unaimed = look_ahead(fight, ship, target, target.incoming)
        outlook.rolls, outlook.unaimed = rolls, unaimed
        outlook.end, outlook.own_end = fight.turn + turns, 0.0
        outlook.by_wasps = False
        for rack in ship.racks:
            if rack.wasps + target.incoming > 0 and does_damage(rack):
                outlook.by_wasps = outlook.by_wasps or turns_to_arrive(ship, rack, target) < turns
        for weapon in range(len(outlook.aims)):
            outlook.aims[weapon] = BEST_SYSTEM
    return outlook


@rule
def turns_to_be_finished(fight: Battle, ship: Ship, target: Ship) -> float:
    """By the target of its outlook. Few choices need this, so it is worked out when one does."""
    if ship.outlook.own_end == 0:
        turns, _, _, _ = look_ahead(fight, target, ship, ship.incoming)
        ship.outlook.own_end = fight.turn + turns
    return ship.outlook.own_end - fight.turn


@rule
def share_a_turn(fight: Battle, ship: Ship, target: Ship) -> float:
    """Salvos in flight do not count, since they strike whatever becomes of their launcher."""
    turns, share, _, _ = look_ahead(fight, ship, target, 0)
    return share * target.hit_points / target.full_hit_points / max(1.0, turns)


@rare_rule
def look_ahead(
    fight: Battle, ship: Ship, target: Ship, incoming: int
) -> tuple[float, float, float, float]:
    """The turns that it needs or has, and the share of the target that it takes in them. Then, if
    it left the armor alone for that long, the Toughness rolls that it would force, and the share
    of the damage that it would do. It counts as its own so many `incoming` wasps in flight."""
    maser = _force_of_laser(fight, ship, Laser.MASER, target)
    xray = _force_of_laser(fight, ship, Laser.XRAY, target)
    wasps, wasps_a_turn, wasp_force, strip = _hits_by_wasps(fight, ship, target, incoming)
    forces = max(maser, xray), min(maser, xray), wasp_force
    first, second = chance_to_hit(ship, 0), chance_to_hit(ship, 1)
    lasers_from = _turns_to_laser_range(fight, ship, target) if maser + xray > 0 else _FURTHEST
    wasps_from = _turns_to_first_strike(fight, ship, target) if wasps > 0 else _FURTHEST

    wear = ARMOR_LOST * chance_of_harm(target)
    needed = target.hit_points / target.build.damage_multiplier
    armor = unworn = float(target.levels[System.ARMOR])
    rolls = done = unaimed = 0.0
    limit = min(_FURTHEST, _LUCK * (fight.turn_limit - fight.turn + 1))
    turns = start = float(min(lasers_from, wasps_from))
    while turns < limit:
        step = min(max(1.0, (turns - start) * _STEP), limit - turns)
        shots = step if turns >= lasers_from else 0.0
        strikes = min(wasps, wasps_a_turn * step) if turns >= wasps_from else 0.0
        hits = shots * first, shots * second, strikes
        if armor == 0:
            needed = min(needed, done + damage_to_finish(fight, target, 0))
        _, damage, armor = _volley(hits, forces, armor, wear, strip)
        harmful, plain, unworn = _volley(hits, forces, unworn, 0.0, strip)
        if done + damage >= needed:
            part = (needed - done) / damage
            rolls, unaimed = rolls + part * harmful, unaimed + part * plain
            return turns + part * step, 1.0, rolls, unaimed / needed
        turns, rolls, wasps = turns + step, rolls + harmful, wasps - strikes
        done, unaimed = done + damage, unaimed + plain
    # It cannot finish in time, so this is what it would take at the same rate.
    share, done = done / needed, max(1.0, done)
    return turns, share, rolls * needed / done, unaimed / done


@rule
def _volley(
    hits: _ByWeapon, forces: _ByWeapon, armor: float, wear: float, strip: float
) -> tuple[float, float, float]:
    """The hits that do harm, their damage, and the armor that is left. Each of those takes `wear`
    off it, and each wasp `strip`."""
    harmful = damage = 0.0
    for weapon in range(3):
        harmful += hits[weapon] if forces[weapon] > armor else 0.0
    _, _, by_wasps = hits
    lost = min(armor, harmful * wear + by_wasps * strip)
    # The later hits meet what the earlier have left, which counts for more the more there are.
    met = armor - lost * (0.4 if harmful > 2 else 0.1)
    for weapon in range(3):
        damage += hits[weapon] * max(0.0, forces[weapon] - met)
    return harmful, damage, armor - lost


@rule
def _force_of_laser(fight: Battle, ship: Ship, laser: int, target: Ship) -> float:
    """On a middling roll, less any extra armor against it."""
    levels = laser_levels(ship, laser)
    if levels == 0:
        return 0.0
    force = laser_force(fight, laser, levels, target.build.voidhawk)
    force += min(max(1, usual_levels(ship.build.best_gunnery)), ship.levels[System.SENSORS])
    extra = armor_against(fight, target, laser_weapon(laser)) - target.levels[System.ARMOR]
    return float(force - extra)


@rule
def _hits_by_wasps(
    fight: Battle, ship: Ship, target: Ship, incoming: int
) -> tuple[float, float, float, float]:
    """In all and in a turn, with their mean force and the armor that each strips."""
    hits = a_turn = force = strip = 0.0
    armor = target.levels[System.ARMOR]
    fatal, stock = armor + target.hit_points, incoming + wasps_to_attack(ship)
    if stock == 0 or len(ship.racks) == 0:
        return hits, a_turn, force, strip
    screened = min(1.0, screening_wasps(target) / stock)
    in_flight = incoming // len(ship.racks) if incoming > 0 else 0
    for rack in ship.racks:
        wasps = rack.wasps + in_flight
        if wasps == 0 or not does_damage(rack):
            continue
        attack = best_attack(fight, ship, rack)
        each = min(rack.damage + usual_levels(attack), fatal)
        explosive = rack.battery.payload == Payload.EXPLOSIVE
        if each > armor or explosive:
            lead, unscreened = leads(fight, attack, rack, target)
            own = wasps * (screened * hits_a_wasp(lead) + (1 - screened) * hits_a_wasp(unscreened))
            hits, force = hits + own, force + own * each
            strip += own * fight.house.explosive_strip if explosive else 0.0
            size = screen_size(fight, wasps) if each < fatal else 1
            salvo = screened * mean_hits(lead, size) + (1 - screened) * mean_hits(unscreened, size)
            a_turn = max(a_turn, salvo)
    if hits > 0:
        force, strip = force / hits, strip / hits
    return hits, a_turn, force, strip


@rule
def _turns_to_first_strike(fight: Battle, ship: Ship, target: Ship) -> int:
    if target.leading_salvo != NOBODY:
        return turns_to_strike(fight.salvos[target.leading_salvo])
    return turns_to_arrive(ship, ship.racks[0], target)


@rule
def _turns_to_laser_range(fight: Battle, ship: Ship, target: Ship) -> int:
    """If both close as fast as it can."""
    way, speed = gap(ship, target) - fight.house.laser_range * KM, ship.speed + target.speed
    turns = 0
    while turns < _FURTHEST and way > speed * turns + gained(2 * ship.build.safe_gees, turns):
        turns += 1
    return turns
