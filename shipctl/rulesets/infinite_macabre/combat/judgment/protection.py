"""Who is to evade or to repair, if either is worth the shots that it costs."""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import CRIPPLED_COST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import box_penalty, mend, review_hull
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import (
    CRIPPLED_RESERVE,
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
    LEAST_HARM,
    longest_reach,
    odds_of,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import (
    replies,
    threat,
    usual_volley,
    volley_now,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import firing_distance
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import repair_pool

# A shot counts for more than its harm, since it also takes dice from the enemy as its hull fills.
_SHOT_BESIDE_REPAIR = 1.3
# A patch only keeps a Crippled ship alive. Beside a box that is cleared it is worth so much, and up
# to so much more if the ship can then still hit, and has this much Power for its orders.
_WORTH_OF_A_PATCH = 0.2
_WORTH_OF_FIGHTING_ON = 0.7
_POWER_TO_FIGHT_ON = 4
# Damage that leaves more than this share of the boxes empty is no reason to give up a shot.
_SCRATCHED = 0.7


@rare_rule
def who_evades(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    if not can_afford_to_evade(ship):
        return NOBODY
    enemy = main_enemy(fight, ship)
    harm = volley_now(fight, ship, enemy, NOBODY, True)
    best_at_it = free_member(fight, ship, line)
    if harm == 0 or volley_now(fight, ship, enemy, best_at_it, True) >= harm:
        return best_at_it
    evasions, flyers = worth_of_evasions(fight, ship, enemy), ship.build.flyers
    chosen, best = NOBODY, harm
    for place in range(len(flyers)):
        flyer = flyers[place]
        if is_free(fight, ship, flyer) and (len(line.crew) > 1 or flyer == best_at_it):
            worth = volley_now(fight, ship, enemy, flyer, True) + evasions[place]
            if worth > best or (worth == best and chosen == NOBODY):
                chosen, best = flyer, worth
    return chosen


@rule
def is_lone_gunner(fight: Battle, ship: Ship) -> bool:
    """Whether it has a shot to take, a fight to win, and nobody else aboard."""
    if len(ship.last_acted) > 1 or wants_to_leave(ship):
        return False
    review_enemies(fight, ship)
    enemy = main_enemy(fight, ship)
    return enemy is not ship and firing_distance(ship, enemy) <= longest_reach(ship)


@rare_rule
def who_repairs(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    enemy, best_at_it = main_enemy(fight, ship), free_member(fight, ship, line)
    harm = volley_now(fight, ship, enemy, NOBODY, True)
    if ship.crippled and ship.superficial > ship.patched and ship.power <= CRIPPLED_RESERVE:
        # After one success its orders are free again. Only a likelier win by a shot comes first.
        chance, _ = odds_of(fight, repair_pool(ship, line.task.dice[best_at_it]))
        if chance > harm:
            return best_at_it
    if ship.crippled and ship.power <= CRIPPLED_COST and harm > 0:
        return NOBODY
    # Two ships that stopped firing to mend every scratch would never finish their fight.
    is_scratch = ship.penalty == 0 and ship.hit_points > _SCRATCHED * ship.full_hit_points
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
            forgone *= _SHOT_BESIDE_REPAIR if costs_a_shot else 1.0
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
    harm, suffered = usual_volley(fight, ship, enemy), threat(fight, ship, enemy)
    before = suffered * replies(fight, ship, enemy, harm, 0.0)
    failed = suffered * replies(fight, ship, enemy, harm, forgone)
    a_patch = _worth_of_a_patch(fight, ship, enemy, harm) if ship.structural > 0 else 0.0
    superficial, structural, patched = ship.superficial, ship.structural, ship.patched
    mend(ship, int(successes + 0.5))
    harm, suffered = usual_volley(fight, ship, enemy), threat(fight, ship, enemy)
    mended = suffered * replies(fight, ship, enemy, harm, forgone)
    patches = ship.patched - patched
    cleared = superficial + patches - ship.superficial
    worth = (cleared + a_patch * patches) / (cleared + patches)
    ship.superficial, ship.structural, ship.patched = superficial, structural, patched
    review_hull(ship)
    return (failed - chance * worth * (failed - mended)) / before


@rule
def _worth_of_a_patch(fight: Battle, ship: Ship, enemy: Ship, harm: float) -> float:
    """For a ship whose volley does `harm`. One that rolls a chance die has no dice to lose."""
    penalty, ship.penalty = ship.penalty, box_penalty(0)
    kept = usual_volley(fight, ship, enemy) / (harm + LEAST_HARM)
    ship.penalty = penalty
    paid_for = min(1.0, ship.power / _POWER_TO_FIGHT_ON)
    return _WORTH_OF_A_PATCH + _WORTH_OF_FIGHTING_ON * kept * paid_for
