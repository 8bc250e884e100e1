"""What `tune` may change."""

from collections.abc import Iterator, Sequence

from shipctl import limits
from shipctl.experiments.changes import ReplaceVessel, SetPlacementKey
from shipctl.experiments.edits import EditableEngagement
from shipctl.loading.assessment import AnyVessel
from shipctl.model.engagement import Measure
from shipctl.search.design_dimensions import DesignDimensions
from shipctl.search.dimensions import KeyDimension, Option, Point, with_value
from shipctl.search.matchups import lines_of
from shipctl.search.space import Matchup, Space, same_design, subject
from shipctl.search.varied_dimensions import varied_dimensions
from shipctl.search.work import Work


def tune_space(engagement: EditableEngagement, side: int, vary: Sequence[str], work: Work) -> Space:
    """Without `vary`, the counts and ratings of the ships on `side`."""
    ships: list[AnyVessel] = []
    if vary:
        dimensions = varied_dimensions(vary, [engagement], ships, may_stay=True)
    else:
        dimensions = list(_counts_and_ratings(engagement, side, ships, work))
    lines = tuple(lines_of(engagement, ship) for ship in ships)
    matchup = Matchup(engagement, _reported_side(engagement, side), lines)
    subjects = [subject(ship, must_be_legal=False) for ship in ships]
    return Space(dimensions, subjects, [matchup], work)


def points_by_side(space: Space, point: Point) -> list[int]:
    (matchup,) = space.matchups
    refits = [
        ReplaceVessel(line, space.refitted(point, ship))
        for ship, lines in enumerate(matchup.lines)
        for line in lines
    ]
    changed = matchup.engagement.changed([*refits, *space.engagement_changes(point)])
    return [changed.points(side) for side in range(len(changed.scenario.written_sides))]


def changed_sides(space: Space) -> tuple[int, ...]:
    """Those with a ship that may be refitted, or whose points a count or a house number moves."""
    (matchup,) = space.matchups
    placed = [side for side, _ in matchup.engagement.scenario.lines]
    sides = {placed[line] for lines in matchup.lines for line in lines}
    written = points_by_side(space, space.written)
    for position, dimension in space.keyed.items():
        for end in (0, dimension.count - 1) if dimension.ship is None else ():
            moved = points_by_side(space, with_value(space.written, position, end))
            sides |= {side for side, points in enumerate(moved) if points != written[side]}
    return tuple(sorted(sides))


def _reported_side(engagement: EditableEngagement, changed: int) -> int:
    """The first whose wins are asked about, or else the first that is not being changed."""
    assert engagement.earlier
    formulas = (each.formula for each in engagement.earlier.engagement.expectations)
    questions = (question for formula in formulas for _, question, _ in formula.inputs)
    others = [side for side in range(len(engagement.scenario.written_sides)) if side != changed]
    asked = [side for q in questions if q.measure == Measure.WIN for side in q.about]
    return next(iter(asked or others), changed)


def _counts_and_ratings(
    engagement: EditableEngagement, side: int, ships: list[AnyVessel], work: Work
) -> Iterator[KeyDimension]:
    """Adds to `ships` each design that is on this side alone."""
    lines = engagement.scenario.lines
    sides = [own_side for own_side, _ in lines]
    called = [(line.alias or line.ship).folded for _, line in lines]
    for number, (own_side, line) in enumerate(lines):
        if own_side != side:
            continue
        vessel, count = engagement.vessels[number].vessel, line.placement.count
        counts = range(1, min(4 * count + 4, limits.SHIPS) + 1)
        options = [
            Option(n, changes=() if n == count else (SetPlacementKey(number, "count", n),))
            for n in counts
        ]
        name = (line.alias or line.ship).name
        if called.count(called[number]) > 1:
            name = f"{engagement.scenario.written_sides[side].side.name}.{name}"
        # `--vary` has one name for all the lines of a side that place ships under one name.
        if not any(sides[n] == side and called[n] == called[number] for n in range(number)):
            yield KeyDimension(
                name=f"{name}.count",
                written=count - 1,
                count=len(options),
                options=options.__getitem__,
                amounts=counts,
            )
        one_sided = all(sides[each] == side for each in lines_of(engagement, vessel))
        if one_sided and not any(same_design(vessel, ship) for ship in ships):
            ships.append(vessel)
            yield from DesignDimensions(vessel, len(ships) - 1, work).ratings()
