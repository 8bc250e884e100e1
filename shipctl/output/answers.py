"""The few plain sentences with which a report opens."""

from collections.abc import Iterator, Sequence
from math import sqrt
from textwrap import wrap
from typing import NamedTuple

from shipctl.output.text import Paint
from shipctl.trials.statistics import Z95

# With the indent, a line fits a terminal of 80 columns.
_WIDTH = 77
_MOST_LISTED = 4


class Answer(NamedTuple):
    headline: str
    reasons: Sequence[str]

    def lines(self, paint: Paint) -> Iterator[str]:
        """For a terminal, with a blank line before it."""
        yield ""
        yield from (paint(line, "bold") for line in _wrapped(self.headline))
        yield from (paint(line) for reason in self.reasons for line in _wrapped(reason))


def _wrapped(text: str) -> Iterator[str]:
    lines = wrap(
        text, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return (f"  {line}" for line in lines)


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c". The end of a long list is only counted."""
    if len(items) > _MOST_LISTED:
        named = items[: _MOST_LISTED - 1]
        items = [*named, f"{len(items) - len(named):,} more"]
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def is_clear_lead(wins: int, losses: int) -> bool:
    """Whether the wins outnumber the losses by more than sampling error, by the sign test."""
    return wins - losses > Z95 * sqrt(wins + losses)
