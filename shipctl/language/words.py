"""Words, names and numbers as people type them."""

import re
import unicodedata
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from shipctl import codes, limits
from shipctl.findings import NOWHERE, Place
from shipctl.language.notes import current_notes, respell

BYTE_ORDER_MARK = "\ufeff"
QUOTES = "\"'“”„‘’"
_BRITISH = {
    "armour": "armor",
    "defence": "defense",
    "manoeuvre": "maneuver",
    "manoeuvring": "maneuvering",
    "manoeuvrability": "maneuverability",
    "stabilise": "stabilize",
    "programme": "program",
}
_BRITISH_WORD = re.compile("|".join(_BRITISH))
_GROUPED = re.compile(r"[1-9][0-9]{0,2}((,[0-9]{3})+|(_[0-9]{3})+)(\.[0-9]+)?")


@lru_cache(maxsize=4096)
def squash(word: str) -> str:
    """What all spellings of a keyword share: `Space-Defence` and `space_defense` are one."""
    bare = word.casefold().replace("_", "").replace("-", "")
    return _BRITISH_WORD.sub(lambda match: _BRITISH[match[0]], bare)


def fold(name: str) -> str:
    """What all spellings of a name share, whatever their case, spacing or apostrophes."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


def word_of(member: Enum) -> str:
    """An enum member as it is spelt in the language, in JSON and in templates."""
    return member.name.lower()


class WrittenName(str):
    """A name that knows where it was written, so that a reference to it can find its definition."""

    place: Place


class Reference(NamedTuple):
    """A quoted name that stands for something declared elsewhere."""

    name: str
    place: Place = NOWHERE

    @property
    def folded(self) -> str:
        return fold(self.name)

    @property
    def as_path(self) -> str:
        """A file may part folders with either slash, so that it works on any system."""
        return self.name.replace("\\", "/")

    def resolved_to(self, declared: str) -> None:
        """Note where the name is defined, and let `fmt` spell it as its declaration does."""
        if isinstance(declared, WrittenName):
            current_notes().definitions[self.place][declared.place] = None
        else:
            current_notes().derived_names.append((self.place, declared))
        if '"' not in declared:
            respell(self.place, quote(declared))


def unquote(text: str) -> str:
    return text[3:-3] if text.startswith('"""') else text[1:-1]


def quote(text: str) -> str:
    """A string in the plainest quotes that can hold it."""
    if '"' not in text and "\n" not in text:
        return f'"{text}"'
    if '"""' not in text and not text.endswith('"'):
        return f'"""{text}"""'
    return f"“{text}”" if "'" in text or "’" in text else f"'{text}'"


def ungrouped(digits: str) -> str | None:
    """Digits without the marks between their thousands; None if those are not in threes."""
    if "," not in digits and "_" not in digits:
        return digits
    return digits.replace(",", "").replace("_", "") if _GROUPED.fullmatch(digits) else None


def number(text: str, place: Place, most: int = limits.RATING) -> Fraction:
    """The exact value of a number, a sum of dollars or a row of dots."""
    digits = str(len(text.rstrip("○"))) if text[0] in "•●" else ungrouped(text.lstrip("$+-−"))
    if digits is None:
        raise codes.BAD_VALUE.mistake(
            place,
            f"`{text[:40]}` is ambiguous: a comma or `_` groups digits in threes",
            "write a decimal with a point (1.5), and thousands as 1500 or 1,500",
        )
    if len(digits) > 30 or (value := Fraction(digits)) > most:
        raise codes.TOO_LARGE.mistake(place, f"this number is past the limit of {most:,}")
    return -value if text[0] in "-−" else value


def plural(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
