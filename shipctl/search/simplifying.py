"""Taking back the changes that do not help."""

from collections.abc import Callable, Iterator

from shipctl.search.contest import Contest
from shipctl.search.dimensions import Point, with_value
from shipctl.search.space import Space


def simplify(
    contest: Contest, point: Point, will_do: Callable[[Point], bool], until: float
) -> Point:
    """The design, with each simpler one that `will_do` taken in turn, as far as the work allows."""
    space, refused = contest.space, set[Point]()
    progressing = True
    while progressing:
        progressing = False
        # Whole changes first, which takes few fights and removes the most.
        for whole in (True, False):
            for position in range(len(point)):
                for simpler in _simpler(space, point, position, whole):
                    if contest.work.share > until:
                        return point
                    if simpler not in refused and will_do(simpler):
                        point, progressing = simpler, True
                        break
                    refused.add(simpler)
    return point


def _simpler(space: Space, point: Point, position: int, whole: bool) -> Iterator[Point]:
    values = list(space.dimensions[position].simpler(point[position]))
    for value in values[:1] if whole else values[1:]:
        simpler = space.normal(with_value(point, position, value))
        if space.is_legal(simpler):
            yield simpler
        if whole:
            yield from filter(space.is_legal, _kept_instead(space, point, position))
        if whole and not space.is_legal(simpler):
            # One change may be needed only by another, or may only pay for it.
            for other in space.changed_positions(simpler):
                for simplest in list(space.dimensions[other].simpler(simpler[other]))[:1]:
                    both = space.normal(with_value(simpler, other, simplest))
                    if other != position and space.is_legal(both):
                        yield both


def _kept_instead(space: Space, point: Point, position: int) -> Iterator[Point]:
    """A part that was dropped for a new one of its kind comes back, with the new one's keys."""

    def keys_of_part(part: int) -> dict[str, int]:
        return {space.dimensions[n].words[0]: n for n, own in space.parts.items() if own == part}

    old_keys = keys_of_part(position)
    if not old_keys or point[position] or not space.written[position]:
        return
    for new in sorted({*space.parts.values()}):
        alike = space.dimensions[new].words == space.dimensions[position].words
        if alike and point[new] and not space.written[new]:
            values = list(point)
            values[position], values[new] = 1, 0
            for word, at in keys_of_part(new).items():
                if word in old_keys:
                    wanted, own = (
                        space.dimensions[at].option(point[at]),
                        space.keyed[old_keys[word]],
                    )
                    same = (n for n in range(own.count) if own.option(n).plain == wanted.plain)
                    values[old_keys[word]] = next(same, own.written)
            yield space.normal(values)
