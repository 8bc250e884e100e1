"""The hull track: three grades of damage, with the worst kept to the left."""

from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Ship, Weapon
from shipctl.rulesets.infinite_macabre.design.keys import Grade

PENALTY_BOXES = 3
# The Superficial points that armor cannot stop, of a hit of a worse grade.
LEAST_DAMAGE = 1


@rule
def box_penalty(to_the_right: int) -> int:
    """−1, −2 and −3 for the last three boxes, by how many come after each."""
    return min(0, to_the_right - PENALTY_BOXES)


@rule
def review_hull(ship: Ship) -> None:
    """Work out what follows from the marks."""
    marked = ship.superficial + ship.structural + ship.critical
    ship.hit_points = ship.full_hit_points - marked
    ship.penalty = box_penalty(ship.hit_points) if marked else 0
    ship.crippled = ship.hit_points == 0 and ship.superficial > 0


@rule
def mark_hull(ship: Ship, critical: int, structural: int, superficial: int) -> int:
    """Land points, worst first, and return how many of them marked a box (R15)."""
    empty = ship.hit_points
    new_critical = min(critical, empty)
    new_structural = min(structural, empty - new_critical)
    new_superficial = min(superficial, empty - new_critical - new_structural)
    ship.critical += new_critical
    ship.structural += new_structural
    ship.superficial += new_superficial
    landed = new_critical + new_structural + new_superficial
    lesser = structural + superficial - new_structural - new_superficial
    if critical > new_critical or lesser > 0:
        landed += _overflow(ship, critical - new_critical, lesser)
    review_hull(ship)
    return landed


@rule
def _overflow(ship: Ship, critical: int, lesser: int) -> int:
    """On a full track a point worsens the lightest box: to Critical, or else by one grade."""
    shattered = min(critical, ship.superficial)
    deepened = min(lesser, ship.superficial - shattered)
    broken = min(critical - shattered + lesser - deepened, ship.structural + deepened)
    ship.superficial -= shattered + deepened
    ship.structural += deepened - broken
    ship.critical += shattered + broken
    # Patches are the leftmost Superficial boxes, and so the first to go.
    ship.patched = max(0, ship.patched - shattered - deepened)
    return shattered + deepened + broken


@rule
def mendable_boxes(ship: Ship) -> int:
    return ship.superficial - ship.patched + ship.structural


@rule
def mend(ship: Ship, successes: int) -> None:
    """Each success clears a Superficial box, or else patches a Structural one (R17)."""
    cleared = min(successes, ship.superficial - ship.patched)
    patched = min(successes - cleared, ship.structural)
    ship.superficial += patched - cleared
    ship.structural -= patched
    ship.patched += patched
    review_hull(ship)


def marks(ship: Ship) -> list[str]:
    """The track from left to right, with "" for an empty box."""
    counts = {"*": ship.critical, "X": ship.structural, "/": ship.superficial, "": ship.hit_points}
    return [mark for mark, count in counts.items() for _ in range(count)]


@rule
def after_piercing(ship: Ship, weapon: Weapon) -> tuple[int, int]:
    """Its shields and its armor. Piercing cancels them in that order (R12)."""
    shields = max(0, ship.shields - weapon.piercing)
    return shields, max(0, ship.armor - max(0, weapon.piercing - ship.shields))


@rule
def points_by_grade(ship: Ship, weapon: Weapon, successes: int) -> tuple[int, int, int]:
    """Critical, Structural and Superficial. Shields soften points, and armor stops them (R12)."""
    shields, armor = after_piercing(ship, weapon)
    through = max(0, successes + weapon.damage - armor)
    critical, structural = 0, 0
    if weapon.grade == Grade.CRITICAL:
        critical = through
    elif weapon.grade == Grade.STRUCTURAL:
        # Armor takes the worst points first, so those that shields softened are the last to go.
        structural = max(0, through - shields)
    if weapon.grade != Grade.SUPERFICIAL:
        through = max(LEAST_DAMAGE, through)
    return critical, structural, through - critical - structural


@rule
def would_break_up(ship: Ship, critical: int, structural: int, superficial: int) -> bool:
    """Whether a hit, which has Critical points or lesser ones, would leave every box Critical."""
    empty = ship.hit_points
    if critical > 0:
        return critical >= empty + ship.superficial + ship.structural
    # Once the track is full, a Structural box takes one more point and a Superficial box two.
    marked_structural = ship.structural + min(structural, empty)
    marked_superficial = ship.superficial + max(0, empty - structural)
    return structural + superficial >= empty + marked_structural + 2 * marked_superficial
