"""Who is to evade or to repair, if either is worth the shots that it costs."""

from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import CRIPPLED_COST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import mend, review_hull
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import (
    can_afford_to_evade,
    is_free,
    worth_of_evasions,
    worth_of_turn,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import (
    main_enemy,
    review_enemies,
    wants_to_leave,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    longest_reach,
    odds_of,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import (
    cripples,
    replies,
    threat,
    usual_volley,
    volley_evaded,
    volley_now,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import firing_distance
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import repair_pool

# A shot counts for more than its harm, since it also takes dice from the enemy as its hull fills.
_SHOT_BESIDE_REPAIR = 1.5
# It counts for less against an enemy that cripples, since the ship is lost before it is disabled.
_SHOT_IF_CRIPPLING = 0.75
# What is left of the harm to come, for a ship that no longer pays for every order.
_NO_LONGER_CRIPPLED = 0.7


@rare_rule
def who_evades(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    """The same choice comes up in every turn, so it is weighed as if made for the whole fight."""
    if not can_afford_to_evade(ship):
        return NOBODY
    enemy = main_enemy(fight, ship)
    harm = volley_now(fight, ship, enemy, NOBODY, True)
    exposed = apart(ship, enemy) - enemy.thrust <= longest_reach(enemy)
    chosen, best = NOBODY, threat(fight, ship, enemy, 0.0) * replies(fight, ship, enemy, harm, 0.0)
    for flyer in line.crew:
        if is_free(fight, ship, flyer):
            without = volley_now(fight, ship, enemy, flyer, True)
            suffered = volley_evaded(fight, ship, enemy, 0, flyer)
            suffered *= replies(fight, ship, enemy, without, 0.0)
            if without >= harm:
                if chosen == NOBODY or suffered < best:
                    chosen, best = flyer, suffered
            elif exposed and suffered < best and _is_enough(ship, without):
                chosen, best = flyer, suffered
    return chosen


@rule
def is_lone_gunner(fight: Battle, ship: Ship) -> bool:
    """Whether it has a shot to take, a fight to win, and nobody else aboard."""
    if len(ship.last_acted) > 1 or wants_to_leave(ship):
        return False
    review_enemies(fight, ship)
    enemy = main_enemy(fight, ship)
    return enemy is not ship and firing_distance(ship, enemy) <= longest_reach(ship)


@rule
def _is_enough(ship: Ship, harm: float) -> bool:
    """Whether such volleys would win the fight before the Power ran out, if it has to win."""
    if wants_to_leave(ship):
        return True
    # It has no such limit if its strongest weapon needs no Power.
    cheapest = ship.build.weapons[0].power
    for weapon in ship.build.weapons:
        if weapon.power > 0:
            cheapest = min(cheapest, weapon.power)
    return harm > 0 and harm * ship.power >= cheapest


@rare_rule
def who_repairs(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    enemy = main_enemy(fight, ship)
    last_order = ship.crippled and ship.power <= CRIPPLED_COST and ship.last_fired != fight.turn
    if last_order and volley_now(fight, ship, enemy, NOBODY, True) > 0:
        return NOBODY
    # Two ships that stopped firing to mend every scratch would never finish their fight.
    is_scratch = ship.penalty == 0 and 2 * ship.hit_points > ship.full_hit_points
    weight = _SHOT_IF_CRIPPLING if cripples(enemy) else _SHOT_BESIDE_REPAIR
    evasions = worth_of_evasions(fight, ship, enemy)
    whole = worth_of_turn(fight, ship, enemy, evasions, NOBODY, True)
    chosen, best = NOBODY, 1.0
    for member in line.crew:
        if not is_free(fight, ship, member):
            continue
        forgone = weight * (whole - worth_of_turn(fight, ship, enemy, evasions, member, True))
        if forgone <= 0 and chosen == NOBODY:
            return member
        if not is_scratch:
            dice = repair_pool(ship, line.task.dice[member])
            left = _left_by_repair(fight, ship, enemy, dice, forgone)
            if left < best:
                chosen, best = member, left
        if forgone <= 0:
            # Those who come later are no better at it, and no easier to spare.
            break
    return chosen


@rule
def _left_by_repair(fight: Battle, ship: Ship, enemy: Ship, dice: int, forgone: float) -> float:
    """The share of the harm to come. The repair is tried out, since it can give back dice too."""
    chance, successes = odds_of(fight, dice)
    harm, suffered = usual_volley(fight, ship, enemy), threat(fight, ship, enemy, 0.0)
    before = suffered * replies(fight, ship, enemy, harm, 0.0)
    failed = suffered * replies(fight, ship, enemy, harm, forgone)
    superficial, structural, patched = ship.superficial, ship.structural, ship.patched
    was_crippled = ship.crippled
    mend(ship, int(successes + 0.5))
    harm, suffered = usual_volley(fight, ship, enemy), threat(fight, ship, enemy, 0.0)
    mended = suffered * replies(fight, ship, enemy, harm, forgone)
    if was_crippled and not ship.crippled:
        mended *= _NO_LONGER_CRIPPLED
    ship.superficial, ship.structural, ship.patched = superficial, structural, patched
    review_hull(ship)
    return (chance * mended + (1 - chance) * failed) / before
