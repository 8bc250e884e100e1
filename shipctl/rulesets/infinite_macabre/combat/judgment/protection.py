"""Who is to evade or to repair, if either is worth the shots that it costs."""

from shipctl.combat.actions import free_member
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
    endurance,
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
# Beside a box that is cleared. A patch gives back no dice, and only keeps a Crippled ship alive.
_WORTH_OF_A_PATCH = 0.35
# A volley must do more than this share of what the enemy can mend in a turn.
_OF_ITS_REPAIRS = 0.4


@rare_rule
def who_evades(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    """The same choice comes up in every turn, so it is weighed as if made for the whole fight."""
    if not can_afford_to_evade(ship):
        return NOBODY
    enemy = main_enemy(fight, ship)
    harm = volley_now(fight, ship, enemy, NOBODY, True)
    best_at_it = free_member(fight, ship, line)
    if harm == 0 or volley_now(fight, ship, enemy, best_at_it, True) >= harm:
        return best_at_it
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
            elif exposed and suffered < best and _is_enough(fight, ship, enemy, without):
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
def _is_enough(fight: Battle, ship: Ship, enemy: Ship, harm: float) -> bool:
    """Whether such volleys can win, despite the enemy's repairs and before the Power runs out."""
    if wants_to_leave(ship):
        return True
    mended = enemy.build.repair_dice * fight.odds.per_die if len(enemy.last_acted) > 1 else 0.0
    # This stays 0 if its strongest weapon needs no Power.
    power_a_volley = ship.build.weapons[0].power
    for weapon in ship.build.weapons:
        if weapon.power > 0:
            power_a_volley = min(power_a_volley, weapon.power)
    outdoes_repairs = harm * endurance(enemy) > _OF_ITS_REPAIRS * mended
    return outdoes_repairs and harm * ship.power >= power_a_volley


@rare_rule
def who_repairs(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    enemy, best_at_it = main_enemy(fight, ship), free_member(fight, ship, line)
    harm = volley_now(fight, ship, enemy, NOBODY, True)
    if ship.crippled and ship.superficial > ship.patched:
        # After one success its orders are free again. Only a likelier win by a shot comes first.
        chance, _ = odds_of(fight, repair_pool(ship, line.task.dice[best_at_it]))
        if chance > harm:
            return best_at_it
    if ship.crippled and ship.power <= CRIPPLED_COST and harm > 0:
        return NOBODY
    # Two ships that stopped firing to mend every scratch would never finish their fight.
    is_scratch = ship.penalty == 0 and 2 * ship.hit_points > ship.full_hit_points
    weight = _SHOT_IF_CRIPPLING if cripples(enemy) else _SHOT_BESIDE_REPAIR
    evasions = worth_of_evasions(fight, ship, enemy)
    whole = worth_of_turn(fight, ship, enemy, evasions, NOBODY, True)
    chosen, least = NOBODY, 1.0
    for member in line.crew:
        if not is_free(fight, ship, member):
            continue
        forgone = whole - worth_of_turn(fight, ship, enemy, evasions, member, True)
        if forgone <= 0 and chosen == NOBODY:
            return member
        costs_a_shot = harm > 0 and volley_now(fight, ship, enemy, member, True) < harm
        if not (is_scratch and costs_a_shot):
            dice = repair_pool(ship, line.task.dice[member])
            forgone *= weight if costs_a_shot else 1.0
            left = _left_by_repair(fight, ship, enemy, dice, forgone)
            if left < least:
                chosen, least = member, left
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
    mend(ship, int(successes + 0.5))
    harm, suffered = usual_volley(fight, ship, enemy), threat(fight, ship, enemy, 0.0)
    mended = suffered * replies(fight, ship, enemy, harm, forgone)
    patches = ship.patched - patched
    cleared = superficial + patches - ship.superficial
    worth = (cleared + _WORTH_OF_A_PATCH * patches) / (cleared + patches)
    ship.superficial, ship.structural, ship.patched = superficial, structural, patched
    review_hull(ship)
    return (failed - chance * worth * (failed - mended)) / before
