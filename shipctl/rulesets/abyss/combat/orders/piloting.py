"""`pursue` and `flee`: handing the turn's flying to the autopilot."""

from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.autopilot import fly
from shipctl.rulesets.abyss.combat.fight import Battle, Piloting, Ship
from shipctl.rulesets.abyss.combat.order import UNSTATED, AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.design.keys import HEXES
from shipctl.rulesets.abyss.design.stats import AbyssVessel

ALREADY_PILOTED = Obstacle("the autopilot had already flown this turn")


def plan_piloting(vessel: AbyssVessel, instruction: Instruction) -> list[Plan]:
    return [Plan(Task(instruction.arguments.get("range", UNSTATED)), None)]


@rule
def cannot_pilot(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    return POSSIBLE if ship.piloting == Piloting.NOTHING else ALREADY_PILOTED


@rule
def pursue(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    fly(fight, ship, target, Piloting.PURSUIT, line.task.amount)


@rule
def flee(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    fly(fight, ship, target, Piloting.FLIGHT, UNSTATED)


PURSUE = AbyssOrder(
    "pursue",
    "Autopilot: closes, brings its arcs to bear and stays there; `range` holds it off",
    arguments=(Argument("range", HEXES, labelled=True),),
    aim=Aim.ENEMY,
    preposition="",
    plan=plan_piloting,
    blocked_at=cannot_pilot,
    perform=pursue,
)
FLEE = AbyssOrder(
    "flee",
    "Autopilot: opens the range until it escapes",
    aim=Aim.ENEMY,
    preposition="from",
    plan=plan_piloting,
    blocked_at=cannot_pilot,
    perform=flee,
)
