"""Entries as people type them at the table: with words cut short, and names without quotes."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from shipctl.findings import Refusal
from shipctl.language.words import QUOTES, fold, quote, squash, word_of
from shipctl.model.tactics import Aim, Order, Pick
from shipctl.suggestions import suggest

_TOKEN = re.compile(r'""".*?"""|"[^"]*"|“[^”]*”|(?<!\S)\'[^\']*\'|[^\s"]+|"')
_NUMBER = re.compile(r"[-+−]?[0-9•●].*")


class Names(NamedTuple):
    """Those that one ship's orders may use."""

    ships: Collection[str]
    parts: Collection[str]
    crew: Collection[str]


def tokens_in(text: str) -> list[str]:
    return _TOKEN.findall(text)


def words_starting(typed: str, words: Iterable[str]) -> list[str]:
    """The word itself, or else all that start so."""
    start = squash(typed)
    found = [word for word in dict.fromkeys(words) if start and squash(word).startswith(start)]
    return [word for word in found if squash(word) == start] or found


def names_meant(typed: str, names: Collection[str]) -> list[str]:
    """The name itself, or else all that it is short for: `j2` is short for "Jackal 2"."""
    if exact := [name for name in names if fold(name) == fold(typed)]:
        return exact
    short = fold(typed).replace(" ", "")
    letters = short.rstrip("0123456789")
    number = short.removeprefix(letters)

    def is_meant(name: str) -> bool:
        words = fold(name).split()
        tails = ("".join(words[first:]) for first in range(len(words)))
        if number and words[-1:] != [number]:
            return "".join(words) == short
        return any(tail.startswith(letters) for tail in tails)

    found = list(filter(is_meant, names)) if letters else []
    # Of "Jackal", "Jackal 1" and "Jackal 2", the first stands for them all.
    groups = [one for one in found if all(fold(other).startswith(fold(one)) for other in found)]
    return groups or found


def only(typed: str, found: Sequence[str]) -> str:
    if len(found) > 1:
        raise Refusal(f"`{typed}` could be {' or '.join(found[:8])}")
    return found[0]


def take_name(tokens: list[str], names: Collection[str]) -> str | None:
    """Take off the front as many tokens as make a name, if any do."""
    if tokens and tokens[0][0] in QUOTES:
        runs = [(1, tokens[0].strip(QUOTES))]
    else:
        runs = [(length, " ".join(tokens[:length])) for length in range(len(tokens), 0, -1)]
    for length, typed in runs:
        if found := names_meant(typed, names):
            del tokens[:length]
            return only(typed, found)
    return None


def required_name(tokens: list[str], names: Collection[str], what: str) -> str:
    if name := take_name(tokens, names):
        return name
    typed = tokens[0].strip(QUOTES) if tokens else ""
    raise Refusal(f'there is no {what} "{typed}": ' + suggest(typed, names, '"'))


def keywords_of(order: Order) -> list[str]:
    _, *words = re.findall(r"\b[a-z_]+\b", order.form)
    choices = (argument.kind.choices for argument in order.arguments if argument.kind)
    return [*words, "by", *(word_of(member) for enum in choices for member in enum or ())]


def in_full(order: Order, typed: Sequence[str], names: Names) -> str:
    """An order as tactics would have it. What is not understood is left for their reader."""
    tokens, written, keywords = list(typed), [order.word], keywords_of(order)
    targets = names.ships if order.aim != Aim.NOBODY else ()
    picks = [word_of(pick) for pick in Pick] if targets else []
    preposition = order.preposition or "at"
    while tokens and tokens[0].lower() != "if":
        token, aiming = tokens[0], written[-1] == preposition
        lead = [] if aiming or not order.preposition else [preposition]
        is_word = token.lower() in picks or (token.lower() in keywords and not aiming)
        if written[-1] == "by":
            written.append(quote(required_name(tokens, names.crew, "crew member")))
        elif token.lower() in picks:
            written += [*lead, tokens.pop(0).lower()]
        elif is_word or (_NUMBER.fullmatch(token) and not aiming):
            written.append(tokens.pop(0))
        elif not aiming and len(found := words_starting(token, keywords)) == 1:
            written += found
            del tokens[0]
        elif name := take_name(tokens, targets if aiming else [*targets, *names.parts]):
            is_part = not aiming and name in names.parts and preposition in tokens
            written += [*lead, quote(name)] if name in targets and not is_part else [quote(name)]
        elif found := words_starting(token, picks):
            written += [*lead, only(tokens.pop(0), found)]
        elif aiming:
            required_name(tokens, targets, "target")
        else:
            written.append(tokens.pop(0))
    return " ".join([*written, *tokens])
