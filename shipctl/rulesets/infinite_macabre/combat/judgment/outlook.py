"""The harm that a ship can expect to suffer before it has won, by which every choice is judged.

It is the enemy's volley, times the turns that the ship's own volleys need.
"""

from shipctl.combat.fight import NOBODY
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import is_running, wants_to_leave
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    next_volley,
    volley,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import firing_distance
from shipctl.rulesets.infinite_macabre.design.keys import Grade

LEAST_HARM = 1e-6
# The enemy makes no reply to the last volley, so a fight of N turns draws this many fewer.
_UNANSWERED = 0.75
_FEWEST_REPLIES = 0.2
# How many volleys a ship that is running expects to be under.
_REPLIES_WHILE_RUNNING = 2.0


@rule
def threat(fight: Battle, ship: Ship, enemy: Ship, added_endurance: float) -> float:
    """The enemy's volley with all of its guns in range."""
    lasts = endurance(ship) + added_endurance
    return LEAST_HARM + volley(fight, enemy, ship, 0, fight.turn + 1, NOBODY, True, lasts)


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
    harm = next_volley(fight, ship, enemy, firing_distance(ship, enemy))
    return harm if harm > 0 else next_volley(fight, ship, enemy, 0)


@rule
def volley_now(fight: Battle, ship: Ship, enemy: Ship, busy: int, may_spend: bool) -> float:
    """What it can still fire in this turn, without the member who is `busy`."""
    distance, may_spend = firing_distance(ship, enemy), may_spend and not ship.spent_power
    return volley(fight, ship, enemy, distance, fight.turn, busy, may_spend, endurance(enemy))


@rare_rule
def volley_evaded(fight: Battle, ship: Ship, enemy: Ship, distance: int, flyer: int) -> float:
    """The enemy's next volley, if that member evades."""
    ship.evader = flyer
    harm = next_volley(fight, enemy, ship, distance)
    ship.evader = NOBODY
    return harm


@rule
def cripples(enemy: Ship) -> bool:
    """Whether its strongest weapon does Superficial damage, which leaves a ship Crippled."""
    strongest = enemy.build.weapons[0]
    return strongest.grade == Grade.SUPERFICIAL and not strongest.improvised
