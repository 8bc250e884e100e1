"""A turn of Infinite Macabre, and what the core needs to know of the game."""

from shipctl.combat import actions, conditions
from shipctl.combat.actions import (
    BETTER_WEAPON,
    CONDITION_FALSE,
    NO_CREW,
    NO_TARGET,
    can_act,
    is_open,
    weigh,
)
from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, NOBODY, Fate
from shipctl.combat.game import Game
from shipctl.combat.initiative import log_order_of_play, set_initiative, sort_by_initiative
from shipctl.combat.outcomes import is_over
from shipctl.model.state import State
from shipctl.model.tactics import POSSIBLE, Obstacle, Order
from shipctl.portable import declared_in, rule
from shipctl.rulesets.infinite_macabre.combat import orders, prizes, states
from shipctl.rulesets.infinite_macabre.combat.distances import apart, measure_spreads
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, crippled_cost, is_of_fleets
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import note_deed
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import share_a_turn
from shipctl.rulesets.infinite_macabre.combat.modules import review_modules
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALONGSIDE,
    ALREADY_DONE,
    ALREADY_MOVED,
    NO_NEED,
    UNWISE,
    MacabreLine,
    Task,
)
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES
from shipctl.rulesets.infinite_macabre.combat.setup import new_battle, new_ship
from shipctl.rulesets.infinite_macabre.design.bands import band_at
from shipctl.rulesets.infinite_macabre.telling.events import Opening, Vaporized
from shipctl.rulesets.infinite_macabre.telling.log import log_action, log_initiative, log_low_power
from shipctl.rulesets.infinite_macabre.telling.standing import describe

NO_POWER = Obstacle("there was too little Power")
NO_MANA = Obstacle("there was too little Mana")
POWER_SPENT = Obstacle("Power had been spent this turn")


@rule
def begin(fight: Battle) -> None:
    """Initiative is rolled once (R10)."""
    log(fight, Opening(fight.setting, fight.opening))
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            roll_initiative(fight, ship)
    sort_by_initiative(fight)
    log_order_of_play(fight)


@rule
def enter(fight: Battle, ship: Ship) -> None:
    """A ship that arrives rolls then, against the others' rolls as they stand."""
    roll_initiative(fight, ship)
    sort_by_initiative(fight)
    log_order_of_play(fight)


@rule
def roll_initiative(fight: Battle, ship: Ship) -> None:
    die = roll(fight.cup, SIDES, ship, "initiative")
    total = die + ship.initiative_bonus
    log_initiative(fight, ship, die, total)
    set_initiative(fight, ship, total)


@rule
def start_turn(fight: Battle) -> None:
    """A ship's own part of the turn starts in `next_decision`."""
    if is_of_fleets(fight):
        measure_spreads(fight)
    if fight.any_hidden:
        fight.any_hidden = False
        for ship in fight.ships:
            fight.any_hidden = fight.any_hidden or ship.hidden


@rule
def next_decision(fight: Battle) -> bool:
    """Each ship in turn takes all its actions, until it holds or has nothing more to do."""
    if is_over(fight):
        return False
    fight.situation = 0
    if fight.acts and can_act(fight, fight.actor):
        return True
    while fight.place + 1 < len(fight.ships):
        fight.place += 1
        ship = fight.by_initiative[fight.place]
        if can_act(fight, ship):
            ship.spent_power = ship.moved = False
            ship.burn, ship.deeds, ship.evader = 0, 0, NOBODY
            ship.main_enemy = NOBODY
            fight.actor, fight.next_line, fight.first_waiting = ship, 0, NEVER
            return True
    return False


@rule
def follow_tactics(fight: Battle, ship: Ship) -> None:
    """Choose the first line that is possible, as in any game.

    Starting from the top for every action would take a quarter of the whole fight, so the next
    action starts at the first line that this one could make possible.
    """
    next_line = NEVER
    for number in range(fight.next_line, len(ship.lines)):
        line = ship.lines[number]
        if not is_open(fight, ship, line):
            continue
        obstacle = weigh(fight, ship, line)
        if obstacle is POSSIBLE:
            if line.task.wisely and line.takes_action:
                fight.member = ship.wise_member
            # This line is still to come if a later weapon promised more.
            next_line = min(next_line, number + 1 if fight.chosen is line else number)
            if line.order.readies_others:
                next_line = min(next_line, fight.first_waiting)
            fight.next_line = next_line
            return
        if _holds_for_the_turn(ship, line, obstacle):
            ship.last_used[number] = fight.turn
        else:
            fight.first_waiting = min(fight.first_waiting, number)
            if _may_end_with_a_shot(fight, ship, obstacle):
                next_line = min(next_line, number)


@rule
def _holds_for_the_turn(ship: Ship, line: MacabreLine, obstacle: Obstacle) -> bool:
    """Whether nothing that the ship can do in this turn will take the obstacle away."""
    if obstacle is UNWISE or obstacle is NO_NEED:
        # It has made up its mind, unless the line may yet pick another enemy.
        return not line.order.follows_shots or len(ship.enemies) == 1
    if obstacle is NO_CREW:
        # Only a module that is activated can give it another action.
        return not ship.build.has_switches
    return obstacle is ALREADY_DONE or obstacle is ALREADY_MOVED or obstacle is ALONGSIDE


@rule
def _may_end_with_a_shot(fight: Battle, ship: Ship, obstacle: Obstacle) -> bool:
    """A shot can change what a condition finds, whom or what a line picks, and a prize's risk."""
    if obstacle is NO_TARGET:
        return fight.has_prizes and len(ship.enemies) > 1
    return obstacle is CONDITION_FALSE or obstacle is NO_NEED or obstacle is BETTER_WEAPON


@rule
def end_turn(fight: Battle) -> None:
    for ship in fight.ships:
        ship.attacks = 0
        if ship.fate == Fate.DESTROYED and ship.stricken == fight.turn - 1:
            log(fight, Vaporized(ship.name))


@rule
def blocked_by(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    task, obstacle = line.task, line.order.blocked_by(fight, ship, line)
    if obstacle is not POSSIBLE or not line.order.is_maneuver:
        return obstacle
    if ship.power < task.power + crippled_cost(ship) + task.reserve:
        return NO_POWER
    if ship.mana < task.mana:
        return NO_MANA
    # One expenditure a turn (R18). What a Crippled ship pays on top is outside that limit (R19).
    return POWER_SPENT if task.power > 0 and ship.spent_power else POSSIBLE


@rule
def perform(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    task, power = line.task, 0
    if line.order.is_maneuver:
        power = task.power + crippled_cost(ship)
        ship.power -= power
        ship.mana -= task.mana
        ship.tally.ammunition_spent += power
        log_action(fight, ship, line, target, member, power)
    if task.power > 0:
        ship.spent_power = True
    if not line.order.stays_hidden:
        ship.hidden = False
    line.order.perform(fight, ship, line, target, member)
    note_deed(ship, line, member)
    # The last point of Power does its work before anything shuts down (R20).
    if power > 0 and ship.power == 0:
        review_modules(ship)
        log_low_power(fight, ship)


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    return apart(ship, other)


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return float(band_at(apart(ship, other)))


GAME = Game(
    name="infinite_macabre",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    orders=declared_in(Order, orders),
    states=declared_in(State, conditions, states),
    obstacles=(*declared_in(Obstacle, actions, orders), NO_POWER, NO_MANA, POWER_SPENT),
    ammunition="Power",
    new_ship=new_ship,
    new_fight=new_battle,
    describe=describe,
    begin=begin,
    enter=enter,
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
    is_nearly_wrecked=prizes.is_crippled,
)
