"""The harm that shots promise, as a share of what it takes to disable their target."""

import math
from functools import cache

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.combat.menace import has_unlike_enemies
from shipctl.combat.prizes import wants_to_take
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import (
    Battle,
    PoolOdds,
    Ship,
    Weapon,
    defense_now,
)
from shipctl.rulesets.infinite_macabre.combat.hull import LEAST_DAMAGE, after_piercing
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import (
    attack_pool,
    dice_lost_to_defense,
    evasion_pool,
)
from shipctl.rulesets.infinite_macabre.combat.prizes import may_fire_at
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES
from shipctl.rulesets.infinite_macabre.design.keys import Grade

LEAST_HARM = 1e-6
# Larger pools are all judged as this one is.
_LARGEST_POOL = 60
# Up to this share of a ship, the average hit wastes no points on a hull that is already full.
_NO_OVERKILL = 0.7
# Of two weapons that promise nearly the same, the one that is free is fired first.
_PAID_FOR = 0.97
# Among like ships, what is left of the menace of one that cannot pay for its strongest weapon.
_WITHOUT_STRONGEST = 0.3
# A larger side does not put all of its fire on one ship.
_MOST_ATTACKS_BY_ALLIES = 2
# A price of Power that no shot is worth.
NO_SPENDING = 1.0


@cache
def pool_odds(success_on: int, roll_again_on: int) -> PoolOdds:
    success, again = (SIDES + 1 - success_on) / SIDES, (SIDES + 1 - roll_again_on) / SIDES
    # A face that is rolled again without being a success gives the die another try.
    failure = min(1 - success, 1 - again) / (1 - max(0.0, again - success))
    per_die, pools = success / (1 - again), range(1, _LARGEST_POOL + 1)
    chances = [1 - failure**dice for dice in pools]
    successes = [dice * per_die / chance for dice, chance in zip(pools, chances, strict=True)]
    return PoolOdds((1 / SIDES, *chances), (1.0, *successes), per_die)


@rule
def odds_of(fight: Battle, pool: int) -> tuple[float, float]:
    """The chance of any success, and the mean number where there is any."""
    dice = max(0, min(pool, _LARGEST_POOL))
    return fight.odds.success_chance[dice], fight.odds.successes[dice]


def strength(weapon: Weapon) -> float:
    """Whatever the target, for a hit of two successes."""
    by_grade = {Grade.SUPERFICIAL: 1.0, Grade.STRUCTURAL: 1.8, Grade.CRITICAL: 2.0}
    return (2 + weapon.damage + weapon.piercing / 2) * by_grade[weapon.grade]


@rule
def endurance(ship: Ship) -> float:
    """The Superficial points that would disable it. A worse point in an empty box is worth two."""
    return float(max(1, 2 * ship.hit_points + ship.superficial))


@rule
def _mean_beyond(successes: float, stopped: int) -> float:
    """The mean of what is left of a hit's successes, when so many are taken off."""
    if stopped <= 1:
        return successes - stopped
    if stopped > 2 * successes + 4:
        return 0.0
    left = successes
    for _ in range(stopped):
        left *= 1 - 1 / successes
    return left


@rule
def _mean_cancelled(fight: Battle, ship: Ship, attack_dice: int) -> float:
    """By how much the pilot's successes outnumber those of the dice that Defense took."""
    dice = max(0, evasion_pool(ship, ship.build.evasion_dice[ship.evader]))
    lead = (dice - attack_dice) * fight.odds.per_die
    return (lead + math.sqrt(lead * lead + (dice + attack_dice) * fight.odds.per_die / 2)) / 2


@rule
def shot(fight: Battle, weapon: Weapon, pool: int, defense: int, target: Ship) -> float:
    chance, successes = odds_of(fight, pool - defense)
    if target.evader != NOBODY and pool > defense:
        cancelled = _mean_cancelled(fight, target, dice_lost_to_defense(pool, defense))
        sure = fight.odds.success_chance[0]
        kept = successes / (successes + cancelled)
        chance = sure + (chance - sure) * kept
        # A hit that gets through has often lost some of its successes.
        successes = 1 + (successes - 1) * (1 + kept) / 2
    shields, armor = after_piercing(target, weapon)
    points = _mean_beyond(successes, armor - weapon.damage)
    if weapon.grade != Grade.SUPERFICIAL:
        worse = points
        if weapon.grade == Grade.STRUCTURAL and shields > 0:
            worse = _mean_beyond(successes, armor + shields - weapon.damage)
        points = max(points, LEAST_DAMAGE) + min(worse, target.hit_points)
    share = points / endurance(target)
    if share > _NO_OVERKILL:
        share = 1 - (1 - _NO_OVERKILL) ** 2 / (share + 1 - 2 * _NO_OVERKILL)
    return chance * share


@rare_rule
def planned_volley(
    fight: Battle, ship: Ship, target: Ship, distance: int, turn: int, busy: int, price: float
) -> tuple[float, int]:
    """All that the ship can still fire in that turn, without the member who is `busy`.

    The `price` of each point of Power is taken off, and a shot that is worth less is left out.
    Each attack takes 1 from Defense (R11), so it may pay to open with the second weapon. Its place
    is then given beside the harm, and otherwise NOBODY is.
    """
    build, harm, place, mana = ship.build, 0.0, 0, ship.mana
    defense = max(0, target.defense - attacks_by_allies(ship) - _shots_fired(ship, turn))
    shots, opening, first, first_pool, first_harm = 0, NOBODY, build.weapons[0], 0, 0.0
    for number in range(len(build.weapons)):
        weapon = build.weapons[number]
        if weapon.reach < distance or weapon.mana > mana or weapon.power * price >= NO_SPENDING:
            continue
        if ship.fittings[weapon.module].last_fired == turn or not can_pay_for(ship, weapon):
            continue
        if weapon.improvised and (place > 0 or ship.last_fired == turn):
            continue
        while place < len(build.gunners) and (
            build.gunners[place] == busy or ship.last_acted[build.gunners[place]] >= turn
        ):
            place += 1
        if place == len(build.gunners):
            break
        pool = attack_pool(ship, build.attack_dice[build.gunners[place]])
        added = shot(fight, weapon, pool, max(0, defense - shots), target)
        if added < weapon.power * price:
            continue
        if shots == 0:
            first, first_pool, first_harm = weapon, pool, added
        elif shots == 1 and defense > 0 and weapon.power == 0:
            swapped = shot(fight, weapon, pool, defense, target) - first_harm
            swapped += shot(fight, first, first_pool, defense - 1, target)
            if swapped > added + LEAST_HARM:
                opening, added = number, swapped
        harm += added - weapon.power * price
        shots, place, mana = shots + 1, place + 1, mana - weapon.mana
        if weapon.power > 0:
            price = NO_SPENDING
    return harm, opening


@rule
def attacks_by_allies(ship: Ship) -> int:
    """How many it can expect to have been made on its target already: one by half of them."""
    return min(max(0, ship.side.active - 1) // 2, _MOST_ATTACKS_BY_ALLIES)


@rule
def _shots_fired(ship: Ship, turn: int) -> int:
    shots = 0
    if ship.last_fired == turn:
        for fitting in ship.fittings:
            shots += int(fitting.last_fired == turn)
    return shots


@rule
def volley(
    fight: Battle, ship: Ship, target: Ship, distance: int, turn: int, busy: int, price: float
) -> float:
    harm, _ = planned_volley(fight, ship, target, distance, turn, busy, price)
    return harm


@rule
def next_volley(fight: Battle, ship: Ship, target: Ship, distance: int, price: float) -> float:
    """With all of its crew, in the next turn."""
    return volley(fight, ship, target, distance, fight.turn + 1, NOBODY, price)


@rule
def share_a_turn(fight: Battle, ship: Ship, target: Ship) -> float:
    """With all of its guns in range."""
    return next_volley(fight, ship, target, 0, 0.0)


@rule
def longest_reach(ship: Ship) -> int:
    """Of the weapons that it can pay for, and 0 with none."""
    reach = 0
    for weapon in ship.build.weapons:
        if weapon.reach > reach and can_pay_for(ship, weapon):
            reach = weapon.reach
    return reach


@rule
def promise_of_closing(fight: Battle, ship: Ship, line: MacabreLine, other: Ship) -> float:
    """1 for an enemy that it can harm, and for its only enemy."""
    if len(ship.enemies) == 1:
        return 1.0
    for weapon in ship.build.weapons:
        if can_pay_for(ship, weapon):
            if weapon.grade != Grade.SUPERFICIAL:
                return 1.0
            pool = attack_pool(ship, ship.build.attack_dice[ship.build.gunners[0]])
            if shot(fight, weapon, pool, other.defense, other) > 0:
                return 1.0
    return 0.0


@rule
def promise_of_shot(fight: Battle, ship: Ship, line: MacabreLine, other: Ship) -> float:
    """The share of the enemy's menace that the shot can be expected to put an end to."""
    weapon = ship.build.weapons[line.task.weapon]
    if wants_to_take(ship, other) and not may_fire_at(fight, ship, weapon, other):
        return 0.0
    if len(ship.enemies) == 1 and len(ship.build.weapons) == 1:
        # There is nothing to choose between.
        return 1.0
    member = free_member(fight, ship, line)
    pool = attack_pool(ship, line.task.dice[member])
    harm = shot(fight, weapon, pool, defense_now(other), other)
    if weapon.power + weapon.mana > 0:
        harm *= _PAID_FOR
    if not has_unlike_enemies(fight) and not can_pay_for(other, other.build.weapons[0]):
        harm *= _WITHOUT_STRONGEST
    return harm * other.menace
