"""Parsed files, which can be kept from one load to the next."""

from pathlib import Path
from typing import NamedTuple

from shipctl.findings import Finding, Source
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement


class Parse(NamedTuple):
    source: Source
    # None if the text has no shape that can be read.
    statements: list[Statement] | None
    syntax_errors: tuple[Finding, ...]


class Parses:
    """Give the same one to each `validate`, and only files whose text has changed are parsed."""

    def __init__(self) -> None:
        self._latest: dict[Path, Parse] = {}

    def of(self, source: Source) -> Parse:
        kept = self._latest.get(source.path)
        if kept is None or kept.source.text != source.text:
            errors: list[Finding] = []
            statements = parse(source, errors)
            kept = self._latest[source.path] = Parse(source, statements, tuple(errors))
        return kept
