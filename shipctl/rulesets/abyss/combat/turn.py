"""A turn of Abyss, and what the core needs to know of the game."""

from shipctl import limits
from shipctl.combat import actions, conditions
from shipctl.combat.actions import can_act, is_due, weigh
from shipctl.combat.events import log
from shipctl.combat.fight import Fate, is_present
from shipctl.combat.game import Game
from shipctl.combat.outcomes import escape, is_over
from shipctl.combat.targets import is_alone
from shipctl.model.state import State
from shipctl.model.tactics import POSSIBLE, Obstacle, Order
from shipctl.portable import declared_in, rare_rule, rule
from shipctl.rulesets.abyss.combat import orders, prizes, states
from shipctl.rulesets.abyss.combat.extent import measure_extents
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Piloting,
    Ship,
    separation,
)
from shipctl.rulesets.abyss.combat.gunnery import share_a_turn, shots_ready
from shipctl.rulesets.abyss.combat.initiative import draw_stations, roll_order_of_battle
from shipctl.rulesets.abyss.combat.movement import move, refill, swing
from shipctl.rulesets.abyss.combat.order import AbyssLine, Task
from shipctl.rulesets.abyss.combat.prices import note_motion
from shipctl.rulesets.abyss.combat.setup import new_battle, new_ship
from shipctl.rulesets.abyss.combat.stress import roll_control, suffer_stress
from shipctl.rulesets.abyss.design.tables import ROUNDS
from shipctl.rulesets.abyss.telling.events import Round, Scale
from shipctl.rulesets.abyss.telling.log import log_swing
from shipctl.rulesets.abyss.telling.standing import describe

NOT_NOW = Obstacle("it was not that part of the round")
ADRIFT = Obstacle("the ship was out of control")
ALL_LINES = limits.ORDER_LINES


@rule
def begin(fight: Battle) -> None:
    log(fight, Scale(0.5 if fight.atmosphere else 1))
    draw_stations(fight)


@rule
def start_turn(fight: Battle) -> None:
    for ship in fight.ships:
        if is_present(ship):
            refill(ship)
        if ship.fate == Fate.ACTIVE:
            ship.steered, ship.piloting = False, Piloting.NOTHING
            note_motion(ship.at_turn_start, ship)
            ship.shots_left = 0
            for gun in ship.guns:
                gun.left = min(gun.mount.shots * gun.mount.count, gun.ammunition)
                gun.last_fired = 0
                ship.shots_left += gun.left
            roll_control(fight, ship)
    roll_order_of_battle(fight)
    start_round(fight, 1)


@rule
def start_round(fight: Battle, number: int) -> None:
    fight.round, fight.firing, fight.place = number, False, -1
    log(fight, Round(number))
    for ship in fight.ships:
        ship.was_q, ship.was_r, ship.was_height = ship.q, ship.r, ship.height


@rule
def next_decision(fight: Battle) -> bool:
    """In each round every ship gives its movement orders and moves, and then every ship fires.

    A ship goes on deciding until it holds or has nothing more to do.
    """
    if fight.acts and is_over(fight):
        return False
    if fight.acts and fight.firing:
        if has_shot_ready(fight, fight.actor):
            return True
    elif fight.acts:
        if can_act(fight, fight.actor):
            return True
        # A `hold` shuts the lines below it at once, and all the others from the next round.
        fight.actor.open_lines = fight.next_line
    if fight.place >= 0 and not fight.firing and fight.actor.fate == Fate.ACTIVE:
        move(fight, fight.actor)

    while True:
        if not fight.firing:
            if next_to_move(fight):
                return True
            if fight.any_disabled:
                drift(fight)
            if fight.has_fleets:
                measure_extents(fight)
            fight.firing, fight.place = True, -1
        if next_to_fire(fight):
            return True
        if fight.round == ROUNDS:
            return False
        start_round(fight, fight.round + 1)


@rule
def next_to_move(fight: Battle) -> bool:
    while fight.place + 1 < fight.moving:
        fight.place += 1
        ship = fight.movers[fight.place]
        if can_act(fight, ship):
            fight.actor, fight.next_line, ship.open_lines = ship, 0, ALL_LINES
            return True
        ship.open_lines = 0
        if ship.fate == Fate.ACTIVE:
            move(fight, ship)
    return False


@rare_rule
def drift(fight: Battle) -> None:
    """A disabled ship keeps its motion, and moves after all the others (R26)."""
    for ship in fight.ships:
        if ship.fate == Fate.DISABLED:
            move(fight, ship)


@rule
def next_to_fire(fight: Battle) -> bool:
    while fight.place + 1 < len(fight.ships):
        fight.place += 1
        ship = fight.by_initiative[fight.place]
        if ship.fate == Fate.ACTIVE and ship.open_lines > 0 and ship.shots_left > 0:
            fight.actor, fight.next_line = ship, 0
            return True
    return False


@rule
def has_shot_ready(fight: Battle, ship: Ship) -> bool:
    for gun in ship.guns:
        if shots_ready(fight, gun) > 0:
            return True
    return False


@rule
def follow_tactics(fight: Battle, ship: Ship) -> None:
    """Each line is weighed once a round, or once for each of its weapon's `count`."""
    first, end = ship.first_firing_line, len(ship.lines)
    if not fight.firing:
        first, end = ship.first_late_line if fight.round > 1 else 0, ship.moving_lines
    for number in range(max(first, fight.next_line), min(end, ship.open_lines)):
        line = ship.lines[number]
        if is_waiting(fight, ship, line) and weigh(fight, ship, line) is POSSIBLE:
            fight.next_line = number if fight.firing and line.task.several else number + 1
            return


@rule
def is_waiting(fight: Battle, ship: Ship, line: AbyssLine) -> bool:
    """A movement line runs once a turn, and a `fire` line as often as its weapon is ready."""
    if cannot_give(fight, ship, line) is not POSSIBLE or not is_due(fight, line):
        return False
    if ship.last_used[line.number] != fight.turn:
        return True
    return fight.firing and shots_ready(fight, ship.guns[line.task.weapon]) > 0


@rule
def cannot_give(fight: Battle, ship: Ship, line: AbyssLine) -> Obstacle:
    if not (line.order.while_firing if fight.firing else line.order.while_moving):
        return NOT_NOW
    return ADRIFT if ship.adrift and not line.order.works_adrift else POSSIBLE


@rule
def blocked_by(fight: Battle, ship: Ship, line: AbyssLine) -> Obstacle:
    obstacle = cannot_give(fight, ship, line)
    return line.order.blocked_by(fight, ship, line) if obstacle is POSSIBLE else obstacle


@rule
def perform(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    line.order.perform(fight, ship, line, target, member)
    if ship.fate == Fate.DISABLED:
        fight.any_disabled = True


@rule
def end_turn(fight: Battle) -> None:
    """Each step happens to all ships at once, so that no order of listing decides a fight."""
    if is_over(fight):
        return
    for ship in fight.ships:
        if is_present(ship) and ship.spin != 0:
            swing(ship)
            log_swing(fight, ship)
        if is_present(ship) and ship.load > ship.build.safe_speed:
            suffer_stress(fight, ship)
    if is_over(fight):
        return
    for ship in fight.ships:
        ship.leaving = ship.fate == Fate.ACTIVE and is_running(ship) and is_clear(fight, ship)
    for ship in fight.ships:
        if ship.leaving:
            escape(fight, ship, True)


@rule
def is_running(ship: Ship) -> bool:
    if ship.piloting == Piloting.NOTHING:
        return ship.escaping
    return ship.piloting == Piloting.FLIGHT


@rule
def is_clear(fight: Battle, ship: Ship) -> bool:
    """Whether it is far enough from every enemy to escape (R20), with one there to escape."""
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and separation(fight, ship, enemy) < fight.house.escape_range:
            return False
    return len(ship.enemies) > 0 and not is_alone(ship)


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return float(separation(fight, ship, other))


GAME = Game(
    name="abyss",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    orders=declared_in(Order, orders),
    states=declared_in(State, conditions, states),
    obstacles=(*declared_in(Obstacle, actions, orders), NOT_NOW, ADRIFT),
    ammunition="shots",
    new_ship=new_ship,
    new_fight=new_battle,
    describe=describe,
    begin=begin,
    start_turn=start_turn,
    next_decision=next_decision,
    end_turn=end_turn,
    follow_tactics=follow_tactics,
    blocked_by=blocked_by,
    perform=perform,
    separation=separation,
    range_between=range_between,
    share_a_turn=share_a_turn,
    risks=prizes.risks,
)
