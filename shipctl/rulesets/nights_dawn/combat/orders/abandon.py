"""`abandon`: taking to the lifeboats (R32)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import meet_fate
from shipctl.model.tactics import Instruction, Plan
from shipctl.portable import rare_rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import DawnLine, DawnOrder, Task
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.telling.events import Abandoned


def plan_abandon(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    if vessel.stat("lifeboats") and vessel.stat("complement"):
        yield Plan(Task(), roster_of(vessel).anyone())


@rare_rule
def abandon(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    ship.survivors = min(ship.build.people, ship.build.lifeboats * fight.house.lifeboat_seats)
    ship.combat_wasp = 0
    log(fight, Abandoned(ship.name, ship.survivors, ship.build.people))
    meet_fate(fight, ship, Fate.DISABLED)


ABANDON = DawnOrder(
    "abandon",
    "Takes to the lifeboats, leaving the ship disabled",
    plan=plan_abandon,
    needs="`lifeboats`, and people aboard",
    perform=abandon,
    works_offline=True,
)
