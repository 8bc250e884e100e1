"""JSON and CSV."""

import csv
import io
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any

from shipctl.language.words import word_of
from shipctl.output.text import inert
from shipctl.version import VERSION

SCHEMA = 1


def plain(value: Any) -> Any:
    """Nested data as JSON's own types."""
    if isinstance(value, Enum):
        return word_of(value)
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {name: plain(inner) for name, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, list | tuple) else value


def json_document(**content: Any) -> str:
    """ASCII only, so that no character in a name can reach a terminal as a control code."""
    document = {"schema": SCHEMA, "version": VERSION, **plain(content)}
    return json.dumps(document, indent=2).replace("##[", "##\\u005b") + "\n"


def csv_document(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows([_cell(value) for value in row] for row in (header, *rows))
    return buffer.getvalue()


def _cell(value: Any) -> Any:
    value = plain(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, str):
        return value
    # A spreadsheet would run text that starts like a formula.
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + inert(value)
