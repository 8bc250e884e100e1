"""What reaches beyond its target: EMPs, nukes and exploding engines."""

from shipctl.combat.events import log, rolled
from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, blast, hit
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, d10
from shipctl.rulesets.nights_dawn.combat.status import apart, is_offline
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.stats import BLAST_KM_A_LEVEL
from shipctl.rulesets.nights_dawn.telling.events import Caught, Pulse, Stalled


@rule
def is_near(fight: Battle, centre: Ship, other: Ship, reach: int) -> bool:
    """With combat joined, no blast reaches another ship."""
    present = fight.field.ranged and other is not centre and other.fate <= Fate.DISABLED
    return present and apart(fight, centre, other) <= reach


@rare_rule
def resolve_explosions(fight: Battle) -> None:
    """Each may set off others. Going by the order of play keeps the order of listing out of it."""
    while fight.blasts:
        fight.blasts = False
        for ship in fight.order:
            if ship.exploding:
                ship.exploding = False
                for other in fight.order:
                    if is_near(fight, ship, other, BLAST_KM_A_LEVEL * KM * ship.build.engines):
                        log(fight, Caught(other.name, ship.name, apart(fight, ship, other) / KM))
                        blast(fight, other, other, ship.build.blast)


@rule
def nuke_force(fight: Battle, distance: int) -> int:
    house = fight.field.house
    return max(0, house.nuke_damage - house.nuke_falloff * max(0, (distance - 1) // KM))


@rare_rule
def detonate(fight: Battle, salvo: Salvo, hits: int, levels: int) -> None:
    """Nukes. Ships nearby are as far from them as from their target, or as the standoff."""
    launcher, target, task, house = salvo.launcher, salvo.target, salvo.task, fight.field.house
    force = nuke_force(fight, task.standoff)
    if force == 0:
        return
    reach = ((house.nuke_damage - 1) // house.nuke_falloff + 1) * KM
    for _ in range(hits):
        if target.fate <= Fate.DISABLED:
            hit(fight, launcher, target, Weapon.PLAIN, force, levels, task.system)
        for other in fight.order:
            if is_near(fight, target, other, reach):
                distance = max(apart(fight, target, other), task.standoff)
                log(fight, Caught(other.name, "", distance / KM))
                blast(fight, launcher, other, nuke_force(fight, distance))
    pulse(fight, target, levels, reach)


@rare_rule
def pulse(fight: Battle, target: Ship, levels: int, reach: int) -> None:
    """An EMP, which lasts a turn for each success level of its attack."""
    if levels == 0:
        return
    if target.fate <= Fate.DISABLED:
        resist_pulse(fight, target, levels)
    for other in fight.order:
        if is_near(fight, target, other, reach):
            resist_pulse(fight, other, levels)
    for number in range(fight.flying):
        salvo = fight.sky.salvos[number]
        if salvo.wasps > 0 and salvo_apart(fight, salvo, target) <= reach:
            salvo.stalled_until = max(salvo.stalled_until, fight.turn + levels - 1)
            log(fight, Stalled(salvo.launcher.name, salvo.target.name, salvo.stalled_until))


@rule
def salvo_apart(fight: Battle, salvo: Salvo, ship: Ship) -> int:
    """A salvo that has nothing to do with the ship passes it as far off as an ally would be."""
    friendly = salvo.launcher.team is ship.team
    along = abs(salvo.distance - ship.distance if friendly else salvo.distance + ship.distance)
    involved = salvo.target is ship or salvo.launcher is ship
    return along if involved else max(along, fight.field.spacing)


@rare_rule
def resist_pulse(fight: Battle, ship: Ship, levels: int) -> None:
    build, die = ship.build, d10(fight.cup)
    total = die + 2 * build.toughness - build.voidhawk - levels
    if total < TARGET_NUMBER:
        ship.emp_levels = max(levels, ship.emp_levels) if is_offline(fight, ship) else levels
        ship.offline_until = max(ship.offline_until, fight.turn + levels - 1)
        ship.autopilot = 0
    log(
        fight,
        Pulse(
            ship.name,
            rolled(
                10,
                die,
                total,
                doubled_toughness=2 * build.toughness,
                voidhawk=-build.voidhawk,
                SL=-levels,
            ),
            ship.offline_until,
        ),
    )
