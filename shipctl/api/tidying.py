"""Putting files into the canonical layout."""

from pathlib import Path
from typing import NamedTuple

from shipctl import codes, limits
from shipctl.api.checking import AnyPath
from shipctl.files import write_whole
from shipctl.findings import Finding, Place, Source


class Rewrite(NamedTuple):
    """A file that is not in the canonical layout, and its text once it is."""

    source: Source
    # As on the disk, with its own line ends and any byte-order mark.
    before: str
    text: str

    def save(self) -> None:
        write_whole(self.source.path, self.text.encode())


class Tidying(NamedTuple):
    files: int
    rewrites: list[Rewrite]
    # Why some files have to be left as they are.
    findings: list[Finding]


def _usual_line_end(text: str) -> str:
    pairs = text.count("\r\n")
    counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
    return max(counts, key=counts.__getitem__)


def tidy(*paths: AnyPath) -> Tidying:
    """Work out the canonical layout of files and folders. Nothing is written."""
    from shipctl.language.formatter import format_source
    from shipctl.loading.loader import Loader

    # Only a file's readers know that `Damage Capacity` is one key, or how a ship spells its name.
    loader = Loader(None, None, map(Path, paths or ["."]))
    loader.load()
    rewrites, findings = [], []
    for path in loader.named:
        document = loader.imports.documents[path]
        if document.unparsed:
            findings += document.unparsed
            continue
        before = path.read_bytes().decode()
        laid_out = format_source(document.source, loader.notes.spellings[document.source])
        text = laid_out.replace("\n", _usual_line_end(before))
        if len(text.encode()) > limits.FILE_BYTES:
            message = "laid out, this file would be past the size limit"
            findings.append(codes.TOO_LARGE.at(Place(document.source, 0, 0), message, "split it"))
        elif text != before:
            rewrites.append(Rewrite(document.source, before, text))
    return Tidying(len(loader.named), rewrites, findings)
