"""What can be expected of the dice, for those who have to choose."""

from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.damage import LEVELS_LOST, against_damage, crew_life
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, success_levels
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# In place of a number of hits, where no number would do anything.
NO_HARM = 1e18


@rule
def chance_of_success(bonus: int) -> float:
    return min(10, max(0, 11 + bonus - TARGET_NUMBER)) * 0.1


@rule
def usual_levels(bonus: int) -> int:
    """The success levels of a middling roll."""
    return success_levels(bonus + 6)


@rule
def _sum_up_to(number: int) -> int:
    return number * (number + 1) // 2 if number > 0 else 0


@rule
def hits_on_ten_faces(lead: int, wasps: int) -> int:
    """Summed over the faces of the defense's die, if the attack leads by this much before it."""
    lead = min(lead, wasps + 10)
    unlimited = _sum_up_to(lead - 1) - _sum_up_to(lead - 11)
    return unlimited - _sum_up_to(lead - wasps - 1) + _sum_up_to(lead - wasps - 11)


@rule
def _mean_margin(lead: int) -> float:
    """Of one d10 with a lead over another, where a loss counts as 0."""
    faces = max(0, 10 - abs(lead))
    return max(0, lead) + (faces - 1) * faces * (faces + 1) * (1 / 600)


@rule
def mean_hits(lead: int, wasps: int) -> float:
    """If the attack leads the defense by this much before either die is rolled."""
    return _mean_margin(lead) - _mean_margin(lead - wasps)


@rule
def hits_a_wasp(lead: int) -> float:
    """In salvos of a middling size."""
    return mean_hits(lead - 2, 1)


@rule
def chance_of_harm(ship: Ship) -> float:
    """That it fails a Toughness roll against damage."""
    return 1 - chance_of_success(against_damage(ship))


@rule
def failures_to_ruin(ship: Ship, system: int) -> int:
    return (ship.levels[system] + LEVELS_LOST - 1) // LEVELS_LOST


@rule
def explosions_a_roll(ship: Ship) -> float:
    """One over the Toughness rolls at its engines that it should take to set them off. A natural 1
    saves the last failure (R16)."""
    harm, failures = chance_of_harm(ship), failures_to_ruin(ship, System.ENGINES)
    if harm == 0 or ship.build.voidhawk or ship.build.levels[System.ENGINES] == 0:
        return 0.0
    return harm * harm / ((failures + 1) * harm - 0.1) if failures > 0 else harm


@rule
def damage_to_finish(fight: Battle, ship: Ship, armor: int) -> int:
    """Without armor, an Adamist's crew may be out before its hull is (R15)."""
    if armor > 0 or ship.build.voidhawk:
        return ship.hit_points
    return max(1, min(ship.hit_points, crew_life(fight, ship) - ship.crew_half_points))


@rule
def hits_to_finish(fight: Battle, rack: Rack, levels: int, ship: Ship) -> float:
    """How many of these wasps put the ship out of the fight. One EMP does all that EMPs can."""
    armor, force = ship.levels[System.ARMOR], rack.damage + levels
    if rack.battery.payload == Payload.EMP:
        return 1.0
    if rack.battery.payload == Payload.EXPLOSIVE and fight.house.explosive_strip > 0:
        return _explosives_to_finish(fight, force, ship)
    if force <= armor:
        # A nuke is still an EMP.
        return 1.0 if rack.battery.payload == Payload.NUKE else NO_HARM
    return damage_to_finish(fight, ship, armor) / ((force - armor) * ship.build.damage_multiplier)


@rule
def _explosives_to_finish(fight: Battle, force: int, ship: Ship) -> float:
    """Each does more than the last, until the armor is gone."""
    armor, strip = ship.levels[System.ARMOR], fight.house.explosive_strip
    hits, left = (armor - force) // strip if armor > force else 0, ship.hit_points
    armor -= hits * strip
    while armor > 0:
        damage = max(0, force - armor) * ship.build.damage_multiplier
        if damage >= left:
            return hits + left / damage
        hits, left, armor = hits + 1, left - damage, armor - strip
    left = min(left, damage_to_finish(fight, ship, 0))
    return hits + left / max(1, force * ship.build.damage_multiplier)
