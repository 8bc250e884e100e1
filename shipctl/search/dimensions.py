"""The things that a search can change, each with its values numbered."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from shipctl.experiments.changes import DesignChange, EngagementChange
from shipctl.language.plain import Plain

# A number for each dimension.
Point = tuple[int, ...]

# How many of the values between a changed one and the written one are tried, to simplify it.
_MOST_STEPS_BACK = 6


class Option(NamedTuple):
    """One value of a dimension. The value as written has no changes."""

    # As JSON gives it. None is a part that is not there.
    plain: Plain
    # To the dimension's ship.
    refit: tuple[DesignChange, ...] = ()
    # To the engagement itself.
    changes: tuple[EngagementChange, ...] = ()


@dataclass(kw_only=True, eq=False)
class Dimension(ABC):
    # As `--vary` spells it.
    name: str
    # The number of the value as written, which need not be one that the search may choose.
    written: int
    # The ship that it refits, by its position in the space; None if it changes the engagement.
    ship: int | None = None
    # The keys by which a finding may say that it rests on this dimension.
    words: tuple[str, ...] = ()
    # The dimension that says whether this one's part is there: 0 if it is not, and 1 if it is.
    fitted_by: "Dimension | None" = None
    # For a part that can be added several times, the key and name of the one that all are from.
    copy_of: str = ""
    # How often it is changed, against the others.
    weight: float = 1

    @abstractmethod
    def option(self, value: int) -> Option: ...

    @abstractmethod
    def changed(self, value: int, random: Random) -> int:
        """Another value, most often a near one."""

    @abstractmethod
    def distance(self, first: int, second: int) -> float:
        """From 0 to 1."""

    @abstractmethod
    def simpler(self, value: int) -> Iterator[int]:
        """Values that are less of a change, or cheaper, the simplest first."""

    @abstractmethod
    def size(self, value: int) -> float:
        """How great a change it is from the value as written; about 1 for doubling a number."""


@dataclass(kw_only=True, eq=False)
class KeyDimension(Dimension):
    """A key's values in order of price or size; or whether a part is fitted."""

    # The search may choose from 0 up to this.
    count: int
    options: Callable[[int], Option]
    # What each value amounts to, the written one included; empty if they are not numbers.
    amounts: Sequence[float] = ()

    def option(self, value: int) -> Option:
        return self.options(value)

    def changed(self, value: int, random: Random) -> int:
        if self.count == 1:
            return 0
        if not self.amounts or random.random() < 0.15:
            return (value + random.randrange(1, self.count)) % self.count
        # Each size of step is as likely as one of twice that size.
        step = int(max(2.5, self.count / 3) ** random.random())
        moved = self.within(value + random.choice((-step, step)))
        return self.within(value + (step if value == 0 else -step)) if moved == value else moved

    @property
    def part(self) -> str:
        """The name of the part that it is a key of, if any."""
        return self.name.rpartition(".")[0] if len(self.words) > 1 else ""

    def within(self, value: int) -> int:
        return min(max(value, 0), self.count - 1)

    @property
    def nearest(self) -> int:
        """The value as written, or else the one that is least of a change."""
        return self.written if self.written < self.count else min(range(self.count), key=self.size)

    def distance(self, first: int, second: int) -> float:
        if first == second:
            return 0
        return min(1, 0.1 + 2 * abs(first - second) / self.count) if self.amounts else 0.6

    def simpler(self, value: int) -> Iterator[int]:
        nearest = self.nearest
        if value != nearest:
            yield nearest
        if self.amounts:
            between = range(nearest, value, 1 if value > nearest else -1)[1:]
            yield from between[:-1][:: 1 + len(between) // _MOST_STEPS_BACK]
            yield from between[-1:]

    def size(self, value: int) -> float:
        if value == self.written:
            return 0
        if not self.amounts:
            return 1
        old, new = self.amounts[self.written], self.amounts[value]
        return abs(new - old) / (abs(old) or max(map(abs, self.amounts[:2])) or 1)


def with_value(point: Point, position: int, value: int) -> Point:
    return (*point[:position], value, *point[position + 1 :])
