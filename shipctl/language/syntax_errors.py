"""Syntax errors in a user's words, never the parser's."""

import re
import unicodedata

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place, Source
from shipctl.language.words import QUOTES

_UNCLOSED = "this string is never closed"
# Where a line has a quote too few, this is the likeliest string to have lost it.
_STRING_WITH_BRACE = re.compile(r'(?:[^"]|"[^"{}]*")*+(")[^"{}]*[{}]')
DIVISION = re.compile(r"[^\S\n]*(//)[^\S\n]*[0-9(]")
# How a line reads up to the error, if its condition is written as in another language.
_FOREIGN_CONDITION = re.compile(r"(^|[{;])\s*if\s+\w+\s*$|\s(when|unless|while)\s+\w+\s*$", re.I)


def describe(source: Source, offset: int, found: str, stray: bool, expected: set[str]) -> Finding:
    """`found` is a token, or a `stray` character; `expected` is what could have come instead.

    Raises a Mistake after a string that has swallowed a brace, or all that follows.
    """
    text = source.text
    place = Place(source, offset, min(len(text), offset + max(1, len(found))))
    before = text[max(text.rfind("\n", 0, offset) + 1, offset - 200) : offset]
    if _FOREIGN_CONDITION.search(before):
        help = "a condition follows its order, after `if`: fire at nearest if self.integrity > 25%"
        return codes.SYNTAX.at(place, f"unexpected `{found[:40]}`", help)
    if text.startswith('"""', offset) and stray:
        raise codes.SYNTAX.mistake(place, _UNCLOSED, 'close it with """')
    if stray and found in QUOTES:
        help = 'close it on the same line with the same kind of quote; only """ spans lines'
        if earlier := _STRING_WITH_BRACE.match(text, text.rfind("\n", 0, offset) + 1, offset):
            raise codes.SYNTAX.mistake(Place(source, *earlier.span(1)), _UNCLOSED, help)
        return codes.SYNTAX.at(place, _UNCLOSED, help)
    if found in ("", "\n"):
        slashes = text.find("//", text.rfind("\n", 0, offset) + 1, offset)
        if slashes >= 0 and (finding := doubled_slash(source, slashes)):
            return finding
    if found == ",":
        return codes.SYNTAX.at(
            place, "unexpected `,`", "separate statements with `;` or a new line"
        )
    if found in ("", "\n"):
        shown = "end of the line"
    elif found[0].isprintable():
        shown = f"`{found[:40]}`"
    else:
        shown = f"character U+{ord(found[0]):04X} {unicodedata.name(found[0], '')}".rstrip()
    return codes.SYNTAX.at(place, f"unexpected {shown}", _expectation(expected))


def doubled_slash(source: Source, offset: int) -> Finding | None:
    """A finding, if what follows an expression at `offset` reads as Python's `// 2`."""
    if division := DIVISION.match(source.text, offset):
        return codes.SYNTAX.at(
            Place(source, *division.span(1)),
            "`//` starts a comment, but here it looks like division",
            "divide with one `/`, or start the comment with `#`",
        )
    return None


def too_deep(place: Place) -> Mistake:
    return codes.TOO_LARGE.mistake(place, f"the limit is {limits.DEPTH} levels of nesting")


def _expectation(expected: set[str]) -> str:
    if "NUMBER" in expected:
        return "a number, a name or `(` belongs here"
    if "NAME" in expected:
        return 'a name belongs here, as in self.armor or win("Navy")'
    if "_END" not in expected and "RPAR" in expected:
        return "close the bracket with `)`"
    if "OR" in expected:
        return "join the parts of a condition with a comparison, `and` or `or`, and close each `(`"
    if "REQUIRE" in expected:
        return "a statement starts with a key, as in `armor 100`"
    if "SIGNED" in expected:
        return 'a value is a number, a word or a "quoted name"'
    return "end the statement with a new line or `;`"


def orphan(brace: Place) -> Finding:
    help = 'start it with a key, as in ship "Name" { … }'
    return codes.SYNTAX.at(brace, "this block belongs to nothing", help)


def unopened(brace: Place) -> Finding:
    help = "remove it, or add the `{` that is missing above"
    return codes.SYNTAX.at(brace, "this `}` closes nothing", help)


def unclosed(brace: Place, next_line: int | None) -> Finding:
    help = f"add `}}` before line {next_line}" if next_line else "add `}` where the block ends"
    return codes.SYNTAX.at(brace, "this `{` is never closed", help)
