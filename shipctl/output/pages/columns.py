"""What each column of a table is for, which decides where a phone shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from shipctl.output.tables import Table

# A heading without its `<` or `>`, or a position.
Which = str | int

# A phone has room for two answers of this many characters beside a row's name.
_ANSWER_ROLES = ("first-answer", "second-answer")
_WIDEST_ANSWER = 12
# A longer cell may take several lines.
_LONGEST_UNBROKEN = 20


class Column(NamedTuple):
    heading: str
    # "first-name" and the answers share a row's first line. Each "name" and "detail" comes below.
    role: str
    is_number: bool
    wraps: bool
    # What is written before each cell on a phone, where the heading is not above it.
    label: str
    # Of an answer, in characters.
    width: int | None

    @property
    def is_name(self) -> bool:
        return self.role in ("first-name", "name")

    @property
    def classes(self) -> str:
        flags = {"number": self.is_number, "wraps": self.wraps}
        return " ".join([self.role, *filter(flags.get, flags)])


def page_columns(table: Table, answers: Sequence[Which], names: Sequence[Which]) -> list[Column]:
    """`names` tell the rows apart. Of `answers`, the first two that the table has are used."""
    headings = [heading[1:] for heading in table.headings]
    first_name, *other_names = _positions(headings, names)
    answering = sorted(_positions(headings, answers)[: len(_ANSWER_ROLES)])
    roles = dict(zip(answering, _ANSWER_ROLES, strict=False))
    roles |= {first_name: "first-name"} | dict.fromkeys(other_names, "name")
    columns = []
    for number, (heading, align) in enumerate(zip(headings, table.align, strict=True)):
        role, longest = roles.get(number, "detail"), max(len(row[number]) for row in table.rows)
        is_labeled = role in ("name", "detail") or (role == "first-name" and bool(other_names))
        # A heading is bold, and so takes more room.
        width = min(_WIDEST_ANSWER, max([longest, *(len(word) + 1 for word in heading.split())]))
        columns.append(
            Column(
                heading,
                role,
                is_number=align == ">",
                wraps=max(longest, len(heading)) > _LONGEST_UNBROKEN,
                label=heading if is_labeled else "",
                width=width if role in _ANSWER_ROLES else None,
            )
        )
    return columns


def _positions(headings: Sequence[str], wanted: Sequence[Which]) -> list[int]:
    return [
        which % len(headings) if isinstance(which, int) else headings.index(which)
        for which in wanted
        if isinstance(which, int) or which in headings
    ]
