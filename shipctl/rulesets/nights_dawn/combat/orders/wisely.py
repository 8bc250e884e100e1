"""`wisely`: a flying order goes before an attack only if that would be a feeble shot."""

from shipctl.combat.fight import Fate
from shipctl.model.tactics import Argument, Obstacle
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import laser_damage
from shipctl.rulesets.nights_dawn.combat.shots import worth_of_a_hit
from shipctl.rulesets.nights_dawn.combat.threats import has_wasps_to_attack
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel

WISELY = Argument("wisely", None, labelled=True)
UNWISE = Obstacle("an attack was worth more")
# The share of its target that a laser's hit is worth, below which it can wait.
_FEEBLE_SHOT = 0.06


def has_shot_to_put_off(vessel: NightsDawnVessel) -> bool:
    return bool(vessel.stat("maser") or vessel.stat("xray")) and len(roster_of(vessel).names) > 1


@rule
def only_delays_a_feeble_shot(fight: Battle, ship: Ship) -> bool:
    """Whether its wasps are away, and its lasers barely scratch."""
    if ship.last_launched != fight.turn and has_wasps_to_attack(ship):
        return False
    scratches = False
    for enemy in ship.enemies:
        for laser in range(len(ship.last_fired) if enemy.fate == Fate.ACTIVE else 0):
            damage = laser_damage(fight, ship, laser, 1, enemy)
            if worth_of_a_hit(enemy, damage) > _FEEBLE_SHOT:
                return False
            scratches = scratches or damage > 0
    return scratches
