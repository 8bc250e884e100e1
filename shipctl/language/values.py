"""The forms that a key's value can take."""

import re
from collections.abc import Callable
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from textwrap import dedent
from typing import Any, NamedTuple, cast

from shipctl import codes, limits
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, number, quote, unquote, word_of

_NUMBERS = ("SIGNED", "DOTS")
_YES_NO = spellings({"yes": True, "no": False}) | {"true": ("yes", True), "false": ("no", False)}
# Past a rating's limit, since a point is worth many dollars.
MOST_DOLLARS = 10**15


class Sort(Enum):
    """What sort of value a key takes, for code that serves every key alike."""

    NUMBER = auto()
    CHOICE = auto()
    FLAG = auto()
    # In quotes, which a command line may leave out.
    TEXT = auto()
    DICE = auto()
    BLOCK = auto()
    # Several of those in a row, such as `6 antimatter`.
    COMPOUND = auto()


def write_value(value: Any) -> str:
    """A value as a file would have it. This serves every Kind that has no `write` of its own."""
    match value:
        case None | False:
            return "no"
        case True:
            return "yes"
        case Enum():
            return word_of(value)
        case str():
            return quote(value)
        case Reference():
            return quote(value.name)
        case Fraction():
            return f"{Decimal(value.numerator) / value.denominator:f}"
        case Statement():
            return value.source.text[value.place.end : value.end].strip()
        case tuple():
            return " ".join(_write_fields(value))
    return str(value)


def _write_fields(value: tuple[Any, ...]) -> list[str]:
    """After the first, a field at its default is left out, and a true one is its own name."""
    if not hasattr(value, "_fields"):
        return [write_value(item) for item in value]
    record = cast(NamedTuple, value)
    (_, first), *rest = record._asdict().items()
    return [write_value(first)] + [
        name if item is True else write_value(item)
        for name, item in rest
        if item != record._field_defaults.get(name, "") and item is not False
    ]


class Kind(NamedTuple):
    """A form of value: how the manual shows it, how to read and write it, and what it can be."""

    form: str
    read: Callable[[Cursor], Any]
    # The token types that it can start with, so that an order can tell its arguments apart.
    starts: tuple[str, ...] = ()
    # The Block class of the keys inside it, if it opens a block.
    inner: Any = None
    # How many of the units that it is kept in make one of those that it is written in.
    scale: int = 1
    # The enum whose members it chooses among, if it does.
    choices: type[Enum] | None = None
    sort: Sort = Sort.COMPOUND
    # The range of its number, if it has one, in the unit that it is written in.
    least: int = 0
    most: int = limits.RATING
    # Gives text that `read` turns back into the same value.
    write: Callable[[Any], str] = write_value


def read_decimal(cursor: Cursor, least: int = 0, most: int = limits.RATING) -> Fraction:
    place = cursor.here
    value = number(cursor.take("a number", *_NUMBERS), place, max(most, limits.RATING))
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise cursor.mistake(f"`{place.text}` is out of range: it must be {bound}", place)
    return value


def read_whole(cursor: Cursor, least: int = 0, most: int = limits.RATING) -> int:
    if cursor.next_type == "SIGNED":
        token = cursor.tokens[cursor.index]
        # Nearly every number is plain digits, and Fraction is slow.
        if len(token) < 7 and token.isdigit() and least <= int(token) <= most:
            cursor.index += 1
            return int(token)
    place = cursor.here
    value = read_decimal(cursor, least, most)
    if re.search(r"\.[0-9]{3}$", place.text):
        message = (
            f"`{place.text}` is ambiguous: a point marks a decimal, and this is a whole number"
        )
        raise codes.BAD_VALUE.mistake(place, message, "write thousands as 1000 or 1,000")
    if value.denominator != 1:
        raise cursor.mistake(f"`{place.text}` is not a whole number", place)
    return int(value)


def whole(least: int = 0, most: int = limits.RATING, unit: str = "") -> Kind:
    """A whole number or a row of dots. The unit, if there is one, may be left out."""

    def read(cursor: Cursor) -> int:
        value = read_whole(cursor, least, most)
        if unit:
            cursor.word(unit)
        return value

    return Kind(f"N {unit}".strip(), read, _NUMBERS, sort=Sort.NUMBER, least=least, most=most)


def limited(least: int, most: int, what: str) -> Kind:
    """A whole number whose ceiling is one of shipctl's own limits, not a rule of the game."""

    def read(cursor: Cursor) -> int:
        place = cursor.here
        value = read_whole(cursor, least)
        if value > most:
            raise codes.TOO_LARGE.mistake(place, f"the limit is {most:,} {what}")
        return value

    return Kind("N", read, _NUMBERS, sort=Sort.NUMBER, least=least, most=most)


def measure(unit: str, scale: int = 1000, least: int = 0, most: int = limits.RATING) -> Kind:
    """A decimal with a unit, kept as a whole number of its `scale`ths: km become metres."""

    def read(cursor: Cursor) -> int:
        value = read_decimal(cursor, least, most)
        cursor.word(unit)
        return round(value * scale)

    def write(value: int) -> str:
        return f"{write_value(Fraction(value, scale))} {unit}"

    return whole(least, most, unit)._replace(read=read, scale=scale, write=write)


def choice(options: type[Enum], what: str = "") -> Kind:
    """One of an enum's members, by name."""
    known = spellings({word_of(member): member for member in options})
    noun = what or options.__name__.lower()
    form = "|".join(word_of(member) for member in options)
    return Kind(
        form, lambda cursor: cursor.guess(known, noun), ("WORD",), choices=options, sort=Sort.CHOICE
    )


def _read_percentage(cursor: Cursor) -> int:
    value = read_whole(cursor)
    cursor.skip("PERCENT")
    return value


def read_flag(cursor: Cursor) -> bool:
    return cursor.guess(_YES_NO, "answer") if cursor.next_type else True


def _read_text(cursor: Cursor) -> str:
    text = unquote(cursor.take("text in quotes", "STRING"))
    first, _, rest = text.partition("\n")
    return f"{first}\n{dedent(rest)}".strip() if rest else first


class Budget(NamedTuple):
    """Points, or dollars in a game that has a rate for them."""

    amount: Fraction
    dollars: bool = False


def _read_budget(cursor: Cursor) -> Budget:
    if cursor.next_type == "MONEY":
        place = cursor.here
        return Budget(number(cursor.take("", "MONEY"), place, MOST_DOLLARS), dollars=True)
    return Budget(Fraction(read_whole(cursor, most=limits.PRICE)))


def _write_budget(budget: Budget) -> str:
    return ("$" if budget.dollars else "") + write_value(budget.amount)


WHOLE = whole()
PRICE = whole(most=limits.PRICE)
SIGNED = whole(least=-limits.RATING)
PERCENTAGE = Kind("N", _read_percentage, _NUMBERS, sort=Sort.NUMBER)
DECIMAL = Kind("N.N", read_decimal, _NUMBERS, sort=Sort.NUMBER)
FLAG = Kind("[yes|no]", read_flag, sort=Sort.FLAG)
TEXT = Kind('"text"', _read_text, ("STRING",), sort=Sort.TEXT)
NAME = Kind('"Name"', Cursor.name, ("STRING",), sort=Sort.TEXT)
BUDGET = PRICE._replace(read=_read_budget, starts=("MONEY", *_NUMBERS), write=_write_budget)
