"""The questions that `wisely` asks, each worked out once for a situation and then remembered.

The trials of a batch meet the same few situations over and over, and working every answer out anew
would take most of their time. An answer may therefore rest only on what `_situation` reads, and
on the `detail` that `answer` adds for its question.
"""

from enum import IntEnum, auto

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.combat.memory import FORGOTTEN, hashed, recall, remember
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import (
    CRIPPLED_COST,
    Battle,
    Ship,
    crippled_cost,
    has_allies,
)
from shipctl.rulesets.infinite_macabre.combat.hull import mendable_boxes
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import opening_weapon
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import (
    main_enemy,
    review_enemies,
    wants_to_leave,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import attacks_by_allies
from shipctl.rulesets.infinite_macabre.combat.judgment.outlook import price_of_power
from shipctl.rulesets.infinite_macabre.combat.judgment.power import (
    last_power_pays,
    lesser_shot_pays,
    who_activates,
    who_afterburns,
    who_boosts,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.protection import who_evades, who_repairs
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    is_on_the_move,
    wise_approach,
    wise_withdrawal,
)
from shipctl.rulesets.infinite_macabre.combat.order import UNWISE, MacabreLine

REMEMBERED = 1 << 12


class Question(IntEnum):
    ACTIVATE = auto()
    AFTERBURN = auto()
    BOOST = auto()
    EVADE = auto()
    REPAIR = auto()
    LAST_POWER = auto()
    LESSER_SHOT = auto()
    OPENING = auto()
    APPROACH = auto()
    WITHDRAWAL = auto()


@rule
def pays(fight: Battle, ship: Ship, line: MacabreLine, question: int) -> Obstacle:
    """What keeps a line from an order that is aimed at nobody. It also chooses who does it."""
    if not line.task.wisely:
        return POSSIBLE
    ship.wise_member = answer(fight, ship, line, ship, question)
    return UNWISE if ship.wise_member == NOBODY else POSSIBLE


@rule
def answer(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int) -> int:
    """How far to move, the weapon to open with, or else the member to act. NOBODY is no."""
    if fight.situation == 0:
        review_enemies(fight, ship)
        fight.situation = _situation(fight, ship)
    key = fight.situation
    if target is not ship and target.number != ship.main_enemy:
        key = _with_enemy(key, ship, target)
    member, detail = free_member(fight, ship, line), line.task.module
    if question == Question.REPAIR:
        detail = ship.patched
    elif question == Question.APPROACH:
        detail = int(is_on_the_move(fight, target))
    elif question == Question.AFTERBURN:
        detail = int(is_on_the_move(fight, main_enemy(fight, ship)))
    elif question == Question.OPENING:
        # The lines of all the weapons share one answer.
        detail = 0
    key = hashed(key, question, detail, member, len(line.crew))
    # Answers are kept as counts up from NOBODY, since none may be negative.
    found = recall(fight.memory, key)
    if found == FORGOTTEN:
        found = max(0, _work_out(fight, ship, line, target, question) - NOBODY)
        remember(fight.memory, key, found)
    return found + NOBODY


@rare_rule
def answer_apart(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int) -> int:
    """The same, but not copied into an order that tactics without `wisely` use as well."""
    return answer(fight, ship, line, target, question)


@rare_rule
def _work_out(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int) -> int:
    enemy = main_enemy(fight, ship)
    if question == Question.OPENING:
        return opening_weapon(fight, ship, target)
    ship.price_of_power = price_of_power(fight, ship, enemy)
    if question == Question.WITHDRAWAL:
        return wise_withdrawal(fight, ship, enemy)
    if enemy is ship and len(ship.enemies) > 0:
        # Until an enemy arrives it does only what costs nothing.
        price = line.task.power + line.task.mana + crippled_cost(ship)
        return free_member(fight, ship, line) if price == 0 else NOBODY
    match question:
        case Question.ACTIVATE:
            return who_activates(fight, ship, line)
        case Question.AFTERBURN:
            return who_afterburns(fight, ship, line)
        case Question.BOOST:
            return who_boosts(fight, ship, line)
        case Question.EVADE:
            return who_evades(fight, ship, line)
        case Question.REPAIR:
            return who_repairs(fight, ship, line)
        case Question.LESSER_SHOT:
            pays = lesser_shot_pays(fight, ship, line, target)
            return free_member(fight, ship, line) if pays else NOBODY
        case Question.APPROACH:
            return wise_approach(fight, ship, target)
    return free_member(fight, ship, line) if last_power_pays(fight, ship, target) else NOBODY


@rule
def _with_ship(key: int, ship: Ship, power: int) -> int:
    key = hashed(key, ship.hit_points, ship.superficial, power, ship.mana)
    support = int(ship.boosted) + 2 * attacks_by_allies(ship)
    # The ships of a squadron share their answers.
    return hashed(key, support, ship.evader, ship.activations, ship.squadron.members[0])


@rule
def _with_enemy(key: int, ship: Ship, enemy: Ship) -> int:
    # Of an enemy's Power, it matters only whether that pays for its next order.
    power = min(enemy.power, enemy.build.dearest_shot + CRIPPLED_COST)
    key, closed = _with_ship(key, enemy, power), int(ship.closed_with == enemy.number)
    return hashed(key, apart(ship, enemy), closed, int(enemy.withdrew), int(enemy.fate))


@rule
def _situation(fight: Battle, ship: Ship) -> int:
    """A hash of all that can change and that an answer rests on."""
    support = int(ship.evades) + 2 * int(ship.boosts) + 4 * int(has_allies(ship))
    used = int(ship.moved) + 2 * int(ship.spent_power) + 4 * ship.burn
    key = _with_ship(hashed(0, mendable_boxes(ship), ship.deeds, used, support), ship, ship.power)
    if wants_to_leave(ship):
        key = hashed(key, fight.turn, ship.fastest_enemy, int(ship.under_fire), ship.head_start)
    return _with_enemy(key, ship, main_enemy(fight, ship))


@rule
def note_deed(ship: Ship, line: MacabreLine, member: int) -> None:
    """The actions that a ship has taken in its turn settle who and what is still free."""
    if member != NOBODY:
        fired = line.task.module + 1 if line.aimed else 0
        ship.deeds = hashed(ship.deeds, member + 1, fired, 0, 0)


@rule
def note_activation(ship: Ship, module: int) -> None:
    ship.activations = hashed(ship.activations, module + 1, 0, 0, 0)
