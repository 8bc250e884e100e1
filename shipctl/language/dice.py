"""Dice as players write them: `2d6+1`, `3+2d6`, `1d6+1d4`, `2d6x10`, `d%`."""

import re
from dataclasses import dataclass

from shipctl import codes, limits
from shipctl.findings import Place
from shipctl.language.cursor import Cursor
from shipctl.language.values import WHOLE, Kind, Sort, read_whole
from shipctl.language.words import number

_TERM = re.compile(
    r"(?P<sign>[-+−]?)(?P<number>[0-9]*)(?:d(?P<sides>[0-9]+|%)(?:[x×*](?P<factor>[0-9]+))?)?"
)
_BEFORE_SIGN = re.compile(r"(?<=.)(?=[-+−])")


@dataclass(frozen=True)
class Term:
    """Some like dice, whose sum is multiplied by `factor`. That is negative if it is subtracted."""

    number: int
    sides: int
    factor: int = 1

    def __str__(self) -> str:
        """With its sign."""
        times = "" if abs(self.factor) == 1 else f"x{abs(self.factor)}"
        return f"{'-' if self.factor < 0 else '+'}{self.number}d{self.sides}{times}"


@dataclass(frozen=True)
class Dice:
    """A plain number is no terms and a bonus."""

    terms: tuple[Term, ...] = ()
    bonus: int = 0

    @property
    def most(self) -> int:
        """The highest total, which may be below 0."""
        return self.bonus + sum(
            term.number * term.factor * (term.sides if term.factor > 0 else 1)
            for term in self.terms
        )

    @property
    def mean(self) -> float:
        """Totals below 0 count as they are."""
        return self.bonus + sum(t.number * t.factor * (t.sides + 1) for t in self.terms) / 2

    def __str__(self) -> str:
        terms = "".join(map(str, self.terms))
        if not terms.startswith("+"):
            # No roll is written with a minus first.
            return f"{self.bonus}{terms}"
        return terms.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")


def _read_dice(cursor: Cursor) -> Dice:
    if cursor.next_type in WHOLE.starts:
        return Dice(bonus=read_whole(cursor))
    place = cursor.here
    token = cursor.take("dice, such as 2d6+1", "DICE")
    dice = _added_up("".join(token.lower().split()), place)
    if any(not term.number or not term.sides for term in dice.terms):
        raise cursor.mistake("a roll has at least one die, of at least one side", place)
    if any(not term.factor for term in dice.terms):
        raise cursor.mistake("dice are multiplied by at least 1", place)
    if sum(term.number for term in dice.terms) > limits.DICE:
        raise codes.TOO_LARGE.mistake(place, f"the limit is {limits.DICE:,} dice a roll")
    largest = (abs(dice.bonus), *(term.sides * abs(term.factor) for term in dice.terms))
    if max(largest) > limits.RATING:
        message = f"the limit is {limits.RATING:,} for a bonus, and for one die once multiplied"
        raise codes.TOO_LARGE.mistake(place, message)
    cursor.respell(token, str(dice))
    return dice


def _added_up(text: str, place: Place) -> Dice:
    terms, bonus = [], 0
    for written in filter(None, map(_TERM.fullmatch, _BEFORE_SIGN.split(text))):
        sign = -1 if written["sign"] in ("-", "−") else 1
        count = int(number(written["number"] or "1", place))
        if written["sides"] is None:
            bonus += sign * count
            continue
        sides = 100 if written["sides"] == "%" else int(number(written["sides"], place))
        terms.append(Term(count, sides, sign * int(number(written["factor"] or "1", place))))
    return Dice(tuple(terms), bonus)


DICE = Kind("2d6+1", _read_dice, ("DICE", *WHOLE.starts), sort=Sort.DICE, write=str)
