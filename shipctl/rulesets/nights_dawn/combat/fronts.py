"""Where each side's ships are, measured once a turn, so that in a fleet action most questions about
who is within some range can be answered without looking at every ship."""

from shipctl.combat.fight import NEVER, is_present
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.movement import gained
from shipctl.rulesets.nights_dawn.combat.order import Course


@rare_rule
def measure_fronts(fight: Battle) -> None:
    for front in fight.fronts:
        front.least_distance = front.least_speed = NEVER
        front.most_distance = front.most_speed = -NEVER
        front.most_gees = 0
    for ship in fight.ships:
        if is_present(ship):
            widen_front(fight, ship)


@rule
def widen_front(fight: Battle, ship: Ship) -> None:
    """To take in the ship, as it is moving now."""
    if len(fight.fronts) > 0:
        front = fight.fronts[ship.side.number]
        front.least_distance = min(front.least_distance, ship.distance)
        front.most_distance = max(front.most_distance, ship.distance)
        front.least_speed = min(front.least_speed, ship.speed)
        front.most_speed = max(front.most_speed, ship.speed)
        front.most_gees = max(front.most_gees, closing_gees(ship))


@rule
def closing_gees(ship: Ship) -> int:
    """What one that is accelerating inward can be expected to keep up."""
    closing = ship.gees > 0 and ship.course == Course.CLOSE
    return max(ship.gees, ship.build.safe_gees) if closing else 0


@rule
def may_have_an_enemy_within(fight: Battle, ship: Ship, reach: int) -> bool:
    for side in range(len(fight.fronts)):
        if side != ship.side.number and fight.fronts[side].least_distance + ship.distance <= reach:
            return True
    return len(fight.fronts) == 0


@rule
def may_have_an_enemy_beyond(fight: Battle, ship: Ship, reach: int, turns: int) -> bool:
    """Within so many turns, if everyone keeps their speed."""
    for side in range(len(fight.fronts)):
        front = fight.fronts[side]
        opened = turns * max(0, -ship.speed - front.least_speed)
        if side != ship.side.number and front.most_distance + ship.distance + opened > reach:
            return True
    return len(fight.fronts) == 0


@rule
def may_bring_a_friend_within(fight: Battle, ship: Ship, distance: int, turns: int) -> bool:
    """Whether so many turns could leave any of its side at this `distance` or less."""
    if len(fight.fronts) == 0:
        return True
    front = fight.fronts[ship.side.number]
    closed = max(0, front.most_speed) * turns + gained(front.most_gees, turns)
    return front.least_distance - closed <= distance
