"""A change's key and value as an entry. It is read as a file's would be, and so checked alike."""

from collections.abc import Hashable
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from pathlib import Path
from typing import Any

from shipctl.findings import Finding, Mistake, Refusal, Source
from shipctl.language.cursor import Cursor
from shipctl.language.parser import parse
from shipctl.language.schema import Block, Entry, Key, keys_of, spellings_of
from shipctl.language.syntax import Statement
from shipctl.language.values import Sort
from shipctl.language.words import quote, squash
from shipctl.suggestions import suggest


class NoSuchKey(Refusal):
    """What is to be changed is not in this ship or engagement, though it may be in another."""


def find_key(cls: type[Block], word: str) -> Key:
    """In any spelling that a file may use."""
    keys = keys_of(cls)
    if word in keys:
        return keys[word]
    if spelling := spellings_of(cls).get(squash("".join(word.split()))):
        _, key = spelling
        return key
    raise NoSuchKey(f"unknown key `{word.strip()}`: {suggest(word, keys)}")


def entry_for(key: Key, value: Any, file: Path) -> Entry:
    """`file` is the one that the key belongs in, from which a path in it counts."""
    if isinstance(value, Entry):
        return value
    return read_entry(key, _statement_for(key, value), file)


def _statement_for(key: Key, value: Any) -> str:
    if isinstance(value, str):
        block = key.word == "tactics" and value.lstrip().startswith("{")
        return f"{key.word} {quote(value) if key.kind.sort is Sort.TEXT and not block else value}"
    if isinstance(value, int | float) and not isinstance(value, bool | Enum):
        return f"{key.word} {value if isinstance(value, int) else format(Decimal(str(value)), 'f')}"
    return key.write(value)


def read_entry(key: Key, text: str, file: Path) -> Entry:
    """`text` is one whole statement."""
    owner: Hashable = key.owner
    return _read_entry(owner, key.word, text, file)


# A search tries the same few values over and over.
@lru_cache(maxsize=4096)
def _read_entry(owner: type[Block], word: str, text: str, file: Path) -> Entry:
    key = keys_of(owner)[word]
    findings: list[Finding] = []
    cursor = past_key(parse_one(key, text, file), key, findings)
    try:
        value = key.kind.read(cursor)
        cursor.finish()
    except Mistake as mistake:
        findings.append(mistake.finding)
    if findings:
        raise Refusal(f"{findings[0].message}: {findings[0].help}")
    return Entry(key, value, cursor.statement.place)


def parse_one(key: Key, text: str, file: Path) -> Statement:
    findings: list[Finding] = []
    statements = parse(Source(file, text), findings)
    if findings or not statements or len(statements) > 1:
        raise Refusal(f"`{text}` cannot be read: write it as: {key.form}")
    return statements[0]


def past_key(statement: Statement, key: Key, findings: list[Finding]) -> Cursor:
    """A cursor at the start of the statement's value."""
    cursor = Cursor(statement, findings)
    cursor.match(spellings_of(key.owner))
    cursor.skip("ASSIGN")
    cursor.form = key.form
    return cursor
