"""Rows of designs, each one step of one key from the one before."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from shipctl.search.dimensions import KeyDimension, Point, with_value
from shipctl.search.space import Space

# The chance that a path moves all its keys the same way, as making a ship stronger or weaker does.
_ONE_WAY = 0.7
# A key with more values than this takes longer steps, or does not go to its end.
_MOST_STEPS, _MOST_STEPS_ALONE = 50, 2000


def paths_of_one_key(space: Space) -> Iterator[Iterator[Point]]:
    """From the design as written: each number all the way up, and all the way down."""
    for position, dimension in space.keyed.items():
        for rising in (True, False) if dimension.amounts else ():
            values = _onward(dimension, dimension.written, rising)
            strided = values[:: 1 + len(values) // _MOST_STEPS_ALONE]
            yield map(partial(with_value, space.written, position), strided)


def path_from(start: Point, space: Space, random: Random) -> Iterator[Point]:
    """It takes a few keys, chosen by lot, to the ends of their values. It may be illegal."""
    count = int((len(space.keyed) + 1) ** random.random())
    one_way, sign = random.random() < _ONE_WAY, random.choice((-1, 1))
    steps: list[tuple[float, int, int]] = []
    for position in random.sample(list(space.keyed), min(count, len(space.keyed))):
        dimension, value = space.keyed[position], start[position]
        values: Sequence[int] = [random.randrange(dimension.count)]
        if dimension.amounts:
            rising = (sign if one_way else random.choice((-1, 1))) > 0
            values = _onward(dimension, value, rising)
            values = values[:: 1 + int(len(values) / _MOST_STEPS * random.random())][:_MOST_STEPS]
        # The keys' steps are interleaved, each key's in its own order.
        times = sorted(random.random() for _ in values)
        steps += ((time, position, new) for time, new in zip(times, values, strict=True))
    point = start
    for _, position, new in sorted(steps):
        point = with_value(point, position, new)
        yield point


def _onward(dimension: KeyDimension, value: int, rising: bool) -> range:
    return range(value + 1, dimension.count) if rising else range(value - 1, -1, -1)
