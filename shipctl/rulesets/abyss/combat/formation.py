"""Keeping a side together, since a ship that comes in alone takes the fire of every enemy."""

from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Flight,
    Piloting,
    Ship,
    level_speed,
    safe_mp,
    speed_of,
    top_speed,
)
from shipctl.rulesets.abyss.combat.hexes import turned
from shipctl.rulesets.abyss.combat.plan import FLAT_OUT
from shipctl.rulesets.abyss.combat.stance import hexes_out_of_reach, range_at_start
from shipctl.rulesets.abyss.design.tables import Axis

# In hexes: how far apart ships can be and fly as one, how far one may get ahead of an ally, and
# how far off an ally can be and still be waited for.
_IN_FORMATION = 2
_LEAD = 2
_WORTH_WAITING_FOR = 20
# No ally holds a ship below this speed.
_SLOWEST_PACE = 2


@rule
def can_follow_leader(fight: Battle, ship: Ship, target: Ship, any_target: bool) -> bool:
    """Whether a ship of its flight has flown this turn, from the same place and in the same way."""
    if ship.flight.led_in != fight.turn:
        return False
    leader = fight.ships[ship.flight.leader]
    if leader.stance.enemy != target.number and not any_target:
        return False
    start = leader.at_turn_start
    if speed_of(leader) == 0 and leader.spent == leader.dodge:
        # There is no move to copy, and at rest each ship turns to suit its own guns.
        return False
    return (
        range_at_start(ship, leader) <= _IN_FORMATION
        and start.momentum == ship.motion[Axis.MOMENTUM]
        and start.slip == ship.motion[Axis.SLIP]
        and (start.heading == ship.heading or level_speed(ship) == 0)
        and turned(leader.facing, -leader.heading) == turned(ship.facing, -ship.heading)
    )


@rule
def is_pursuing_ally(fight: Battle, ship: Ship, flight: Flight) -> bool:
    """In the first turn, a flight that has yet to move is taken to be one."""
    leader = fight.ships[flight.leader]
    is_pursuing = flight.led_in >= fight.turn - 1 and len(leader.guns) > 0
    return flight is not ship.flight and is_pursuing and leader.fate == Fate.ACTIVE


@rule
def is_ally_engaged(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether another flight of its side is in the fight, or will be by the turn's end."""
    for flight in fight.wings[ship.side.number].flights:
        if is_pursuing_ally(fight, ship, flight):
            ally = fight.ships[flight.leader]
            if hexes_out_of_reach(ally, target) <= speed_of(ally):
                return True
    return False


@rule
def pace_of_allies(fight: Battle, ship: Ship, target: Ship) -> int:
    """The fastest that it can close without leaving another flight of its side behind."""
    pace = FLAT_OUT
    for flight in fight.wings[ship.side.number].flights:
        if is_pursuing_ally(fight, ship, flight):
            pace = min(pace, _pace_of(fight.ships[flight.leader], ship, target))
    return pace if pace < top_speed(ship) else FLAT_OUT


@rare_rule
def _pace_of(ally: Ship, ship: Ship, target: Ship) -> int:
    if top_speed(ally) == 0 or range_at_start(ship, ally) > _WORTH_WAITING_FOR:
        return FLAT_OUT
    speed = speed_of(ally)
    if ally.piloting == Piloting.NOTHING:
        # It has yet to fly this turn.
        speed = min(top_speed(ally), speed + safe_mp(ally) // 2)
    behind = range_at_start(ally, target) - range_at_start(ship, target)
    return max(_SLOWEST_PACE, speed - behind + _LEAD)
