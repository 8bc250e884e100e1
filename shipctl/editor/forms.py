"""Reading a declared form, such as `N [for "path"]`, for what can be typed next.

In a form, `[…]` may be left out, and `|` parts choices: of one word, or with spaces around it of
all that is on each side. A word in lower case is typed as it is. Any other stands for a value.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from shipctl.language.syntax import Token
from shipctl.language.words import squash

_PIECE = re.compile(r'\{[^}]*\}|"[^"]*"|[\[\]]|[^\s\[\]]+')
# The values that are words, or may be. All others in capitals are numbers.
_WORD_VALUES = ("CODE", "KEY", "SYSTEM", "TARGET")

# One way to write a form, without brackets or choices.
_Wording = tuple[str, ...]


def is_keyword(piece: str) -> bool:
    return piece.isidentifier() and piece.islower()


@cache
def keywords(arguments: tuple[str, ...]) -> dict[str, bool]:
    """The words in these forms, each with whether it only leads up to a value, as `at` does."""
    found: dict[str, bool] = {}
    for form in arguments:
        choices = {
            word for choice in re.findall(r"\w+(?:\|\w+)+", form) for word in choice.split("|")
        }
        for wording in _wordings(form):
            for piece in filter(is_keyword, wording):
                leads = piece != wording[-1] and piece not in choices
                found[squash(piece)] = leads and found.get(squash(piece), True)
    return found


def takes_any_word(arguments: Sequence[str]) -> bool:
    """Whether one of its values is a word that the forms do not list."""
    return any(value in form for form in arguments for value in _WORD_VALUES)


def following(arguments: Sequence[str], typed: Sequence[Token]) -> list[str]:
    """The pieces that can come after `typed`. Each form is used once, in any sequence."""
    return list(dict.fromkeys(_following(tuple(arguments), typed)))


def _following(arguments: tuple[str, ...], typed: Sequence[Token]) -> Iterator[str]:
    for index, form in enumerate(arguments):
        for wording in _wordings(form):
            if not wording or not all(map(_fits, wording, typed)):
                continue
            if len(wording) > len(typed):
                yield wording[len(typed)]
            else:
                others = arguments[:index] + arguments[index + 1 :]
                yield from _following(others, typed[len(wording) :])


def _fits(piece: str, token: Token) -> bool:
    if is_keyword(piece):
        return squash(token) == squash(piece)
    if token.type == "STRING":
        return piece.startswith('"') or piece == "TARGET"
    if token.type == "WORD":
        return piece in _WORD_VALUES
    return token.type == "NUMBER" and piece[0] not in '"{' and piece not in _WORD_VALUES


@cache
def _wordings(form: str) -> list[_Wording]:
    return _read_choices(iter(_PIECE.findall(form)))


def _read_choices(pieces: Iterator[str]) -> list[_Wording]:
    """As far as the next `]`, or the end."""
    finished: list[_Wording] = []
    current: list[_Wording] = [()]
    for piece in pieces:
        if piece == "]":
            break
        if piece == "|":
            finished, current = finished + current, [()]
            continue
        if piece == "[":
            endings = [*_read_choices(pieces), ()]
        else:
            endings = [(word,) for word in piece.split("|")]
        current = [start + ending for start in current for ending in endings]
    return finished + current
