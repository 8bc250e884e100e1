"""A turn of Night's Dawn, and what the core needs to know of the game."""

from shipctl.combat import actions, conditions
from shipctl.combat.actions import can_act, take_first_line
from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.game import Game
from shipctl.combat.initiative import log_order_of_play, set_initiative, sort_by_initiative
from shipctl.combat.outcomes import is_over
from shipctl.model.state import State
from shipctl.model.tactics import Obstacle, Order
from shipctl.portable import declared_in, rule
from shipctl.rulesets.nights_dawn.combat import orders, prizes, setup, states
from shipctl.rulesets.nights_dawn.combat.attempts import initiative_bonus
from shipctl.rulesets.nights_dawn.combat.blasts import resolve_explosions
from shipctl.rulesets.nights_dawn.combat.crew_choice import best_when_blind
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import measure_fronts
from shipctl.rulesets.nights_dawn.combat.movement import drift, range_between, separation
from shipctl.rulesets.nights_dawn.combat.order import DawnLine, Task
from shipctl.rulesets.nights_dawn.combat.orders.cover import leave_cover
from shipctl.rulesets.nights_dawn.combat.orders.sustained import lapse
from shipctl.rulesets.nights_dawn.combat.outlook import share_a_turn
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.salvos import fly_salvos, in_doubt
from shipctl.rulesets.nights_dawn.combat.timers import run_timers, start_timers
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Revealed
from shipctl.rulesets.nights_dawn.telling.log import log_initiative
from shipctl.rulesets.nights_dawn.telling.standing import describe

OFFLINE = Obstacle("the ship was offline")
# More than any initiative can be.
AMBUSH = 1 << 24


@rule
def start_turn(fight: Battle) -> None:
    if len(fight.fronts) > 0:
        measure_fronts(fight)
    if fight.in_flight > 0:
        fly_salvos(fight)
        if is_over(fight):
            return
    if fight.anyone_taking_cover:
        leave_cover(fight)
    if not fight.goal_met:
        roll_initiative(fight)
        start_segment(fight, 0)


@rule
def roll_initiative(fight: Battle) -> None:
    """A hidden ship goes before all others, and so acts first in the turn that reveals it (R33)."""
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            die = roll(fight.cup, 10, ship, "initiative")
            total = die + initiative_bonus(ship)
            log_initiative(fight, ship, die, total)
            set_initiative(fight, ship, total + AMBUSH if ship.hidden else total)
    sort_by_initiative(fight)
    log_order_of_play(fight)


@rule
def start_segment(fight: Battle, segment: int) -> None:
    fight.segment, fight.anyone_acted = segment, False
    fight.moment = fight.turn * fight.segments + segment


@rule
def next_decision(fight: Battle) -> bool:
    """Every ship's first action, then every ship's second, and so on."""
    if fight.acts:
        fight.anyone_acted = True
        if fight.anyone_exploding:
            resolve_explosions(fight)
    if is_over(fight) or fight.goal_met:
        return False
    while True:
        fight.place += 1
        if fight.place == len(fight.ships):
            # When nobody could act in one segment, nobody can in the next.
            idle = not fight.anyone_acted and fight.jams_and_guards == 0
            if idle or fight.segment + 1 == fight.segments:
                return False
            start_segment(fight, fight.segment + 1)
            fight.place = 0
        ship = fight.by_initiative[fight.place]
        if fight.jams_and_guards > 0:
            lapse(fight, ship)
        if fight.segment < len(ship.last_acted) and can_act(fight, ship):
            fight.actor = ship
            return True


@rule
def end_turn(fight: Battle) -> None:
    if is_over(fight):
        return
    if fight.ranged:
        drift(fight)
    if fight.turn >= fight.next_timer:
        run_timers(fight)


@rule
def follow_tactics(fight: Battle, ship: Ship) -> None:
    take_first_line(fight, ship)
    if ship.levels[System.SENSORS] == 0 and fight.acts and fight.chosen.order.needs_sensors:
        fight.member = best_when_blind(fight, ship, fight.chosen)


@rule
def blocked_by(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if is_offline(fight, ship) and not line.order.works_offline:
        return OFFLINE
    return line.order.blocked_by(fight, ship, line)


@rule
def perform(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    if ship.hidden and not line.order.stays_hidden:
        ship.hidden = False
        log(fight, Revealed(ship.name, None))
    line.order.perform(fight, ship, line, target, member)


GAME = Game(
    name="nights_dawn",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    orders=declared_in(Order, orders),
    states=declared_in(State, conditions, states),
    obstacles=(*declared_in(Obstacle, actions, orders), OFFLINE),
    ammunition="wasps",
    new_ship=setup.new_ship,
    new_fight=lambda engagement, ships: setup.new_battle(engagement.scene, engagement.house, ships),
    describe=describe,
    enter=start_timers,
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
    in_doubt=in_doubt,
)
