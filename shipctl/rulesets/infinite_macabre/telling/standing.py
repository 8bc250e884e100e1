"""A ship's condition in a few words, for the log."""

from shipctl.model.statblock import MOST_BOXES
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import marks
from shipctl.rulesets.infinite_macabre.telling.events import graded


def hull_track(ship: Ship) -> str:
    if ship.full_hit_points <= MOST_BOXES:
        return f"[{''.join(mark or '·' for mark in marks(ship))}]"
    marked = graded(ship.critical, ship.structural, ship.superficial) or "no damage"
    return f"{marked} in {ship.full_hit_points:,} boxes"


def hull_condition(ship: Ship) -> str:
    """As the last box has it."""
    if ship.hit_points:
        return ""
    return "Crippled" if ship.crippled else "Disabled" if ship.structural else "Breaking Up"


def describe(fight: Battle, ship: Ship) -> str:
    parts = [
        f"hull {hull_track(ship)}",
        hull_condition(ship),
        f"Power {ship.power:,}",
        f"Mana {ship.mana:,}" if ship.mana else "",
        f"Defense {ship.defense:,}",
        "hidden" if ship.hidden else "",
    ]
    return ", ".join(filter(None, parts))
