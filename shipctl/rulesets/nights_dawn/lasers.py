"""Ship's lasers."""

from shipctl.combat.events import log, rolled
from shipctl.language.words import word_of
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.battle import Battle, Ship
from shipctl.rulesets.nights_dawn.damage import Weapon, hit
from shipctl.rulesets.nights_dawn.events import Shot
from shipctl.rulesets.nights_dawn.orders import ANY_SYSTEM, Laser, Task
from shipctl.rulesets.nights_dawn.rolls import TARGET_NUMBER, d10, success_levels
from shipctl.rulesets.nights_dawn.states import System


@rule
def fire(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> None:
    """All levels of one kind as one shot, which nothing intercepts."""
    house, crew = fight.house, ship.build.crew[member]
    ship.fired[task.weapon] = fight.turn
    aiming = 0 if task.system == ANY_SYSTEM else -house.aiming_penalty
    die = d10(fight.cup)
    total = die + crew.perception + crew.gunnery + ship.penalty + aiming
    levels = min(success_levels(total), ship.levels[System.SENSORS])
    log(
        fight,
        Shot(
            ship.name,
            crew.name,
            word_of(Laser(task.weapon)),
            target.name,
            None if task.system == ANY_SYSTEM else word_of(System(task.system)),
            rolled(
                10,
                die,
                total,
                perception=crew.perception,
                gunnery=crew.gunnery,
                damage=ship.penalty,
                aiming=aiming,
            ),
            levels,
        ),
    )
    if total >= TARGET_NUMBER:
        weapon = Weapon.XRAY if task.weapon == Laser.XRAY else Weapon.MASER
        rate = house.maser_organic_damage if target.build.voidhawk else house.maser_damage
        rate = house.xray_damage if weapon == Weapon.XRAY else rate
        hit(fight, ship, target, weapon, task.amount * rate, levels, task.system)
