"""A ship's own lasers."""

from shipctl.combat.events import log
from shipctl.language.words import word_of
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, hit
from shipctl.rulesets.nights_dawn.combat.defense import is_evaded
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.orders import Laser, Task
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.telling.events import Shot
from shipctl.rulesets.nights_dawn.telling.log import system_word


@rule
def fire(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> None:
    """All levels of one kind as one shot, which nothing intercepts."""
    house, laser = fight.field.house, task.weapon
    ship.fired[laser] = fight.turn
    log(fight, Shot(ship.name, word_of(Laser(laser)), target.name, system_word(task.system)))
    _, total, levels = attempt(fight, ship, member, Skill.LASER, 0, task.aiming)
    if not is_evaded(fight, target, total) and total >= TARGET_NUMBER:
        weapon = Weapon.XRAY if laser == Laser.XRAY else Weapon.MASER
        rate = house.maser_organic_damage if target.build.voidhawk else house.maser_damage
        rate = house.xray_damage if laser == Laser.XRAY else rate
        hit(fight, ship, target, weapon, task.amount * rate, levels, task.system)
