"""The harm that a ship can expect to suffer before it has won, by which every choice is judged.

It is the enemy's volley, times the turns that the ship's own volleys need.
"""

from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import is_running, wants_to_leave
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    LEAST_HARM,
    NO_SPENDING,
    longest_reach,
    next_volley,
    volley,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import firing_distance

# The enemy makes no reply to the last volley, so a fight of N turns draws this many fewer.
_UNANSWERED = 0.75
_FEWEST_REPLIES = 0.2
# How many volleys a ship that is running expects to be under.
_REPLIES_WHILE_RUNNING = 2.0
# The chance of running out of Power starts where its shots promise this much harm in all. It grows
# as they promise less, up to the most that is ever assumed.
_ENOUGH_HARM = 1.2
_SHORTAGE_BY_HARM = 1.4
_MOST_SHORTAGE = 0.65


@rule
def threat(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """The enemy's volley with all of its guns in range, if both go on evading where they can."""
    evader, flyers = ship.evader, ship.build.flyers
    if ship.evades and len(ship.last_acted) > 1 and len(flyers) > 0 and not ship.crippled:
        ship.evader = flyers[0]
    harm = volley(fight, enemy, ship, 0, fight.turn + 1, enemy.evader, 0.0)
    ship.evader = evader
    return LEAST_HARM + harm


@rule
def power_a_shot(ship: Ship) -> int:
    """Of its strongest weapon that needs any."""
    for weapon in ship.build.weapons:
        if weapon.power > 0 and weapon.power <= ship.power:
            return weapon.power
    return 0


@rare_rule
def price_of_power(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """What a point would add to a later volley, by the chance that the fight outlasts the Power."""
    a_shot = power_a_shot(ship)
    if a_shot == 0 or enemy is ship:
        return 0.0
    harm = next_volley(fight, ship, enemy, 0, 0.0)
    shortage = (_ENOUGH_HARM - ship.power // a_shot * harm) * _SHORTAGE_BY_HARM
    if shortage <= 0:
        return 0.0
    goes_on = max(0.0, 1 - harm) * max(0.0, 1 - next_volley(fight, enemy, ship, 0, 0.0))
    added = max(0.0, harm - next_volley(fight, ship, enemy, 0, NO_SPENDING))
    return min(shortage, _MOST_SHORTAGE) * goes_on * added / a_shot


@rare_rule
def replies(fight: Battle, ship: Ship, enemy: Ship, harm: float, forgone: float) -> float:
    """How many volleys it will be under, if it does `harm` a turn and first gives up so much."""
    volleys = max(_FEWEST_REPLIES, (1 + forgone) / max(harm, LEAST_HARM) - _UNANSWERED)
    if ship.side.goal == GoalKind.SURVIVE:
        volleys = min(volleys, fight.turn_limit - fight.turn + 1.0)
    if wants_to_leave(ship) and is_running(fight, ship, enemy):
        return min(volleys, _REPLIES_WHILE_RUNNING)
    return volleys


@rule
def usual_volley(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """From as near as it can get in this turn, or from Close if no gun reaches from there."""
    distance = firing_distance(ship, enemy)
    if distance > longest_reach(ship):
        distance = 0
    return next_volley(fight, ship, enemy, distance, ship.price_of_power)


@rule
def volley_now(fight: Battle, ship: Ship, enemy: Ship, busy: int, may_spend: bool) -> float:
    """What it can still fire in this turn, without the member who is `busy`."""
    price = ship.price_of_power if may_spend and not ship.spent_power else NO_SPENDING
    return volley(fight, ship, enemy, firing_distance(ship, enemy), fight.turn, busy, price)
