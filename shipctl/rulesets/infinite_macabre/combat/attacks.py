"""An attack, from the gunner's pool to the marks on the hull."""

from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.outcomes import credit_damage, meet_fate
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull
from shipctl.rulesets.infinite_macabre.combat.orders import Task
from shipctl.rulesets.infinite_macabre.combat.rolls import dice_for, last_pool, roll_pool
from shipctl.rulesets.infinite_macabre.design.crew import Feat
from shipctl.rulesets.infinite_macabre.design.keys import Grade
from shipctl.rulesets.infinite_macabre.telling.events import Attack, Damage, Evasion, log_hull


@rule
def defense_now(ship: Ship) -> int:
    return max(0, ship.defense - ship.attacks)


@rule
def fire(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> None:
    weapon = ship.build.fittings[task.module]
    weapon.fired = fight.turn
    defense = defense_now(target)
    dice = dice_for(ship, member, Feat.ATTACK) - defense
    successes = roll_pool(fight, dice)
    log(
        fight,
        Attack(
            ship.name,
            target.name,
            last_pool(fight, ship, member, Feat.ATTACK, dice, successes, defense=-defense),
            target.defense,
            target.attacks,
        ),
    )
    target.attacks += 1
    if successes > 0 and target.evader != NOBODY and target.fate == Fate.ACTIVE:
        successes = _evade(fight, target, successes)
    if successes > 0:
        _hit(fight, ship, target, task, successes, weapon.module.piercing)


@rule
def _evade(fight: Battle, ship: Ship, incoming: int) -> int:
    """What is left of an attack's successes."""
    dice = dice_for(ship, ship.evader, Feat.EVASION) + ship.silhouette
    successes = roll_pool(fight, dice)
    left = max(0, incoming - successes)
    log(
        fight,
        Evasion(
            ship.name,
            ship.build.crew[ship.evader].name,
            last_pool(
                fight, ship, ship.evader, Feat.EVASION, dice, successes, silhouette=ship.silhouette
            ),
            left,
        ),
    )
    return left


@rule
def _hit(
    fight: Battle, attacker: Ship, ship: Ship, task: Task, successes: int, piercing: int
) -> None:
    points = successes + task.damage
    shields = max(0, ship.shields - piercing)
    armor = max(0, ship.armor - max(0, piercing - ship.shields))
    through = max(0, points - armor)
    critical = through if task.grade == Grade.CRITICAL else 0
    structural = 0
    if task.grade == Grade.STRUCTURAL:
        # Armor takes the worst points first, so those that shields softened are the last to go.
        structural, through = max(0, through - shields), max(1, through)
    superficial = through - critical - structural
    log(
        fight,
        Damage(
            ship.name,
            successes,
            task.damage,
            task.grade,
            ship.shields + ship.armor - shields - armor,
            shields,
            armor,
            critical,
            structural,
            superficial,
        ),
    )
    if through > 0:
        credit_damage(attacker, ship, mark_hull(ship, critical, structural, superficial))
        log_hull(fight, ship)
        if ship.hit_points == 0 and ship.superficial == 0:
            ship.stricken = fight.turn
            meet_fate(fight, ship, Fate.DISABLED if ship.structural else Fate.DESTROYED)
