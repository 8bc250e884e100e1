"""Who is to take an order that costs Power, or NOBODY if it is not worth that and the shots."""

from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import (
    BOOST_THRUST,
    Battle,
    Fitting,
    Ship,
    Switch,
    crippled_cost,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import (
    CRIPPLED_RESERVE,
    most_easily_spared,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import (
    is_leaving,
    is_running,
    main_enemy,
    review_enemies,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    LEAST_HARM,
    NO_SPENDING,
    longest_reach,
    next_volley,
    shot,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import (
    power_a_shot,
    replies,
    threat,
    usual_volley,
    volley_now,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    favored_distance,
    firing_distance,
    top_thrust,
    wise_approach,
)
from shipctl.rulesets.infinite_macabre.combat.modules import review_traits
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import attack_pool
from shipctl.rulesets.infinite_macabre.design.keys import Grade

# A shot that is given up now counts for more than a later one, which the ship may not live to fire.
_SHOT_NOW = 1.5
# The last shot that it has Power for counts this many times over, since no other takes its place.
_LAST_SHOT = 2.0
# Superficial damage leaves a ship Crippled, and it then needs this much Power to do anything.
_RESERVE_AGAINST_SUPERFICIAL = 2
# What is left of the enemy's harm for a ship that starts an autopilot, and so gains an action.
_ANOTHER_ACTION = 0.8
# The share of the enemy's volleys that come just after a faster ship has fired and run.
_VOLLEYS_OUTRUN = 0.2


@rule
def _power_left(ship: Ship, line: MacabreLine) -> int:
    """After the order, and after the point that keeps its shields and the like running."""
    return ship.power - line.task.power - crippled_cost(ship) - (1 if ship.needs_power else 0)


@rule
def _leaves_a_shot(ship: Ship, line: MacabreLine) -> bool:
    for weapon in ship.build.weapons:
        if weapon.power <= _power_left(ship, line) and not weapon.improvised:
            return True
    return power_a_shot(ship) == 0


@rare_rule
def _harm_forgone(fight: Battle, ship: Ship, enemy: Ship, line: MacabreLine, member: int) -> float:
    """The shots that the order takes from this turn, and that its Power takes from later ones."""
    cost = line.task.power
    forgone = volley_now(fight, ship, enemy, NOBODY, True)
    forgone = max(0.0, forgone - volley_now(fight, ship, enemy, member, cost == 0))
    later = cost * ship.price_of_power
    if cost > 0 and ship.power - cost - crippled_cost(ship) < power_a_shot(ship):
        unpowered = next_volley(fight, ship, enemy, 0, NO_SPENDING)
        powered = next_volley(fight, ship, enemy, 0, 0.0)
        later = max(later, (powered - unpowered) * _LAST_SHOT)
    return forgone * _SHOT_NOW + later


@rule
def _gain_pays(fight: Battle, ship: Ship, enemy: Ship, forgone: float, ratio: float) -> bool:
    """For a gain that lasts, and leaves the enemy's volleys `ratio` of what they were."""
    harm = usual_volley(fight, ship, enemy)
    with_gain = ratio * replies(fight, ship, enemy, harm, forgone)
    return with_gain < replies(fight, ship, enemy, harm, 0.0)


@rare_rule
def _left_by_running(fight: Battle, ship: Ship, enemy: Ship, lead: int) -> float:
    """The share of the enemy's harm that is left, if the ship fires and then gains `lead` on it."""
    distance = min(apart(ship, enemy), ship.build.weapons[0].reach)
    near = next_volley(fight, enemy, ship, distance, 0.0) if lead > 0 else 0.0
    if near == 0:
        return 1.0
    return 1 - _VOLLEYS_OUTRUN * (1 - next_volley(fight, enemy, ship, distance + lead, 0.0) / near)


@rule
def _left_by_thrust(fight: Battle, ship: Ship, enemy: Ship, added: int) -> float:
    """The faster ship can fire and get out of reach. More Thrust gains that, or denies it."""
    lead = ship.thrust - enemy.thrust
    if lead >= 0:
        # A lead is lost again if the enemy can pay for as much.
        lead = ship.thrust - top_thrust(enemy)
        lead, added = max(0, lead), max(0, lead + added) - max(0, lead)
    before = _left_by_running(fight, ship, enemy, lead)
    before /= _left_by_running(fight, enemy, ship, -lead)
    after = _left_by_running(fight, ship, enemy, lead + added)
    after /= _left_by_running(fight, enemy, ship, -lead - added)
    return after / before


@rare_rule
def _left_by_boost(fight: Battle, ship: Ship, enemy: Ship) -> float:
    before = threat(fight, ship, enemy)
    ship.boosted = True
    review_traits(ship)
    after = threat(fight, ship, enemy)
    ship.boosted = False
    review_traits(ship)
    return after / before * _left_by_thrust(fight, ship, enemy, BOOST_THRUST)


@rare_rule
def who_boosts(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    enemy, left = main_enemy(fight, ship), _power_left(ship, line)
    if left < (CRIPPLED_RESERVE if ship.crippled else 0):
        return NOBODY
    member = most_easily_spared(fight, ship, line, BOOST_THRUST)
    if is_running(fight, ship, enemy):
        return member
    beyond_reach = firing_distance(ship, enemy) - longest_reach(ship)
    if beyond_reach > 0 and (ship.thrust == 0 or (enemy.withdrew and enemy.thrust >= ship.thrust)):
        return member if _leaves_a_shot(ship, line) else NOBODY
    forgone = _harm_forgone(fight, ship, enemy, line, member)
    if forgone == 0:
        return member
    ratio = _left_by_boost(fight, ship, enemy)
    if ship.thrust == 0 and _leaves_a_shot(ship, line):
        ratio *= _left_by_closing(fight, ship, enemy)
    return member if _gain_pays(fight, ship, enemy, forgone, ratio) else NOBODY


@rule
def _left_by_closing(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """The turns that it needs to get to its favored range and win, beside those from here."""
    distance, favored = apart(ship, enemy), favored_distance(fight, ship, enemy)
    enemy_will_come = enemy.thrust > 0 and enemy.build.weapons[0].reach <= favored
    if enemy_will_come or distance <= favored:
        return 1.0
    here = next_volley(fight, ship, enemy, distance, ship.price_of_power)
    there = next_volley(fight, ship, enemy, favored, ship.price_of_power)
    return min(1.0, here * ((distance - favored) / BOOST_THRUST + 1 / (there + LEAST_HARM)))


@rule
def has_no_use_for_afterburn(fight: Battle, ship: Ship) -> bool:
    """Whether it is staying to fight, and can get a shot without."""
    review_enemies(fight, ship)
    enemy = main_enemy(fight, ship)
    return firing_distance(ship, enemy) <= longest_reach(ship) and not is_running(
        fight, ship, enemy
    )


@rule
def _cripples(enemy: Ship) -> bool:
    """Whether its strongest weapon does Superficial damage, which leaves a ship Crippled."""
    strongest = enemy.build.weapons[0]
    return strongest.grade == Grade.SUPERFICIAL and not strongest.improvised


@rare_rule
def who_afterburns(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    """It runs, gives chase, gets a shot by it, or crosses the enemy's fire sooner."""
    enemy, left = main_enemy(fight, ship), _power_left(ship, line)
    running, distance = is_running(fight, ship, enemy), firing_distance(ship, enemy)
    reserve = _RESERVE_AGAINST_SUPERFICIAL if _cripples(enemy) else 0
    if left < (0 if running else max(reserve, power_a_shot(ship))):
        return NOBODY
    member = most_easily_spared(fight, ship, line, ship.afterburner)
    if running or (is_leaving(enemy) and enemy.thrust >= ship.thrust):
        # A boost lasts, and so comes first.
        return member if ship.boosted else NOBODY
    if not ship.boosted and distance - BOOST_THRUST <= longest_reach(ship):
        return NOBODY
    ship.burn = ship.afterburner
    gained = volley_now(fight, ship, enemy, member, False)
    is_used = wise_approach(fight, ship, enemy) > ship.thrust
    ship.burn = 0
    if not is_used:
        return NOBODY
    forgone = _harm_forgone(fight, ship, enemy, line, member)
    has_spare = forgone == 0 and ship.boosted and power_a_shot(ship) == 0
    if ship.boosts and not ship.boosted:
        # There is one expenditure a turn, so it meets the next volley without its boost.
        forgone += threat(fight, ship, enemy) * (1 - _left_by_boost(fight, ship, enemy))
    return (
        member if gained > forgone or (has_spare and distance <= longest_reach(enemy)) else NOBODY
    )


@rare_rule
def who_activates(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    fitting, enemy = ship.fittings[line.task.module], main_enemy(fight, ship)
    member = most_easily_spared(fight, ship, line, fitting.module.boosters)
    gives_power = fitting.module.backup_power > line.task.power
    if gives_power and ship.power <= line.task.power + power_a_shot(ship):
        return member
    if _power_left(ship, line) < 0:
        return NOBODY
    forgone = _harm_forgone(fight, ship, enemy, line, member)
    left = _left_by_activation(fight, ship, enemy, fitting)
    may_boost = ship.boosts and not ship.boosted and line.task.power > 0
    is_no_better = may_boost and _left_by_boost(fight, ship, enemy) <= left
    if is_no_better and who_boosts(fight, ship, line) != NOBODY:
        # There is one expenditure a turn, and a boost outlasts the Power.
        return NOBODY
    # Shields are no use against some enemies, and tie up the last point of Power.
    if forgone == 0 and (fitting.module.shields == 0 or gives_power or len(ship.enemies) > 1):
        return member
    return member if _gain_pays(fight, ship, enemy, forgone, left) else NOBODY


@rule
def _left_by_activation(fight: Battle, ship: Ship, enemy: Ship, fitting: Fitting) -> float:
    module, switch, before = fitting.module, fitting.switch, threat(fight, ship, enemy)
    fitting.switch = Switch.ACTIVATED
    review_traits(ship)
    ship.hit_points += module.hull_reinforcement
    after = threat(fight, ship, enemy)
    ship.hit_points -= module.hull_reinforcement
    fitting.switch = switch
    review_traits(ship)
    if module.autopilot and len(ship.build.weapons) >= ship.build.people:
        after *= _ANOTHER_ACTION
    return after / before * _left_by_thrust(fight, ship, enemy, module.boosters)


@rare_rule
def lesser_shot_pays(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> bool:
    """Whether a shot now is worth the Power that its strongest weapon could use once in reach."""
    weapon = ship.build.weapons[line.task.weapon]
    pool = attack_pool(ship, line.task.dice[ship.build.gunners[0]])
    return shot(fight, weapon, pool, target.defense, target) >= weapon.power * ship.price_of_power


@rare_rule
def last_power_pays(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether a shot is worth what goes off with the last point of Power."""
    # A last point that is kept is never spent, so it has no price.
    ship.price_of_power = 0.0
    harm, power = volley_now(fight, ship, target, NOBODY, True), ship.power
    unpowered = next_volley(fight, ship, target, apart(ship, target), NO_SPENDING)
    gained = harm - volley_now(fight, ship, target, NOBODY, False)
    if ship.crippled or unpowered == 0:
        return True
    if_kept = threat(fight, ship, target) * replies(fight, ship, target, unpowered, 0.0)
    ship.power = 0
    review_traits(ship)
    after = threat(fight, ship, target)
    ship.power = power
    review_traits(ship)
    return after * replies(fight, ship, target, unpowered, -gained) <= if_kept
