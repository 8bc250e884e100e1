"""Whether an order is worth the shots and the Power that it costs.

Each is judged by the harm that the ship can expect to suffer before it has won: the enemy's volley,
times the turns that its own volleys need.
"""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import (
    BOOST_THRUST,
    CRIPPLED_COST,
    Battle,
    Ship,
    Switch,
    crippled_cost,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    longest_reach,
    next_volley,
    volley,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    firing_distance,
    is_leaving,
    is_running,
    main_enemy,
    wants_to_leave,
)
from shipctl.rulesets.infinite_macabre.combat.modules import review_traits
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import repair_pool

# The enemy makes no reply to the last volley, so a fight of N turns draws this many fewer.
_UNANSWERED = 0.6
_FEWEST_REPLIES = 0.2
# How many volleys a ship that is running expects to be under.
_REPLIES_WHILE_RUNNING = 2.0
# It keeps Power for this many times the shots that the average fight needs.
_SHOTS_IN_RESERVE = 1.5
# A Crippled ship pays for every order, and keeps this much Power for shots and repairs.
_CRIPPLED_RESERVE = 3
# What is left of the enemy's harm, for a ship that becomes as fast as it or faster.
_KEEPING_PACE = 0.85
# The same for an autopilot, whose action lets somebody fire or evade who could not.
_ANOTHER_ACTION = 0.8
_LEAST_HARM = 1e-6


@rare_rule
def _replies(fight: Battle, ship: Ship, enemy: Ship, harm: float, forgone: float) -> float:
    """How many volleys it will be under, if it does `harm` a turn and first gives up so much."""
    replies = max(_FEWEST_REPLIES, (1 + forgone) / max(harm, _LEAST_HARM) - _UNANSWERED)
    if ship.side.goal == GoalKind.SURVIVE:
        replies = min(replies, fight.turn_limit - fight.turn + 1.0)
    if wants_to_leave(ship) and is_running(fight, ship, enemy):
        return min(replies, _REPLIES_WHILE_RUNNING)
    return replies


@rule
def _volley_now(fight: Battle, ship: Ship, enemy: Ship, busy: int, may_spend: bool) -> float:
    distance, may_spend = firing_distance(ship, enemy), may_spend and not ship.spent_power
    return volley(fight, ship, enemy, distance, fight.turn, busy, may_spend, endurance(enemy))


@rule
def _is_idle(fight: Battle, ship: Ship, member: int) -> bool:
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
        if ship.last_acted[gunner] < fight.turn:
            unfired -= 1
    return unfired <= 0


@rule
def _power_a_shot(ship: Ship) -> int:
    """Of its strongest weapon that needs any."""
    for weapon in ship.build.weapons:
        if weapon.power > 0 and weapon.power <= ship.power:
            return weapon.power
    return 0


@rule
def _power_left(ship: Ship, line: MacabreLine) -> int:
    """After the order, and after the point that keeps its shields and the like running."""
    return ship.power - line.task.power - crippled_cost(ship) - (1 if ship.needs_power else 0)


@rare_rule
def _harm_forgone(fight: Battle, ship: Ship, enemy: Ship, line: MacabreLine) -> float:
    """The shots that the order takes from this turn, and that its Power takes from later ones."""
    member, cost = free_member(fight, ship, line), line.task.power
    a_shot, forgone = _power_a_shot(ship) if cost > 0 else 0, 0.0
    if a_shot > 0 or not _is_idle(fight, ship, member):
        forgone = _volley_now(fight, ship, enemy, NOBODY, True)
        if forgone > 0:
            forgone = max(0.0, forgone - _volley_now(fight, ship, enemy, member, cost == 0))
    if a_shot > 0:
        harm = next_volley(fight, ship, enemy, 0)
        unpowered = volley(fight, ship, enemy, 0, fight.turn + 1, NOBODY, False, endurance(enemy))
        shots = (ship.power - cost) // a_shot
        if shots * harm < _SHOTS_IN_RESERVE and harm > unpowered:
            # Once the Power is gone the rest takes longer, by the ratio of the two volleys.
            slower = min(harm / max(unpowered, _LEAST_HARM), 4.0)
            chance = min(1.0, 1 - (shots * harm - 0.5) / (_SHOTS_IN_RESERVE - 0.5))
            lost = ship.power // a_shot - (ship.power - cost) // a_shot
            forgone += (harm - unpowered) * slower * chance * lost
    return forgone


@rule
def _gain_pays(fight: Battle, ship: Ship, enemy: Ship, forgone: float, ratio: float) -> bool:
    """For a gain that lasts, and leaves the enemy's volleys `ratio` of what they were."""
    harm = next_volley(fight, ship, enemy, firing_distance(ship, enemy))
    if harm == 0:
        harm = next_volley(fight, ship, enemy, 0)
    return ratio * _replies(fight, ship, enemy, harm, forgone) < _replies(
        fight, ship, enemy, harm, 0.0
    )


@rule
def _threat(fight: Battle, ship: Ship, enemy: Ship, added_endurance: float) -> float:
    lasts = endurance(ship) + added_endurance
    return _LEAST_HARM + volley(fight, enemy, ship, 0, fight.turn + 1, NOBODY, True, lasts)


@rule
def costs_nothing(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    """For an order that takes no Power of its own."""
    return not ship.crippled and _is_idle(fight, ship, free_member(fight, ship, line))


@rare_rule
def evasion_pays(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    """The same choice comes up in every turn, so it is weighed as if made for the whole fight."""
    if ship.crippled and ship.power <= _CRIPPLED_RESERVE:
        return False
    member, enemy = free_member(fight, ship, line), main_enemy(ship)
    if len(ship.last_acted) == 1 and not wants_to_leave(ship):
        # Nobody else could do any harm.
        return firing_distance(ship, enemy) > longest_reach(ship)
    harm = _volley_now(fight, ship, enemy, NOBODY, True)
    without = _volley_now(fight, ship, enemy, member, True)
    if without >= harm:
        return True
    if apart(ship, enemy) - enemy.thrust > longest_reach(enemy):
        return False
    longer = _replies(fight, ship, enemy, without, 0.0) / _replies(fight, ship, enemy, harm, 0.0)
    before = _threat(fight, ship, enemy, 0.0)
    ship.evader, ship.evasion_dice = member, line.task.dice[member]
    after = _threat(fight, ship, enemy, 0.0)
    ship.evader = NOBODY
    return after * longer < before


@rare_rule
def repair_pays(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    member, enemy = free_member(fight, ship, line), main_enemy(ship)
    dice = repair_pool(ship, line.task.dice[member])
    if ship.crippled and ship.last_fired != fight.turn and ship.power <= CRIPPLED_COST:
        return _volley_now(fight, ship, enemy, NOBODY, True) == 0
    forgone = _harm_forgone(fight, ship, enemy, line)
    if forgone == 0:
        return True
    if dice <= 1 or (ship.penalty == 0 and 2 * ship.hit_points > ship.full_hit_points):
        # Two ships that stop firing to mend every scratch would never finish their fight.
        return False
    mendable = ship.superficial - ship.patched + ship.structural
    mended = min(dice * fight.odds.per_die, 0.8 * mendable)
    ratio = _threat(fight, ship, enemy, mended) / _threat(fight, ship, enemy, 0.0)
    return _gain_pays(fight, ship, enemy, forgone, ratio)


@rule
def _gains_pace(ship: Ship, enemy: Ship, added: int) -> bool:
    """The faster ship can fire and get out of reach, unless the other's guns reach much farther."""
    catches_up = added > 0 and ship.thrust <= enemy.thrust <= ship.thrust + added
    return catches_up and (enemy.withdrew or len(ship.last_acted) > 1)


@rare_rule
def boost_pays(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    if _power_left(ship, line) < (_CRIPPLED_RESERVE if ship.crippled else 0):
        return False
    enemy = main_enemy(ship)
    if is_running(fight, ship, enemy):
        return True
    beyond_reach = firing_distance(ship, enemy) - longest_reach(ship)
    if beyond_reach > 0 and (ship.thrust == 0 or (enemy.withdrew and enemy.thrust >= ship.thrust)):
        return _power_left(ship, line) >= _power_a_shot(ship)
    forgone = _harm_forgone(fight, ship, enemy, line)
    if forgone == 0:
        return True
    before = _threat(fight, ship, enemy, 0.0)
    ship.defense += BOOST_THRUST
    after = _threat(fight, ship, enemy, 0.0)
    ship.defense -= BOOST_THRUST
    if _gains_pace(ship, enemy, BOOST_THRUST):
        after *= _KEEPING_PACE
    return _gain_pays(fight, ship, enemy, forgone, after / before)


@rare_rule
def afterburn_pays(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    """It runs, gives chase, gets a shot by it, or crosses the enemy's fire sooner."""
    enemy, left = main_enemy(ship), _power_left(ship, line)
    if left < 0:
        return False
    if is_running(fight, ship, enemy):
        # A boost lasts, and so comes first.
        return ship.boosted
    distance = firing_distance(ship, enemy)
    if distance <= longest_reach(ship) or left < _power_a_shot(ship):
        return False
    if is_leaving(enemy) and enemy.thrust >= ship.thrust:
        return ship.boosted
    if not ship.boosted and distance - BOOST_THRUST <= longest_reach(ship):
        return False
    ship.burn = ship.afterburner
    gained = _volley_now(fight, ship, enemy, free_member(fight, ship, line), False)
    ship.burn = 0
    forgone = _harm_forgone(fight, ship, enemy, line)
    has_spare = forgone == 0 and ship.boosted and _power_a_shot(ship) == 0
    return gained > forgone or (has_spare and distance <= longest_reach(enemy))


@rare_rule
def activation_pays(fight: Battle, ship: Ship, line: MacabreLine) -> bool:
    fitting, enemy = ship.fittings[line.task.module], main_enemy(ship)
    module, switch = fitting.module, fitting.switch
    gives_power = module.backup_power > line.task.power
    if gives_power and ship.power <= line.task.power + _power_a_shot(ship):
        return True
    if _power_left(ship, line) < 0:
        return False
    forgone = _harm_forgone(fight, ship, enemy, line)
    # Shields are no use against some enemies, and tie up the last point of Power.
    if forgone == 0 and (module.shields == 0 or gives_power or len(ship.enemies) > 1):
        return True
    before = _threat(fight, ship, enemy, 0.0)
    fitting.switch = Switch.ACTIVATED
    review_traits(ship)
    after = _threat(fight, ship, enemy, 2.0 * module.hull_reinforcement)
    fitting.switch = switch
    review_traits(ship)
    if module.autopilot and len(ship.build.weapons) >= ship.build.people:
        after *= _ANOTHER_ACTION
    if _gains_pace(ship, enemy, module.boosters):
        after *= _KEEPING_PACE
    return _gain_pays(fight, ship, enemy, forgone, after / before)


@rare_rule
def last_power_pays(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> bool:
    """Whether a shot is worth what goes off with the last point of Power."""
    harm, power = _volley_now(fight, ship, target, NOBODY, True), ship.power
    distance, lasts = apart(ship, target), endurance(target)
    unpowered = volley(fight, ship, target, distance, fight.turn + 1, NOBODY, False, lasts)
    gained = harm - _volley_now(fight, ship, target, NOBODY, False)
    if ship.crippled or unpowered == 0:
        return True
    before = _threat(fight, ship, target, 0.0)
    ship.power = 0
    review_traits(ship)
    after = _threat(fight, ship, target, 0.0)
    ship.power = power
    review_traits(ship)
    return after * _replies(fight, ship, target, unpowered, -gained) <= before * _replies(
        fight, ship, target, unpowered, 0.0
    )
