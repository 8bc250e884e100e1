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
    has_allies,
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
    endurance,
    longest_reach,
    next_volley,
    volley,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import (
    LEAST_HARM,
    cripples,
    replies,
    threat,
    usual_volley,
    volley_now,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    firing_distance,
)
from shipctl.rulesets.infinite_macabre.combat.modules import review_traits
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine

# It keeps Power for this many times the shots that the average fight needs.
_SHOTS_IN_RESERVE = 1.2
# Superficial damage leaves a ship Crippled, and it then needs this much Power to do anything.
_RESERVE_AGAINST_SUPERFICIAL = 2
# What is left of the enemy's harm for a ship that starts an autopilot, and so gains an action.
_ANOTHER_ACTION = 0.8
# The share of the enemy's volleys that come just after a faster ship has fired and run.
_VOLLEYS_OUTRUN = 0.2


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


@rule
def _leaves_a_shot(ship: Ship, line: MacabreLine) -> bool:
    for weapon in ship.build.weapons:
        if weapon.power <= _power_left(ship, line) and not weapon.improvised:
            return True
    return _power_a_shot(ship) == 0


@rare_rule
def _harm_forgone(fight: Battle, ship: Ship, enemy: Ship, line: MacabreLine, member: int) -> float:
    """The shots that the order takes from this turn, and that its Power takes from later ones."""
    cost = line.task.power
    forgone = volley_now(fight, ship, enemy, NOBODY, True)
    forgone = max(0.0, forgone - volley_now(fight, ship, enemy, member, cost == 0))
    a_shot = _power_a_shot(ship)
    if cost > 0 and a_shot > 0:
        harm = next_volley(fight, ship, enemy, 0)
        unpowered = volley(fight, ship, enemy, 0, fight.turn + 1, NOBODY, False, endurance(enemy))
        shots = (ship.power - cost) // a_shot
        if shots * harm < _SHOTS_IN_RESERVE and harm > unpowered:
            # Once the Power is gone the rest takes longer, by the ratio of the two volleys.
            slower = min(harm / max(unpowered, LEAST_HARM), 4.0)
            chance = min(1.0, 1 - (shots * harm - 0.5) / (_SHOTS_IN_RESERVE - 0.5))
            lost = ship.power // a_shot - shots
            forgone += (harm - unpowered) * slower * chance * lost
    return forgone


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
    near = next_volley(fight, enemy, ship, distance) if lead > 0 else 0.0
    if near == 0:
        return 1.0
    return 1 - _VOLLEYS_OUTRUN * (1 - next_volley(fight, enemy, ship, distance + lead) / near)


@rule
def _left_by_thrust(fight: Battle, ship: Ship, enemy: Ship, added: int) -> float:
    """The faster ship can fire and get out of reach. More Thrust gains that, or denies it."""
    lead = ship.thrust - enemy.thrust
    before = _left_by_running(fight, ship, enemy, lead)
    before /= _left_by_running(fight, enemy, ship, -lead)
    after = _left_by_running(fight, ship, enemy, lead + added)
    after /= _left_by_running(fight, enemy, ship, -lead - added)
    return after / before


@rare_rule
def _left_by_boost(fight: Battle, ship: Ship, enemy: Ship) -> float:
    before = threat(fight, ship, enemy, 0.0)
    ship.defense += BOOST_THRUST
    after = threat(fight, ship, enemy, 0.0)
    ship.defense -= BOOST_THRUST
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
    strongest = ship.build.weapons[0]
    if ship.thrust == 0 and apart(ship, enemy) > strongest.reach and left >= strongest.power:
        # Without Thrust it would leave the enemy to choose the range for the whole fight.
        return member
    if cripples(enemy) and left < _RESERVE_AGAINST_SUPERFICIAL:
        return NOBODY
    forgone = _harm_forgone(fight, ship, enemy, line, member)
    if forgone == 0:
        return member
    # Among allies it may never be fired on, and every shot helps them all.
    if has_allies(ship):
        return NOBODY
    ratio = _left_by_boost(fight, ship, enemy)
    return member if _gain_pays(fight, ship, enemy, forgone, ratio) else NOBODY


@rule
def has_no_use_for_afterburn(fight: Battle, ship: Ship) -> bool:
    """Whether it is staying to fight, and can get a shot without."""
    review_enemies(fight, ship)
    enemy = main_enemy(fight, ship)
    return firing_distance(ship, enemy) <= longest_reach(ship) and not is_running(
        fight, ship, enemy
    )


@rare_rule
def who_afterburns(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    """It runs, gives chase, gets a shot by it, or crosses the enemy's fire sooner."""
    enemy, left = main_enemy(fight, ship), _power_left(ship, line)
    running, distance = is_running(fight, ship, enemy), firing_distance(ship, enemy)
    if left < (0 if running else _power_a_shot(ship)):
        return NOBODY
    member = most_easily_spared(fight, ship, line, ship.afterburner)
    if running or (is_leaving(enemy) and enemy.thrust >= ship.thrust):
        # A boost lasts, and so comes first.
        return member if ship.boosted else NOBODY
    if not ship.boosted and distance - BOOST_THRUST <= longest_reach(ship):
        return NOBODY
    ship.burn = ship.afterburner
    gained = volley_now(fight, ship, enemy, member, False)
    ship.burn = 0
    forgone = _harm_forgone(fight, ship, enemy, line, member)
    has_spare = forgone == 0 and ship.boosted and _power_a_shot(ship) == 0
    return (
        member if gained > forgone or (has_spare and distance <= longest_reach(enemy)) else NOBODY
    )


@rare_rule
def who_activates(fight: Battle, ship: Ship, line: MacabreLine) -> int:
    fitting, enemy = ship.fittings[line.task.module], main_enemy(fight, ship)
    member = most_easily_spared(fight, ship, line, fitting.module.boosters)
    gives_power = fitting.module.backup_power > line.task.power
    if gives_power and ship.power <= line.task.power + _power_a_shot(ship):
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
    module, switch, before = fitting.module, fitting.switch, threat(fight, ship, enemy, 0.0)
    fitting.switch = Switch.ACTIVATED
    review_traits(ship)
    after = threat(fight, ship, enemy, 2.0 * module.hull_reinforcement)
    fitting.switch = switch
    review_traits(ship)
    if module.autopilot and len(ship.build.weapons) >= ship.build.people:
        after *= _ANOTHER_ACTION
    return after / before * _left_by_thrust(fight, ship, enemy, module.boosters)


@rare_rule
def last_power_pays(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether a shot is worth what goes off with the last point of Power."""
    harm, power = volley_now(fight, ship, target, NOBODY, True), ship.power
    distance, lasts = apart(ship, target), endurance(target)
    unpowered = volley(fight, ship, target, distance, fight.turn + 1, NOBODY, False, lasts)
    gained = harm - volley_now(fight, ship, target, NOBODY, False)
    if ship.crippled or unpowered == 0:
        return True
    if_kept = threat(fight, ship, target, 0.0) * replies(fight, ship, target, unpowered, 0.0)
    ship.power = 0
    review_traits(ship)
    after = threat(fight, ship, target, 0.0)
    ship.power = power
    review_traits(ship)
    return after * replies(fight, ship, target, unpowered, -gained) <= if_kept
