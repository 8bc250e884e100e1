"""What a member's action is worth, and so who can best be spared for an order."""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, defense_now, has_allies
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import main_enemy
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    NO_SPENDING,
    next_volley,
    planned_volley,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import (
    usual_volley,
    volley_now,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import firing_distance
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine

# A Crippled ship pays for every order, and keeps this much Power for shots and repairs.
CRIPPLED_RESERVE = 3
# Harm that is stopped counts for more than harm that is done, since the rest is easier to repair.
_EVASION_BESIDE_SHOT = 1.2
# Among allies it counts for less, since the enemy may fire at one of them instead.
_EVASION_AMONG_ALLIES = 0.65


@rule
def is_free(fight: Battle, ship: Ship, member: int) -> bool:
    return ship.last_acted[member] < fight.turn


@rule
def is_idle(fight: Battle, ship: Ship, member: int) -> bool:
    """Whether every weapon has fired, or has a better gunner."""
    unfired = 0
    for weapon in ship.build.weapons:
        if ship.fittings[weapon.module].last_fired != fight.turn and not weapon.improvised:
            unfired += 1
    if ship.last_fired != fight.turn:
        unfired = max(1, unfired)
    for gunner in ship.build.gunners:
        if gunner == member:
            break
        if is_free(fight, ship, gunner):
            unfired -= 1
    return unfired <= 0


@rule
def can_afford_to_evade(ship: Ship) -> bool:
    return not ship.crippled or ship.power > CRIPPLED_RESERVE


@rule
def may_yet_evade(ship: Ship) -> bool:
    return ship.evades and ship.evader == NOBODY and can_afford_to_evade(ship)


@rule
def worth_of_evasions(fight: Battle, ship: Ship, enemy: Ship) -> tuple[float, float]:
    """In this turn, by the better of its flyers and by the other if it has two."""
    return _worth_of_evading(fight, ship, enemy, 0), _worth_of_evading(fight, ship, enemy, 1)


@rare_rule
def _worth_of_evading(fight: Battle, ship: Ship, enemy: Ship, place: int) -> float:
    """To stop a share of the enemy's volley is as good as that share of its own."""
    flyers = ship.build.flyers
    if place >= len(flyers) or not is_free(fight, ship, flyers[place]):
        return 0.0
    if not may_yet_evade(ship):
        return 0.0
    distance = max(0, firing_distance(ship, enemy) - enemy.thrust)
    suffered = next_volley(fight, enemy, ship, distance, 0.0)
    if suffered == 0:
        return 0.0
    ship.evader = flyers[place]
    stopped = 1 - next_volley(fight, enemy, ship, distance, 0.0) / suffered
    ship.evader = NOBODY
    if has_allies(ship):
        stopped *= _EVASION_AMONG_ALLIES
    # No volley is worth more than the whole of the enemy.
    return stopped * min(1.0, usual_volley(fight, ship, enemy) * _EVASION_BESIDE_SHOT)


@rare_rule
def worth_of_turn(
    fight: Battle,
    ship: Ship,
    enemy: Ship,
    evasions: tuple[float, float],
    busy: int,
    may_spend: bool,
) -> float:
    """The most that the free crew can still do by firing and evading, without one who is `busy`."""
    best, flyers = volley_now(fight, ship, enemy, busy, may_spend), ship.build.flyers
    for place in range(len(flyers)):
        flyer = flyers[place]
        if evasions[place] > 0 and flyer != busy:
            last_acted, ship.last_acted[flyer] = ship.last_acted[flyer], fight.turn
            best = max(best, volley_now(fight, ship, enemy, busy, may_spend) + evasions[place])
            ship.last_acted[flyer] = last_acted
    return best


@rare_rule
def most_easily_spared(fight: Battle, ship: Ship, line: MacabreLine, added_thrust: int) -> int:
    """For an order without a roll. Its Thrust may bring into range a gunner who had no shot."""
    if len(line.crew) == 1:
        return free_member(fight, ship, line)
    enemy, may_spend = main_enemy(fight, ship), line.task.power == 0
    ship.burn += added_thrust
    evasions = worth_of_evasions(fight, ship, enemy)
    whole = worth_of_turn(fight, ship, enemy, evasions, NOBODY, may_spend)
    chosen, best = NOBODY, -1.0
    for member in line.crew:
        if best < whole and is_free(fight, ship, member):
            worth = worth_of_turn(fight, ship, enemy, evasions, member, may_spend)
            if worth > best:
                chosen, best = member, worth
    ship.burn -= added_thrust
    return chosen


@rule
def second_gunner(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> int:
    """Who could fire before the best that is free, to lower Defense for that one. Or NOBODY."""
    if not line.task.one_of_several or ship.crippled or defense_now(target) == 0:
        return NOBODY
    if len(ship.enemies) > 1 or fight.has_prizes:
        # Its weapons may have different targets, or be held back.
        return NOBODY
    best = free_member(fight, ship, line)
    for member in line.crew:
        if member != best and is_free(fight, ship, member):
            return member
    return NOBODY


@rule
def opening_weapon(fight: Battle, ship: Ship, target: Ship) -> int:
    """The place of the weapon that the second gunner should fire first, or NOBODY."""
    price = NO_SPENDING if ship.spent_power else 0.0
    _, opening = planned_volley(fight, ship, target, apart(ship, target), fight.turn, NOBODY, price)
    return opening
