"""A ship's condition in a few words, for the log at the end of each turn."""

from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.telling.events import course_of, hex_at, motion_of
from shipctl.rulesets.abyss.telling.log import degrees_of


def describe(fight: Battle, ship: Ship) -> str:
    return (
        f"hull {ship.hit_points:,} of {ship.full_hit_points:,} at "
        f"{hex_at(ship.q, ship.r, ship.height)}, {course_of(*degrees_of(ship))}, "
        f"{motion_of(*ship.motion)}"
    )
