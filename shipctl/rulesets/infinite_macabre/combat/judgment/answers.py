"""The questions that `wisely` asks, each worked out once for a situation and then remembered.

The trials of a batch meet the same few situations over and over, and working every answer out anew
would take most of their time. An answer may therefore rest only on what `_situation` reads.
"""

from enum import IntEnum, auto

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.combat.targets import is_alone
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rare_rule, rule, u64
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.choices import (
    activation_pays,
    afterburn_pays,
    boost_pays,
    costs_nothing,
    evasion_pays,
    last_power_pays,
    repair_pays,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.ranges import (
    wants_to_leave,
    wise_approach,
    wise_withdrawal,
)
from shipctl.rulesets.infinite_macabre.combat.order import UNWISE, MacabreLine

REMEMBERED = 1 << 12
# A word of memory holds the key's high bits, and below them the answer.
_ANSWERS = 1 << 10


class Question(IntEnum):
    ACTIVATE = auto()
    AFTERBURN = auto()
    BOOST = auto()
    EVADE = auto()
    REPAIR = auto()
    LAST_POWER = auto()
    APPROACH = auto()
    WITHDRAWAL = auto()


@rule
def pays(fight: Battle, ship: Ship, line: MacabreLine, question: int) -> Obstacle:
    """What keeps a line from an order that is aimed at nobody."""
    if not line.task.wisely:
        return POSSIBLE
    if line.task.power + line.task.mana == 0 and costs_nothing(fight, ship, line):
        return POSSIBLE
    return POSSIBLE if answer(fight, ship, line, ship, question) > 0 else UNWISE


@rule
def answer(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int) -> int:
    """How far to move, or else 1 for yes and 0 for no."""
    if fight.situation == 0:
        fight.situation = _situation(fight, ship)
    member = free_member(fight, ship, line)
    key = int(_hashed(fight.situation, question, line.task.module, member, target.number) >> 1)
    words, label = fight.memory.words, key - key % _ANSWERS
    slot = (key >> 40) & (len(words) - 1)
    if not label <= words[slot] < label + _ANSWERS:
        found = _work_out(fight, ship, line, target, question)
        words[slot] = label + max(0, min(found, _ANSWERS - 1))
    return words[slot] - label


@rare_rule
def _work_out(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, question: int) -> int:
    if is_alone(ship):
        return _while_alone(ship, question)
    match question:
        case Question.ACTIVATE:
            return int(activation_pays(fight, ship, line))
        case Question.AFTERBURN:
            return int(afterburn_pays(fight, ship, line))
        case Question.BOOST:
            return int(boost_pays(fight, ship, line))
        case Question.EVADE:
            return int(evasion_pays(fight, ship, line))
        case Question.REPAIR:
            return int(repair_pays(fight, ship, line))
        case Question.LAST_POWER:
            return int(last_power_pays(fight, ship, line, target))
        case Question.APPROACH:
            return wise_approach(fight, ship, target)
    return wise_withdrawal(fight, ship)


@rule
def _while_alone(ship: Ship, question: int) -> int:
    """Until an enemy arrives it mends itself, and keeps its place unless it is to get away."""
    if question == Question.WITHDRAWAL and wants_to_leave(ship):
        return ship.thrust
    return int(question == Question.REPAIR and not ship.crippled)


@rule
def _hashed(key: int, first: int, second: int, third: int, fourth: int) -> int:
    return u64(
        u64(key) * u64(0x9E3779B97F4A7C15)
        + u64(first) * u64(0xBF58476D1CE4E5B9)
        + u64(second) * u64(0x94D049BB133111EB)
        + u64(third) * u64(0xD6E8FEB86659FD93)
        + u64(fourth) * u64(0xC2B2AE3D27D4EB4F)
    )


@rule
def _with_ship(key: int, ship: Ship, distance: int) -> int:
    key = _hashed(key, ship.hit_points, ship.superficial, ship.power, ship.mana)
    flags = int(ship.boosted) + 2 * int(ship.withdrew) + 4 * int(ship.fate)
    return _hashed(key, flags, ship.evader, ship.activations, distance)


@rare_rule
def _situation(fight: Battle, ship: Ship) -> int:
    """A hash of all that can change and that an answer rests on."""
    turn = fight.turn if wants_to_leave(ship) else 0
    mendable = ship.superficial - ship.patched + ship.structural
    key = _hashed(u64(ship.number), turn, mendable, ship.closed_with, ship.deeds)
    key = _with_ship(key, ship, 0)
    for enemy in ship.enemies:
        key = _with_ship(key, enemy, apart(ship, enemy))
    return int(key >> 1)


@rule
def note_deed(ship: Ship, line: MacabreLine, member: int) -> None:
    """What a ship has done in its turn settles who and what is still free."""
    fired = line.task.module + 1 if line.aimed and member != NOBODY else 0
    flags = int(ship.moved) + 2 * int(ship.spent_power)
    ship.deeds = int(_hashed(ship.deeds, member, fired, flags, ship.burn) >> 1)


@rule
def note_activation(ship: Ship, module: int) -> None:
    ship.activations = int(_hashed(ship.activations, module + 1, 0, 0, 0) >> 1)
