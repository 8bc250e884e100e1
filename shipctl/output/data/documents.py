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
    return json_text({"schema": SCHEMA, "version": VERSION, **plain(content)}, indent=2) + "\n"


def json_text(value: Any, indent: int | None = None) -> str:
    """ASCII only and without `##[`, so that no name can command a terminal or a CI runner."""
    return json.dumps(value, indent=indent).replace("##[", "##\\u005b")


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
    is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{inert(value)}" if is_formula else inert(value)
