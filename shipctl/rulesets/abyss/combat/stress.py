"""What damage and hard flying do to a ship: control, and structural stress."""

from shipctl import limits
from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.design.rolls import (
    PERCENTILE,
    control_chance,
    hull_for_sure_control,
    stress_dice,
)
from shipctl.rulesets.abyss.telling.events import Control, DrivesDetach, Stress
from shipctl.rulesets.abyss.telling.log import gees

_MOST_DICE = limits.DICE


@rule
def roll_control(fight: Battle, ship: Ship) -> None:
    """Nothing is rolled while the pilot cannot fail (R11)."""
    skill, full = ship.build.space_tactics, ship.full_hit_points
    ship.adrift = False
    if ship.hit_points < hull_for_sure_control(skill, full):
        chance = control_chance(skill, ship.hit_points, full)
        die = roll(fight.cup, PERCENTILE, ship, "control")
        ship.adrift = die > chance
        log(fight, Control(ship.name, die, skill, chance - skill, not ship.adrift))


@rare_rule
def suffer_stress(fight: Battle, ship: Ship) -> None:
    """For a ship whose load was over its structure rating this turn (R9, R10)."""
    build, sides = ship.build, fight.house.stress_die
    load = ship.load
    if build.detachable and ship.spent > build.engine_mp:
        ship.maneuver, ship.mp = 0, 0
        log(fight, DrivesDetach(ship.name, gees(load), gees(build.safe_speed)))
        # They take with them only the load that their own MP added.
        load -= ship.spent - build.engine_mp
    dice = stress_dice(load, build.safe_speed)
    if dice == 0:
        return
    # Dice past the limit on a roll count as their average.
    damage = max(0, dice - _MOST_DICE) * (sides + 1) // 2
    for left in range(min(dice, _MOST_DICE), 0, -1):
        damage += roll(fight.cup, sides, ship, "stress", left=left)
    lose_hit_points(ship, ship, damage)
    log(
        fight,
        Stress(
            ship.name,
            gees(load),
            gees(build.safe_speed),
            f"{dice}d{sides}",
            damage,
            ship.hit_points,
        ),
    )
    if ship.hit_points == 0:
        meet_fate(fight, ship, Fate.DESTROYED)
