"""Parsed files, which can be kept from one load to the next."""

from pathlib import Path
from typing import NamedTuple

from shipctl.findings import Finding, Source
from shipctl.language.notes import Notes, current_notes, taking_notes
from shipctl.language.parser import parse
from shipctl.loading.document import Document, Parse, read_document


class _Reading(NamedTuple):
    document: Document
    findings: list[Finding]
    notes: Notes


class Parses:
    """Give the same one to each `validate`, and only files whose text has changed are parsed."""

    def __init__(self) -> None:
        self._latest: dict[Path, Parse] = {}
        self._readings: dict[Path, _Reading] = {}

    def of(self, source: Source) -> Parse:
        kept = self._latest.get(source.path)
        if kept is None or kept.source.text != source.text:
            errors: list[Finding] = []
            statements = parse(source, errors)
            kept = self._latest[source.path] = Parse(source, statements, tuple(errors))
        return kept

    def document(self, source: Source, findings: list[Finding]) -> Document:
        """Its findings and notes are given each time, as if it had just been read."""
        kept = self._readings.get(source.path)
        if kept is None or kept.document.source.text != source.text:
            found: list[Finding] = []
            with taking_notes(notes := Notes()):
                document = read_document(self.of(source), found)
            kept = self._readings[source.path] = _Reading(document, found, notes)
        findings += kept.findings
        current_notes().add(kept.notes)
        return kept.document
