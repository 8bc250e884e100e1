"""What reaches beyond its target: EMPs, nukes and exploding engines."""

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import is_present
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, blast, frailty, hit
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import may_have_an_enemy_within
from shipctl.rulesets.nights_dawn.combat.movement import apart
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.stats import BLAST_KM_A_LEVEL
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Caught, Stalled
from shipctl.rulesets.nights_dawn.telling.log import log_pulse


@rule
def is_near(fight: Battle, centre: Ship, other: Ship, reach: int) -> bool:
    return other is not centre and is_present(other) and apart(fight, centre, other) <= reach


@rule
def may_reach_others(fight: Battle, centre: Ship, reach: int) -> bool:
    """With combat joined, no blast reaches another ship."""
    if not fight.ranged:
        return False
    return fight.spacing <= reach or may_have_an_enemy_within(fight, centre, reach)


@rule
def engine_blast_reach(ship: Ship) -> int:
    return BLAST_KM_A_LEVEL * KM * ship.build.levels[System.ENGINES]


@rare_rule
def resolve_explosions(fight: Battle) -> None:
    """Each is a hit on every ship in reach (R16), and so may set off others."""
    while fight.anyone_exploding:
        fight.anyone_exploding = False
        # In the order of play, which keeps the order of listing out of it.
        for ship in fight.by_initiative:
            if ship.exploding:
                ship.exploding = False
                reach = engine_blast_reach(ship)
                for other in fight.by_initiative:
                    if is_near(fight, ship, other, reach):
                        log(fight, Caught(other.name, ship.name, apart(fight, ship, other) / KM))
                        blast(fight, other, other, ship.build.blast)


@rule
def nuke_force(fight: Battle, distance: int) -> int:
    """It loses `nuke_falloff` for each started km past the first (R18)."""
    further_km = max(0, (distance - 1) // KM)
    return max(0, fight.house.nuke_damage - fight.house.nuke_falloff * further_km)


@rule
def nuke_reach(fight: Battle) -> int:
    """The farthest that one does any damage."""
    return ((fight.house.nuke_damage - 1) // fight.house.nuke_falloff + 1) * KM


@rare_rule
def detonate(fight: Battle, salvo: Salvo, hits: int, levels: int) -> None:
    """Ships nearby are as far from the nukes as from their target, or as the standoff (R18)."""
    launcher, target, task = salvo.launcher, salvo.target, salvo.task
    force, reach = nuke_force(fight, task.standoff), nuke_reach(fight)
    if force == 0:
        return
    for _ in range(hits):
        if is_present(target):
            hit(fight, launcher, target, Weapon.PLAIN, force, levels, salvo.system)
        if may_reach_others(fight, target, reach):
            _blast_neighbours(fight, salvo, reach)
    pulse(fight, target, levels, reach)


@rule
def _blast_neighbours(fight: Battle, salvo: Salvo, reach: int) -> None:
    for other in fight.by_initiative:
        if is_near(fight, salvo.target, other, reach):
            distance = max(apart(fight, salvo.target, other), salvo.task.standoff)
            log(fight, Caught(other.name, "", distance / KM))
            blast(fight, salvo.launcher, other, nuke_force(fight, distance))


@rare_rule
def pulse(fight: Battle, target: Ship, levels: int, reach: int) -> None:
    """An EMP lasts a turn for each success level. Ships resist it, and salvos cannot (R25)."""
    if levels == 0:
        return
    if is_present(target):
        resist_pulse(fight, target, levels)
    if may_reach_others(fight, target, reach):
        for other in fight.by_initiative:
            if is_near(fight, target, other, reach):
                resist_pulse(fight, other, levels)
    for number in range(fight.in_flight):
        salvo = fight.salvos[number]
        if salvo.wasps > 0 and salvo_apart(fight, salvo, target) <= reach:
            salvo.stalled_until = max(salvo.stalled_until, fight.turn + levels - 1)
            log(fight, Stalled(salvo.launcher.name, salvo.target.name, salvo.stalled_until))


@rule
def salvo_apart(fight: Battle, salvo: Salvo, ship: Ship) -> int:
    """A salvo that has nothing to do with the ship passes it as far off as an ally would be."""
    friendly = salvo.launcher.side is ship.side
    along = abs(salvo.distance - ship.distance if friendly else salvo.distance + ship.distance)
    involved = salvo.target is ship or salvo.launcher is ship
    return along if involved else max(along, fight.spacing)


@rule
def against_pulses(ship: Ship) -> int:
    """What it adds to the die, before the EMP's success levels come off."""
    return 2 * ship.build.toughness - frailty(ship.build.voidhawk)


@rare_rule
def resist_pulse(fight: Battle, ship: Ship, levels: int) -> None:
    die = roll(fight.cup, 10, ship, "emp")
    total = die + against_pulses(ship) - levels
    if total < TARGET_NUMBER:
        ship.emp_levels = max(levels, ship.emp_levels) if is_offline(fight, ship) else levels
        ship.offline_until = max(ship.offline_until, fight.turn + levels - 1)
        # An EMP ends a programmed course (R23).
        ship.autopilot = 0
    log_pulse(fight, ship, die, total, levels)
