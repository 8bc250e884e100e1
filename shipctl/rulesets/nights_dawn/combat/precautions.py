"""Whether `evade`, `present` or `jam` should go before a ship's attacks on its one enemy.

Each gain and cost is a share of a ship.
"""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import skill_bonus
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_harm,
    chance_of_success,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.crew_choice import A_POINT_OF_WASPS, best_free
from shipctl.rulesets.nights_dawn.combat.defense import screening_wasps
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import begun_this_turn, best_listener, in_static
from shipctl.rulesets.nights_dawn.combat.lasers import Laser, in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.order import DawnLine
from shipctl.rulesets.nights_dawn.combat.power import is_working
from shipctl.rulesets.nights_dawn.combat.salvo_odds import best_attack, salvo_share
from shipctl.rulesets.nights_dawn.combat.shots import (
    actions_left,
    chance_to_hit,
    share_by_lasers,
    shot_damage,
    shots_left,
    worth_of_a_hit,
    worth_of_shots,
)
from shipctl.rulesets.nights_dawn.combat.threats import chance_of_going_offline, has_wasps_to_attack
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# Of viruses that spoil every shot of an enemy that is as strong as the ship.
_WORTH_OF_VIRUSES = 0.8
# What each point of `combat_wasp` is worth, as a part of the largest salvo that could be sent.
_WORTH_OF_STATIC = 0.05
# A gain that is too small to weigh.
_TRIFLE = 0.005
# Of putting a ship offline.
_WORTH_OF_A_PULSE = 0.4
# The part of a salvo's worth that is lost if it waits for a later turn; and if it waits for a later
# action, while the enemy's wasps use it up as a screen.
_SALVO_PUT_OFF = 0.7
_SALVO_FORESTALLED = 0.3


@rule
def may_go_first(fight: Battle, ship: Ship) -> bool:
    """It takes the ship's first action in the turn, and never an ambush's."""
    if fight.segment > 0 or ship.hidden or len(ship.enemies) != 1:
        return False
    return is_working(fight, ship.enemies[0]) and not ship.enemies[0].hidden


@rare_rule
def evades_first(fight: Battle, ship: Ship, line: DawnLine) -> bool:
    """Not if the enemy could use the evasion up with a salvo, and then fire."""
    enemy = ship.enemies[0]
    actions = actions_left(fight, enemy)
    launches = enemy.last_launched != fight.turn and has_wasps_to_attack(enemy)
    if actions == 0 or (actions > 1 and launches and not fight.ranged):
        return False
    shot, _ = worth_of_shots(fight, enemy, ship)
    lead = (
        skill_bonus(ship, line.crew[0], line.task.roll) - enemy.build.best_gunnery - enemy.penalty
    )
    # An evasion that equals the attack is enough.
    gain = shot * chance_to_hit(enemy, 0) * mean_hits(lead + 1, 1)
    return _takes_cover_first(fight, ship, line, enemy, gain - _worth_of_aiming(fight, enemy, ship))


@rare_rule
def presents_first(fight: Battle, ship: Ship, line: DawnLine) -> bool:
    enemy = ship.enemies[0]
    if chance_of_harm(ship) == 0 or not in_laser_range(fight, enemy, ship):
        return False
    if actions_left(fight, enemy) == 0:
        return False
    chance = chance_of_success(skill_bonus(ship, line.crew[0], line.task.roll))
    gain = chance * _worth_of_aiming(fight, enemy, ship)
    return gain > _TRIFLE and _takes_cover_first(fight, ship, line, enemy, gain)


@rare_rule
def jams_first(fight: Battle, ship: Ship, line: DawnLine) -> bool:
    """A jam lasts into the next turn, so after the first a spare action does as well, unless the
    enemy is free of static and has yet to launch."""
    enemy = ship.enemies[0]
    may_launch = enemy.last_launched != fight.turn and has_wasps_to_attack(enemy)
    is_urgent = fight.turn == 1 or (may_launch and not in_static(fight, enemy))
    if not is_urgent and _actions_to_spare(fight, ship, enemy) > 0:
        return False
    gain = _worth_of_static(fight, ship, enemy) + _worth_of_viruses(fight, ship, enemy)
    return _outweighs_waiting(fight, ship, line, enemy, gain)


@rule
def _takes_cover_first(fight: Battle, ship: Ship, line: DawnLine, enemy: Ship, gain: float) -> bool:
    """Never with its only action. The action may be the one that would have jammed."""
    if actions_left(fight, ship) < 2:
        return False
    jams = ship.build.electronic_warfare > 0 and not begun_this_turn(fight, ship.jam_lapses)
    if jams and _actions_to_spare(fight, ship, enemy) <= 1:
        gain -= _worth_of_static(fight, ship, enemy) + _worth_of_viruses(fight, ship, enemy)
    return _outweighs_waiting(fight, ship, line, enemy, gain)


@rule
def _worth_of_aiming(fight: Battle, ship: Ship, target: Ship) -> float:
    """What the shots that it has left would do beyond their damage."""
    worth = 0.0
    for laser in range(len(ship.last_fired)):
        damage = min(shot_damage(fight, ship, laser, target), target.hit_points)
        if damage > 0:
            worth += worth_of_a_hit(target, damage) - damage / target.hit_points
    return worth * chance_to_hit(ship, 0)


@rare_rule
def _worth_of_viruses(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """They get into its sensors when a shot misses (R29)."""
    theirs = share_by_lasers(fight, enemy, ship)
    if enemy.viruses[System.SENSORS] > 0 or theirs == 0:
        return 0.0
    # After the first turn, an enemy that is holding its fire is taken to go on doing so.
    last_shot = max(enemy.last_fired[Laser.MASER], enemy.last_fired[Laser.XRAY])
    if fight.turn > 1 and last_shot < fight.turn - 1:
        return 0.0
    hitting = never_missing = chance_to_hit(enemy, 0)
    maser = laser_damage(fight, enemy, Laser.MASER, 1, ship)
    xray = laser_damage(fight, enemy, Laser.XRAY, 1, ship)
    if maser > 0 and xray > 0 and len(enemy.last_acted) > 1:
        never_missing *= chance_to_hit(enemy, 1)
    spoiled = min(1.0, ship.build.electronic_warfare / 10 / max(0.1, hitting))
    ours = share_by_lasers(fight, ship, enemy) + _worth_of_a_salvo(fight, ship, enemy)
    return _WORTH_OF_VIRUSES * (1 - never_missing) * spoiled * theirs / max(theirs, ours)


@rule
def _worth_of_static(fight: Battle, ship: Ship, enemy: Ship) -> float:
    """It takes the enemy's `combat_wasp` from its salvos and from its screen."""
    bonus = skill_bonus(enemy, best_listener(enemy), enemy.build.filtering)
    # Each success level after the first takes 2 more.
    filtered = chance_of_success(bonus - 2 * (ship.build.electronic_warfare - 1))
    if enemy.combat_wasp == 0 or filtered == 1:
        return 0.0
    salvos = _worth_of_a_salvo(fight, enemy, ship)
    if screening_wasps(enemy) > 0:
        salvos += _worth_of_a_salvo(fight, ship, enemy)
    return _WORTH_OF_STATIC * enemy.combat_wasp * (1 - filtered) * salvos


@rare_rule
def _worth_of_a_salvo(fight: Battle, ship: Ship, target: Ship) -> float:
    """Of its best, if it has yet to launch in this turn."""
    worth = 0.0
    if ship.last_launched != fight.turn:
        for rack in ship.racks:
            if rack.wasps > 0 and rack.battery.duty != Duty.DEFENSE:
                share = salvo_share(fight, ship, rack, target)
                if rack.battery.payload == Payload.EMP:
                    levels = usual_levels(best_attack(fight, ship, rack))
                    share *= _WORTH_OF_A_PULSE * chance_of_going_offline(target, levels)
                worth = max(worth, share)
    return worth


@rule
def _actions_to_spare(fight: Battle, ship: Ship, enemy: Ship) -> int:
    salvos = 1 if has_wasps_to_attack(ship) else 0
    return actions_left(fight, ship) - shots_left(fight, ship, enemy) - salvos


@rare_rule
def _outweighs_waiting(fight: Battle, ship: Ship, line: DawnLine, enemy: Ship, gain: float) -> bool:
    member = free_member(fight, ship, line)
    if gain <= _TRIFLE or member == NOBODY:
        return False
    strong, weak = worth_of_shots(fight, ship, enemy)
    salvo = _worth_of_a_salvo(fight, ship, enemy)
    gain -= _cost_of_an_action(fight, ship, member, strong, weak, salvo)
    if gain <= 0:
        return False

    # Striking second matters as far as either ship could end the fight in this turn.
    their_strong, their_weak = worth_of_shots(fight, enemy, ship)
    ours, theirs = strong + weak, their_strong + their_weak
    if not fight.ranged:
        ours, theirs = ours + salvo, theirs + _worth_of_a_salvo(fight, enemy, ship)
        gain -= _SALVO_FORESTALLED * salvo if screening_wasps(enemy) > 0 else 0.0
    return gain > ours * theirs / 2


@rule
def _cost_of_an_action(
    fight: Battle, ship: Ship, member: int, strong: float, weak: float, salvo: float
) -> float:
    """Worse hands take the best shot and the salvo, and the least attack may be left undone."""
    own, others = chance_of_success(ship.build.gunnery[member] + ship.penalty), 0.0
    for gunner in ship.build.gunners:
        if gunner != member and ship.last_acted[gunner] < fight.turn:
            others = max(others, chance_of_success(ship.build.gunnery[gunner] + ship.penalty))
    actions, combat_wasp = actions_left(fight, ship) - 1, ship.build.combat_wasp
    if actions == 0:
        return max(own * strong, _SALVO_PUT_OFF * salvo)
    worse = combat_wasp[member] - combat_wasp[best_free(fight, ship, combat_wasp, member)]
    cost = strong * max(0.0, own - others) + salvo * A_POINT_OF_WASPS * max(0, worse)
    if actions == 1:
        return cost + weak * min(own, others) + min(_SALVO_PUT_OFF * salvo, own * strong)
    return cost + min(_SALVO_PUT_OFF * salvo, own * weak) if actions == 2 else cost
