"""Taking out of new tactics each line and condition that does nothing."""

from collections import Counter
from collections.abc import Callable, Sequence

from shipctl.model.tactics import GIVING_UP
from shipctl.search.contest import Contest
from shipctl.search.dimensions import Point
from shipctl.search.tactics import Line, Lines
from shipctl.trials.line_results import review_tactics


def prune_tactics(contest: Contest, point: Point, will_do: Callable[[Point], bool]) -> Point:
    """A line of its author's may be meant for other fights, so an idle one goes only if the changes
    have made it impossible, or have put a new line of the same order above it. A line that gives up
    the ship stays if it is used, though it wins nothing.
    """
    space, dimension = contest.space, contest.space.tactics
    if dimension is None or not (dimension.in_place or space.tactics_in(point)):
        return point

    def with_lines(lines: Sequence[Line]) -> Point:
        return space.with_tactics(point, dimension.number(lines)) if lines else point

    def lines_now() -> Lines:
        return dimension.values[space.tactics_in(point)]

    authors = () if dimension.stock else dimension.values[0]
    before = _uses(contest, space.written) if authors else Counter[str]()

    def without_idle_lines() -> Point:
        now, kept = _uses(contest, point), list[Line]()
        for line in lines_now():
            made_impossible = line.text in before and line.text not in now
            replaced = any(new.order == line.order and new not in authors for new in kept)
            if now[line.text] or (line in authors and not made_impossible and not replaced):
                kept.append(line)
        return with_lines(kept)

    if not space.tactics_in(point):
        return without_idle_lines()
    point = without_idle_lines()
    # From the last, so that the earlier lines keep their positions.
    for at in reversed(range(len(lines_now()))):
        lines = lines_now()
        above, line, below = lines[:at], lines[at], lines[at + 1 :]
        if (line in authors and line not in above) or line.order in GIVING_UP:
            continue
        plainer = [with_lines([*above, *below])]
        if line not in dimension.values[0]:
            plainer.append(with_lines([*above, line.unconditional, *below]))
        point = next((each for each in plainer if each != point and will_do(each)), point)
    return without_idle_lines()


def _uses(contest: Contest, point: Point) -> Counter[str]:
    """By text, how often the ship took each line of its own tactics that it could ever take."""
    space, uses = contest.space, Counter[str]()
    if space.tactics is None or contest.score(point, 1) is None:
        return uses
    for matchup, (engagement, totals) in zip(space.matchups, contest.fights(point), strict=True):
        reviews = review_tactics(engagement, totals, space.tactics.ruleset.game)
        for number in matchup.lines[0]:
            _, ship_line = matchup.engagement.scenario.lines[number]
            for result in reviews[number].lines if ship_line.placement.tactics is None else ():
                if result.possible:
                    uses[result.text] += result.used
    return uses
