"""`fire`: an attack, from the gunner's pool to the marks on the hull."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.outcomes import credit_damage, meet_fate
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, apart, defense_now
from shipctl.rulesets.infinite_macabre.combat.hull import LEAST_DAMAGE, mark_hull
from shipctl.rulesets.infinite_macabre.combat.modules import is_off
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    MODULE,
    MODULE_OFF,
    MacabreLine,
    MacabreOrder,
    Task,
    find_module,
)
from shipctl.rulesets.infinite_macabre.combat.pools import attack_pool, evasion_pool
from shipctl.rulesets.infinite_macabre.combat.rolls import log_roller, roll_pool
from shipctl.rulesets.infinite_macabre.design.bands import far_edge
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK, EVASION, roster_of
from shipctl.rulesets.infinite_macabre.design.keys import Grade
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.log import (
    log_attack,
    log_damage,
    log_evasion,
    log_hull,
)

OUT_OF_RANGE = Obstacle("it is out of the weapon's range")


def plan_fire(vessel: MacabreVessel, instruction: Instruction) -> Iterator[Plan]:
    equipment, named = vessel.design.equipment, instruction.arguments.get("module")
    roster = roster_of(vessel.design)
    for number in [find_module(vessel, named)] if named else range(len(equipment)):
        module = equipment[number]
        if module.damage:
            task = Task(module.power, module.mana, 0, number, roster.dice(ATTACK), *module.damage)
            yield Plan(task, roster.best_first(ATTACK), "" if named else module.name)
        elif named:
            message = f'"{module.name}" has no `damage`, and so is no weapon'
            raise codes.BAD_VALUE.mistake(named.place, message, "`activate` it instead")


@rule
def cannot_fire(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    """Each weapon fires once a turn (R10)."""
    weapon = ship.fittings[line.task.module]
    if is_off(ship, weapon):
        return MODULE_OFF
    return ALREADY_DONE if weapon.last_fired == fight.turn else POSSIBLE


@rule
def out_of_range(fight: Battle, ship: Ship, line: MacabreLine, other: Ship) -> Obstacle:
    reach = far_edge(ship.fittings[line.task.module].module.range)
    return OUT_OF_RANGE if apart(ship, other) > reach else POSSIBLE


@rule
def fire(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """The pool is Dexterity + Firearms − Defense (R11)."""
    weapon = ship.fittings[line.task.module]
    weapon.last_fired = fight.turn
    defense = defense_now(target)
    dice = attack_pool(ship, line.task.dice[member]) - defense
    log_roller(fight, ship, member, ATTACK, target)
    successes = roll_pool(fight, dice)
    log_attack(fight, ship, target, dice, successes, defense)
    target.attacks += 1
    if successes > 0 and target.evader != NOBODY and target.fate == Fate.ACTIVE:
        successes = evade_attack(fight, target, successes)
    if successes > 0:
        hit(fight, ship, target, line.task, successes, weapon.module.piercing)


@rule
def evade_attack(fight: Battle, ship: Ship, incoming: int) -> int:
    """What is left of an attack's successes, when each of the pilot's has cancelled one (R13)."""
    dice = evasion_pool(ship, ship.evasion_dice)
    log_roller(fight, ship, ship.evader, EVASION, None)
    successes = roll_pool(fight, dice)
    left = max(0, incoming - successes)
    log_evasion(fight, ship, dice, successes, left)
    return left


@rule
def hit(
    fight: Battle, attacker: Ship, ship: Ship, task: Task, successes: int, piercing: int
) -> None:
    """Piercing cancels shields, then armor. Shields soften points, and armor stops them (R12)."""
    shields = max(0, ship.shields - piercing)
    armor = max(0, ship.armor - max(0, piercing - ship.shields))
    through = max(0, successes + task.damage - armor)
    critical, structural = 0, 0
    if task.grade == Grade.CRITICAL:
        critical = through
    elif task.grade == Grade.STRUCTURAL:
        # Armor takes the worst points first, so those that shields softened are the last to go.
        structural = max(0, through - shields)
        through = max(LEAST_DAMAGE, through)
    superficial = through - critical - structural
    log_damage(fight, ship, task, successes, shields, armor, (critical, structural, superficial))
    if through == 0:
        return
    credit_damage(attacker, ship, mark_hull(ship, critical, structural, superficial))
    log_hull(fight, ship)
    # The last box decides: Structural is Disabled, and Critical is Breaking Up (R16).
    if ship.hit_points == 0 and ship.superficial == 0:
        ship.stricken = fight.turn
        meet_fate(fight, ship, Fate.DISABLED if ship.structural > 0 else Fate.DESTROYED)


FIRE = MacabreOrder(
    "fire",
    "Fires each weapon in range, or the one named",
    arguments=(MODULE,),
    aim=Aim.ENEMY,
    plan=plan_fire,
    blocked_by=cannot_fire,
    out_of_reach=out_of_range,
    perform=fire,
    readies_others=False,
)
