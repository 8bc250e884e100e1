"""A block's keys as plain values, for JSON and for comparing."""

from typing import Any

from shipctl.language.schema import Block, Key, keys_of
from shipctl.language.values import Sort
from shipctl.language.words import Reference

Plain = bool | int | float | str | None


def plain_value(key: Key, value: Any) -> Plain:
    """A number in the unit that a file gives it in, a flag, a text, or else the words of a file."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str | Reference):
        return value.name if isinstance(value, Reference) else str(value)
    if key.kind.sort is Sort.NUMBER and isinstance(value, int):
        return value if key.kind.scale == 1 else value / key.kind.scale
    words = key.kind.write(value)
    if words.isdecimal():
        return int(words)
    return float(words) if words.replace(".", "", 1).isdecimal() else words


def plain_keys(part: Block) -> dict[str, Plain | list[Plain]]:
    """Every key, with its default if it was not written."""
    keys: dict[str, Plain | list[Plain]] = {}
    for word, key in keys_of(type(part)).items():
        value = getattr(part, key.field)
        repeated = key.most > 1
        keys[word] = [plain_value(key, v) for v in value] if repeated else plain_value(key, value)
    return keys
