"""The hull track's arithmetic, against marking one box at a time."""

from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull, marks, mend

# Worst first. "p" is a Superficial box that Damage Control has made of a Structural one.
ORDER = "*Xp/ "
POINTS = st.integers(0, 4)


def by_hand(track, point):
    """One point of damage, or for "mend" one success."""
    if point == "mend":
        changes = {"/": " ", "X": "p"}
    else:
        worse = "*" if point == "*" else "X"
        changes = {" ": point, "p": worse, "/": worse, "X": "*"}
    old = next((box for box in changes if box in track), None)
    return "".join(sorted(track.replace(old, changes[old], 1), key=ORDER.index)) if old else track


@settings(max_examples=300)
@given(st.integers(2, 12), st.lists(st.tuples(POINTS, POINTS, POINTS) | POINTS, max_size=8))
def test_many_points_at_once_fall_as_they_would_one_by_one(boxes, blows):
    ship = SimpleNamespace(superficial=0, structural=0, critical=0, patched=0)
    ship.hit_points = ship.full_hit_points = boxes
    track = " " * boxes
    for blow in blows:
        repairing = isinstance(blow, int)
        points = ["mend"] * blow if repairing else "*" * blow[0] + "X" * blow[1] + "/" * blow[2]
        changed = 0
        for point in points:
            before, track = track, by_hand(track, point)
            changed += track != before
        if repairing:
            mend(ship, blow)
        else:
            assert mark_hull(ship, *blow) == changed
        assert marks(ship) == [box.strip() for box in track.replace("p", "/")]
        assert ship.patched == track.count("p")
        assert ship.crippled == (track[-1] in "p/")
        penalties = [-n for n, box in zip((3, 2, 1), track[::-1], strict=False) if box != " "]
        assert ship.penalty == min(penalties, default=0)
