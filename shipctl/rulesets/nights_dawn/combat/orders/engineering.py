"""`push`, `reboot` and `stabilize`: work on the ship's own systems."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import succeeds
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NO_NEED,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    by_the_best,
    if_it_has,
)
from shipctl.rulesets.nights_dawn.combat.power import (
    effective_level,
    engines_for_rolls,
    is_offline,
    overload,
)
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Crisis, EngineChange, Rebooted

PUSHING = Skill("push", (("intelligence", "engineering"),), System.ENGINES, bonus="engines")
REBOOTING = Skill("reboot", (("intelligence",),), System.ENGINES, bonus="engines", penalty="EMP")
STABILIZING = Skill(
    "stabilize", (("intelligence", "engineering"),), System.LIFE_SUPPORT, bonus="life_support"
)


@rule
def cannot_push(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.ENGINES] == 0:
        return SYSTEM_OUT
    return ALREADY_DONE if ship.pushed else POSSIBLE


@rare_rule
def push(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """Success adds an effective level for the fight (R28)."""
    if succeeds(fight, ship, member, line.task.roll, engines_for_rolls(ship), 0):
        ship.pushed = True
        log(fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_level(ship)))
    else:
        overload(fight, ship)


PUSH = DawnOrder(
    "push",
    "Gains an effective engine level, or loses two",
    plan=if_it_has("engines", PUSHING),
    needs="`engines` above 0",
    blocked_by=cannot_push,
    perform=push,
)


@rule
def cannot_reboot(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return POSSIBLE if is_offline(fight, ship) else NO_NEED


@rare_rule
def reboot(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The whole ship reboots on one roll (R25)."""
    if succeeds(fight, ship, member, line.task.roll, ship.levels[System.ENGINES], ship.emp_levels):
        ship.offline_until = -1
        log(fight, Rebooted(ship.name))


REBOOT = DawnOrder(
    "reboot",
    "Ends an EMP's effect early",
    plan=lambda vessel, instruction: [by_the_best(vessel, REBOOTING)],
    blocked_by=cannot_reboot,
    perform=reboot,
    works_offline=True,
)


@rule
def cannot_stabilize(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return NO_NEED if ship.crisis_due == NEVER else POSSIBLE


@rare_rule
def stabilize(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """Success ends the crisis (R30)."""
    if succeeds(fight, ship, member, line.task.roll, ship.levels[System.LIFE_SUPPORT], 0):
        ship.crisis_due = NEVER
        log(fight, Crisis(ship.name, False))


STABILIZE = DawnOrder(
    "stabilize",
    "Ends a life-support crisis",
    plan=if_it_has("complement", STABILIZING),
    needs="people aboard",
    blocked_by=cannot_stabilize,
    perform=stabilize,
    works_offline=True,
)
