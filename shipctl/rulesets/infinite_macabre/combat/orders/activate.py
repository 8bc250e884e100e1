"""`activate`: paying for a module whose effects wait for it (R22)."""

from collections.abc import Iterator

from shipctl.model.design import in_fixed_order
from shipctl.model.tactics import POSSIBLE, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Switch
from shipctl.rulesets.infinite_macabre.combat.hull import review_hull
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import (
    Question,
    note_activation,
    pays,
)
from shipctl.rulesets.infinite_macabre.combat.modules import is_off, review_modules
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    MODULE,
    MODULE_OFF,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    find_module,
    is_wise,
    spare_crew,
)
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.log import log_ratings


def plan_activation(vessel: MacabreVessel, instruction: Instruction) -> Iterator[Plan]:
    modules, named = vessel.design.modules, instruction.arguments.get("module")
    if not named and not any(module.switched for module in modules):
        return
    crew = spare_crew(vessel, instruction)
    for number in [find_module(vessel, named)] if named else in_fixed_order(modules):
        module = modules[number]
        task = Task(module.power, module.mana, module=number, wisely=is_wise(instruction))
        if named:
            yield Plan(task, crew)
        elif module.switched:
            # The last point of Power would switch it on, and at once off again.
            reserve = 1 if module.capacitance and not module.backup_power else 0
            yield Plan(task._replace(reserve=reserve), crew, module.name)


@rule
def cannot_activate(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    fitting = ship.fittings[line.task.module]
    if is_off(ship, fitting):
        return MODULE_OFF
    return ALREADY_DONE if fitting.switch == Switch.ACTIVATED else POSSIBLE


@rule
def unwise_to_activate(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    return pays(fight, ship, line, Question.ACTIVATE)


@rule
def activate(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """Hull boxes and Power are given once, and never taken back (R20)."""
    fitting = ship.fittings[line.task.module]
    if fitting.switch == Switch.WAITING:
        fitting.switch = Switch.ACTIVATED
        note_activation(ship, line.task.module)
        ship.power += fitting.module.backup_power
        ship.full_hit_points += fitting.module.hull_reinforcement
        review_hull(ship)
        review_modules(ship)
        log_ratings(fight, ship)


ACTIVATE = MacabreOrder(
    "activate",
    "Pays for the module named, or for each whose effects wait to be activated",
    arguments=(MODULE, WISELY),
    plan=plan_activation,
    needs="a module whose effects wait to be activated",
    blocked_by=cannot_activate,
    blocked_at=unwise_to_activate,
    perform=activate,
)
