"""The orders, and who aboard a given ship can carry each out."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from shipctl import codes
from shipctl.language.values import NAME
from shipctl.language.words import Reference
from shipctl.model.crew import best_first, pilot_of
from shipctl.model.tactics import Aim, Argument, Instruction, Order, Plan
from shipctl.model.vessel import find_part
from shipctl.rulesets.infinite_macabre.design.bands import far_edge
from shipctl.rulesets.infinite_macabre.design.crew import Feat, flyers, members
from shipctl.rulesets.infinite_macabre.design.keys import Grade, Starship
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel

_ANY_DISTANCE = 1 << 62


class Verb(IntEnum):
    FIRE = 1
    CLOSE = 2
    WITHDRAW = 3
    EVADE = 4
    BOOST = 5
    AFTERBURN = 6
    REPAIR = 7
    ACTIVATE = 8
    SCAN = 9


_MODULE = (Argument("module", NAME._replace(form='"Module"')),)

ORDERS = (
    Order("fire", Verb.FIRE, "Fires each weapon in range, or the one named", _MODULE, Aim.ENEMY),
    Order("close", Verb.CLOSE, "Moves up to Thrust nearer; uses no action", aim=Aim.ENEMY),
    Order("withdraw", Verb.WITHDRAW, "Moves Thrust away from every enemy; uses no action"),
    Order("evade", Verb.EVADE, "The pilot rolls against each attack until the ship's next turn"),
    Order("boost", Verb.BOOST, "Spends 1 Power for +1 Thrust, once a fight"),
    Order("afterburn", Verb.AFTERBURN, "Spends 1 Power to lengthen the move that follows"),
    Order("repair", Verb.REPAIR, "Damage Control: clears Superficial, downgrades Structural"),
    Order(
        "activate",
        Verb.ACTIVATE,
        "Pays for the module named, or for each whose effects wait to be activated",
        _MODULE,
    ),
    Order("scan", Verb.SCAN, "Rolls to find each hidden enemy"),
)


@dataclass(frozen=True, slots=True)
class Task:
    power: int = 0
    mana: int = 0
    # The Power that must be left afterwards.
    reserve: int = 0
    # The module's number in the ship's equipment.
    module: int = 0
    # The greatest distance to its target.
    reach: int = _ANY_DISTANCE
    damage: int = 0
    grade: Grade = Grade.STRUCTURAL


def crew_names(vessel: MacabreVessel) -> list[str]:
    return [member.name for member in members(vessel.design)]


def best_at(ship: Starship, feat: Feat) -> tuple[int, ...]:
    skills = {number: member.dice[feat] for number, member in enumerate(members(ship))}
    return best_first(skills, pilot_of(ship.crew))


def _most_easily_spared(ship: Starship) -> tuple[int, ...]:
    """For an order without a roll: the worst gunner first, and the pilot last."""
    return best_first(dict.fromkeys(reversed(best_at(ship, Feat.ATTACK)), 0), pilot_of(ship.crew))


def plan(vessel: MacabreVessel, instruction: Instruction) -> Iterator[Plan]:
    ship, named = vessel.design, instruction.arguments.get("module")
    match instruction.order.verb:
        case Verb.FIRE:
            yield from _plan_fire(ship, named)
        case Verb.ACTIVATE:
            yield from _plan_activation(ship, named)
        case Verb.CLOSE | Verb.WITHDRAW:
            yield Plan(Task(), None)
        case Verb.EVADE:
            yield Plan(Task(), tuple(n for n in best_at(ship, Feat.EVASION) if n in flyers(ship)))
        case Verb.BOOST:
            yield Plan(Task(power=1), _most_easily_spared(ship))
        case Verb.AFTERBURN if ship.total("afterburner"):
            yield Plan(Task(power=1), _most_easily_spared(ship))
        case Verb.REPAIR:
            yield Plan(Task(), best_at(ship, Feat.REPAIR))
        case Verb.SCAN:
            yield Plan(Task(), best_at(ship, Feat.SCAN))


def _find_module(ship: Starship, named: Reference) -> int:
    return find_part((module.name for module in ship.modules), named, "module", ship.name)


def _plan_fire(ship: Starship, named: Reference | None) -> Iterator[Plan]:
    equipment, hands = ship.equipment, best_at(ship, Feat.ATTACK)
    for number in [_find_module(ship, named)] if named else range(len(equipment)):
        module = equipment[number]
        if module.damage:
            rating, grade = module.damage
            task = Task(module.power, module.mana, 0, number, far_edge(module.range), rating, grade)
            yield Plan(task, hands, "" if named else module.name)
        elif named:
            message = f'"{module.name}" has no `damage`, and so is no weapon'
            raise codes.BAD_VALUE.mistake(named.place, message, "`activate` it instead")


def _plan_activation(ship: Starship, named: Reference | None) -> Iterator[Plan]:
    hands = _most_easily_spared(ship)
    for number in [_find_module(ship, named)] if named else range(len(ship.modules)):
        module = ship.modules[number]
        if named:
            yield Plan(Task(module.power, module.mana, 0, number), hands)
        elif module.switched:
            # The last point of Power would switch it on, and at once off again.
            reserve = int(bool(module.capacitance and not module.backup_power))
            yield Plan(Task(module.power, module.mana, reserve, number), hands, module.name)
