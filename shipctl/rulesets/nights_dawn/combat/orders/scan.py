"""`scan`: finding a hidden ship (R33)."""

from shipctl.combat.events import log
from shipctl.combat.targets import has_hidden_enemy, is_hiding
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import succeeds
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import (
    NO_NEED,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    if_it_has,
)
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.stats import MASS_SENSE, STEALTH, VOIDHAWK_STEALTH
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Revealed

SCANNING = Skill(
    "scan", (("perception", "notice"),), System.SENSORS, True, bonus="mass_sense", penalty="stealth"
)


@rule
def cannot_scan(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if not fight.has_hidden_ships or not has_hidden_enemy(ship):
        return NO_NEED
    return POSSIBLE if ship.levels[System.SENSORS] > 0 else SYSTEM_OUT


@rule
def mass_sense(ship: Ship) -> int:
    return MASS_SENSE if ship.build.voidhawk else 0


@rare_rule
def scan(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """One roll for each hidden enemy. What is found is found for everyone."""
    for other in fight.by_initiative:
        if other.side is not ship.side and is_hiding(other):
            stealth = VOIDHAWK_STEALTH if other.build.voidhawk else STEALTH
            if succeeds(fight, ship, member, line.task.roll, mass_sense(ship), stealth):
                other.hidden = False
                log(fight, Revealed(other.name, ship.name))


SCAN = DawnOrder(
    "scan",
    "Looks for hidden enemies",
    plan=if_it_has("sensors", SCANNING),
    needs="`sensors` above 0",
    blocked_by=cannot_scan,
    perform=scan,
    stays_hidden=True,
)
