"""Words that people wrongly guess for a block's keys, each answered with the line to write.

A Block class may declare `SYNONYMS`: for each key, the words that people try in its place, with
spaces between. They are never read as the key, since one such as `speed` may mean something else.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from shipctl import codes
from shipctl.caching import cache
from shipctl.findings import Finding, Place
from shipctl.language.cursor import Cursor
from shipctl.language.schema import Block, Key, keys_of, spellings_of
from shipctl.language.syntax import Statement, new_token, place_of
from shipctl.language.words import squash
from shipctl.suggestions import did_you_mean


class _Meant(NamedTuple):
    key: Key
    # The part that the key belongs in, if it is not one of the block's own.
    part: Key | None = None


def advised(
    cls: type[Block], statements: Iterable[Statement], findings: list[Finding]
) -> list[Statement]:
    """The statements, with each wrong guess reported and replaced by a broken statement.

    That statement names the key that was meant, which is then not reported as missing too.
    """
    known, checked = spellings_of(cls), []
    for statement in statements:
        _, key = known.get(statement.word, ("", None))
        plain = key is not None and key.kind.inner is None
        checked.append(statement if plain else _advise(cls, statement, findings))
    return checked


def _advise(cls: type[Block], statement: Statement, findings: list[Finding]) -> Statement:
    cursor = Cursor(statement, findings)
    key = cursor.match(spellings_of(cls))
    if key is None:
        meant = cursor.match(_other_words(cls))
        # The word is not read as a key, so `fmt` leaves it as typed.
        cursor.forget_spellings()
        if meant is None or (meant.part and not _could_be_value(meant.key, cursor)):
            return statement
        findings.append(_wrong_word(meant, cursor))
        return _standing_for(meant.part or meant.key, statement)
    if key.kind.inner is None:
        return statement
    if key.most > 1 and (count := _lone_number(cursor)):
        findings.append(_counted_part(cls, key, count, statement.place))
        return _standing_for(key, statement)
    if statement.block is None:
        return statement
    block = advised(key.kind.inner, statement.block, findings)
    return statement if block == statement.block else replace(statement, block=block)


@cache
def _synonyms(cls: type[Block]) -> dict[str, Key]:
    declared: dict[str, str] = getattr(cls, "SYNONYMS", {})
    keys = keys_of(cls)
    return {squash(o): keys[word] for word, others in declared.items() for o in others.split()}


@cache
def _other_words(cls: type[Block]) -> dict[str, tuple[str, _Meant]]:
    """The block's synonyms and its parts' keys, for `Cursor.match`."""
    meanings = {
        squash(word): _Meant(key, part)
        for part in reversed(keys_of(cls).values())
        if part.kind.inner
        for word, key in keys_of(part.kind.inner).items()
    }
    meanings |= {other: _Meant(key) for other, key in _synonyms(cls).items()}
    return {other: (other, meant) for other, meant in meanings.items()}


def _could_be_value(key: Key, cursor: Cursor) -> bool:
    """If not, the words are more likely a slip in a longer key, as `space defens` is."""
    return cursor.next_type != "WORD" or "WORD" in key.kind.starts


def _lone_number(cursor: Cursor) -> str:
    rest = [token for token in cursor.tokens[cursor.index :] if token.type != "ASSIGN"]
    lone = len(rest) == 1 and rest[0].type == "SIGNED" and cursor.block is None
    return rest[0][:20] if lone else ""


def _wrong_word(meant: _Meant, cursor: Cursor) -> Finding:
    place = place_of(cursor.statement.source, cursor.tokens[0], cursor.tokens[cursor.index - 1])
    line = _line(meant.key, cursor)
    if meant.part is None:
        help: str = did_you_mean(meant.key.word, more=f"write it as: {line}")
    else:
        help = f"it belongs inside `{meant.part.word}`; write it as: {_part(meant.part, line)}"
    return codes.UNKNOWN_KEY.at(place, f"unknown key `{place.text[:40]}`", help)


def _line(key: Key, cursor: Cursor) -> str:
    """The key with the value that was typed, if that fits it, or else with its form."""
    count = _lone_number(cursor)
    if key.kind.inner:
        return _part(key, _required_lines(key, count)) if key.most > 1 else key.word
    if count and key.kind.form.startswith(("N", "G")):
        return f"{key.word} {count}"
    if cursor.next_type in key.kind.starts:
        value = cursor.here._replace(end=cursor.tokens[-1].end)
        return f"{key.word} {value.text}" if len(value.text) < 60 else key.form
    return key.form


def _part(key: Key, lines: str) -> str:
    return f'{key.word} "Name" {{ {lines} }}' if key.most > 1 else f"{key.word} {{ {lines} }}"


def _required_lines(part: Key, count: str) -> str:
    required = [key for key in keys_of(part.kind.inner).values() if key.required]
    lines = (f"count {count}" if count and key.word == "count" else key.form for key in required)
    return "; ".join(lines) or "…"


def _counted_part(cls: type[Block], key: Key, count: str, place: Place) -> Finding:
    """For `wasps 24` or `crew 6`."""
    help = f"write it as: {_part(key, _required_lines(key, count))}"
    if "count" not in keys_of(key.kind.inner):
        help += ", once for each"
    if other := _synonyms(cls).get(squash(key.word)):
        help += f"; or, for the number alone: {other.word} {count}"
    message = f"`{key.word}` takes a name in quotes and a block, not a number"
    return codes.BAD_VALUE.at(place, message, help)


def _standing_for(key: Key, statement: Statement) -> Statement:
    broken = new_token("BROKEN", key.word, statement.start)
    return Statement(statement.source, [broken], end=statement.end)
