"""`fire`: an attack, from the gunner's pool to the marks on the hull."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.combat.actions import BETTER_WEAPON, NO_TARGET, free_member
from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.outcomes import credit_damage, meet_fate
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart, is_fleet_beyond
from shipctl.rulesets.infinite_macabre.combat.fight import (
    Battle,
    Ship,
    Weapon,
    crippled_cost,
    defense_now,
)
from shipctl.rulesets.infinite_macabre.combat.hull import (
    after_piercing,
    mark_hull,
    points_by_grade,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import second_gunner
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, answer, answer_apart
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import promise_of_shot
from shipctl.rulesets.infinite_macabre.combat.modules import is_off
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    MODULE,
    MODULE_OFF,
    UNWISE,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    find_module,
    is_wise,
)
from shipctl.rulesets.infinite_macabre.combat.pools import (
    attack_pool,
    dice_lost_to_defense,
    evasion_pool,
)
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES, log_roller, roll_pool
from shipctl.rulesets.infinite_macabre.combat.setup import build_of
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK, EVASION
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.log import (
    log_attack,
    log_damage,
    log_evasion,
    log_hull,
    log_undefended,
)

OUT_OF_RANGE = Obstacle("it is out of the weapon's range")


def plan_fire(vessel: MacabreVessel, instruction: Instruction) -> Iterator[Plan]:
    equipment, named = vessel.design.equipment, instruction.arguments.get("module")
    chosen, build = find_module(vessel, named) if named else None, build_of(vessel)
    if named and chosen is not None and not equipment[chosen].damage:
        message = f'"{equipment[chosen].name}" has no `damage`, and so is no weapon'
        raise codes.BAD_VALUE.mistake(named.place, message, "`activate` it instead")
    for place, weapon in enumerate(build.weapons):
        if chosen in (None, weapon.module):
            task = Task(
                weapon.power,
                weapon.mana,
                module=weapon.module,
                dice=build.attack_dice,
                weapon=place,
                one_of_several=not named and len(vessel.design.weapons) > 1,
                wisely=is_wise(instruction),
            )
            yield Plan(task, build.gunners, "" if named else equipment[weapon.module].name)


@rule
def cannot_fire(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    """Each weapon fires once a turn (R10), and the improvised one only in place of all (R14)."""
    fitting = ship.fittings[line.task.module]
    if is_off(ship, fitting):
        return MODULE_OFF
    weapon = ship.build.weapons[line.task.weapon]
    last_fired = ship.last_fired if weapon.improvised else fitting.last_fired
    if last_fired == fight.turn or ship.last_improvised == fight.turn:
        return ALREADY_DONE
    # A line that is written for one ship or one moment looks further, to log why it fails.
    if line.scripted:
        return POSSIBLE
    if len(ship.enemies) == 1:
        return NO_TARGET if apart(ship, ship.enemies[0]) > weapon.reach else POSSIBLE
    return NO_TARGET if is_fleet_beyond(fight, ship, weapon.reach) else POSSIBLE


@rule
def out_of_range(fight: Battle, ship: Ship, line: MacabreLine, other: Ship) -> Obstacle:
    reach = ship.build.weapons[line.task.weapon].reach
    return OUT_OF_RANGE if apart(ship, other) > reach else POSSIBLE


@rule
def _may_bring_strongest_in_reach(ship: Ship, target: Ship) -> bool:
    is_beyond = apart(ship, target) > ship.build.weapons[0].reach
    return is_beyond and ship.thrust > 0 and not target.withdrew


@rule
def unwise_to_fire(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    if not line.task.wisely:
        return POSSIBLE
    ship.wise_member = free_member(fight, ship, line)
    second = second_gunner(fight, ship, line, target)
    opening = (
        NOBODY if second == NOBODY else answer_apart(fight, ship, line, target, Question.OPENING)
    )
    if opening != NOBODY:
        ship.wise_member = second
        return POSSIBLE if opening == line.task.weapon else BETTER_WEAPON
    if (
        line.task.power > 0
        and _may_bring_strongest_in_reach(ship, target)
        and answer_apart(fight, ship, line, target, Question.LESSER_SHOT) == NOBODY
    ):
        return UNWISE
    if not ship.needs_power or ship.power > line.task.power + crippled_cost(ship):
        return POSSIBLE
    return UNWISE if answer(fight, ship, line, target, Question.LAST_POWER) == NOBODY else POSSIBLE


@rule
def fire(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """The pool is Dexterity + Firearms − Defense (R11)."""
    weapon = ship.build.weapons[line.task.weapon]
    ship.fittings[weapon.module].last_fired = ship.last_fired = fight.turn
    if weapon.improvised:
        ship.last_improvised = fight.turn
    pool, defense = attack_pool(ship, line.task.dice[member]), defense_now(target)
    log_roller(fight, ship, member, ATTACK, target)
    successes = roll_pool(fight, pool - defense)
    log_attack(fight, ship, target, pool - defense, successes, defense)
    target.attacks += 1
    # No attack is worse than a chance die, so a 10 on its first die cannot be evaded (R13).
    sure = 1 if fight.first_face == SIDES else 0
    if successes > sure and target.evader != NOBODY and target.fate == Fate.ACTIVE:
        undefended, dice = successes, dice_lost_to_defense(pool, defense)
        if dice > 0:
            log_roller(fight, ship, member, ATTACK, target)
            undefended += roll_pool(fight, dice)
            log_undefended(fight, ship, target, dice, undefended - successes)
        successes = evade_attack(fight, target, undefended, sure, successes)
    if successes > 0:
        hit(fight, ship, target, weapon, successes)


@rule
def evade_attack(fight: Battle, ship: Ship, incoming: int, least: int, most: int) -> int:
    """What is left of an attack's successes, when each of the pilot's has cancelled one (R13)."""
    dice = evasion_pool(ship, ship.build.evasion_dice[ship.evader])
    log_roller(fight, ship, ship.evader, EVASION, None)
    successes = roll_pool(fight, dice)
    left = max(least, min(most, incoming - successes))
    log_evasion(fight, ship, dice, successes, left)
    return left


@rule
def hit(fight: Battle, attacker: Ship, ship: Ship, weapon: Weapon, successes: int) -> None:
    shields, armor = after_piercing(ship, weapon)
    critical, structural, superficial = points_by_grade(ship, weapon, successes)
    log_damage(fight, ship, weapon, successes, shields, armor, (critical, structural, superficial))
    if critical + structural + superficial == 0:
        return
    credit_damage(attacker, ship, mark_hull(ship, critical, structural, superficial))
    log_hull(fight, ship)
    # The last box decides: Structural is Disabled, and Critical is Breaking Up (R16).
    if ship.hit_points == 0 and ship.superficial == 0:
        ship.stricken = fight.turn
        # With it gone, a line that was passed over may pick another target.
        fight.next_line = 0
        meet_fate(fight, ship, Fate.DISABLED if ship.structural > 0 else Fate.DESTROYED)


FIRE = MacabreOrder(
    "fire",
    "Fires each weapon in range, or the one named",
    arguments=(MODULE, WISELY),
    aim=Aim.ENEMY,
    plan=plan_fire,
    blocked_by=cannot_fire,
    out_of_reach=out_of_range,
    promise=promise_of_shot,
    blocked_at=unwise_to_fire,
    perform=fire,
    readies_others=False,
)
