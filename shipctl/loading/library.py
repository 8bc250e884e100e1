"""The files read so far, and the names that each one sees through `use`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place, suggest
from shipctl.language.words import Reference
from shipctl.loading.document import Document, Draft, NamedTactics, read_document
from shipctl.loading.files import absolute, read_source, ship_files

Named = TypeVar("Named", Draft, NamedTactics)


@dataclass(eq=False)
class Names:
    """What a file can refer to: its own declarations and those of all that it uses."""

    documents: dict[Path, Document] = field(default_factory=dict)
    ships: dict[str, Draft] = field(default_factory=dict)
    tactics: dict[str, NamedTactics] = field(default_factory=dict)
    # Whether anything that should be here was lost to a mistake that is already reported.
    damaged: bool = False
    # The longest chain of `use` below the file.
    depth: int = 0


class Library:
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = findings
        self.documents: dict[Path, Document] = {}
        self._names: dict[Path, Names] = {}
        self._listings: dict[Path, list[Path]] = {}
        self._opening: list[Path] = []

    def document(self, path: Path) -> Document:
        if path not in self.documents:
            try:
                self.documents[path] = read_document(read_source(path), self.findings)
            except Mistake as mistake:
                self.findings.append(mistake.finding)
                self.documents[path] = Document(mistake.finding.place.source, damaged=True)
        return self.documents[path]

    def names(self, document: Document) -> Names:
        if document.path in self._names:
            return self._names[document.path]
        names = Names(damaged=document.damaged)
        self._opening.append(document.path)
        for use in document.uses:
            try:
                for path in self._used_by(document, use):
                    self._take_in(names, document, use, self.document(path))
            except Mistake as mistake:
                self.findings.append(mistake.finding)
                names.damaged = True
        self._opening.pop()
        self._add(names, document, None)
        self._names[document.path] = names
        return names

    def ship(self, reference: Reference) -> Draft | None:
        return self._find(self._seen_from(reference).ships, reference, "ship")

    def tactics(self, reference: Reference) -> NamedTactics | None:
        return self._find(self._seen_from(reference).tactics, reference, "tactics")

    def _seen_from(self, reference: Reference) -> Names:
        """A name means what it meant in the file where it was written, even when inherited."""
        return self.names(self.documents[reference.place.source.path])

    def _find(self, declared: dict[str, Named], reference: Reference, what: str) -> Named | None:
        if found := declared.get(reference.folded):
            reference.resolved_to(found.name)
        elif not self._seen_from(reference).damaged:
            help = suggest(reference.name, (d.name for d in declared.values()), '"')
            message = f'unknown {what} "{reference.name}"'
            self.findings.append(
                codes.UNKNOWN_NAME.at(reference.place, message, help * bool(declared))
            )
        return found

    def _used_by(self, document: Document, use: Reference) -> list[Path]:
        try:
            path = absolute(document.path.parent / use.name.replace("\\", "/"))
            exists = path.exists()
        except (OSError, RuntimeError):
            exists = False
        if not exists:
            raise codes.UNREADABLE.mistake(use.place, f'there is no "{use.name}" to use')
        if path not in self._listings:
            self._listings[path] = list(ship_files(path))
        if not self._listings[path]:
            raise codes.UNREADABLE.mistake(use.place, f'"{use.name}" holds no .ship file')
        # A file may use the folder that it is in.
        return [file for file in self._listings[path] if file != document.path or file == path]

    def _take_in(self, names: Names, user: Document, use: Reference, used: Document) -> None:
        if used.path in self._opening:
            ring = [*self._opening[self._opening.index(used.path) :], used.path]
            chain = " → ".join(self.documents[path].source.name for path in ring)
            raise codes.CYCLE.mistake(use.place, f"these files use each other: {chain}")
        if used.ruleset and user.ruleset and used.ruleset is not user.ruleset:
            message = f"{used.source.name} is for {used.ruleset.name}, not {user.ruleset.name}"
            raise codes.RULES_MISMATCH.mistake(use.place, message)
        inner = self.names(used) if len(self._opening) <= limits.DEPTH else None
        if inner is None or inner.depth >= limits.DEPTH:
            raise codes.TOO_LARGE.mistake(use.place, f"the limit is {limits.DEPTH} levels of `use`")
        names.depth = max(names.depth, inner.depth + 1)
        names.damaged |= inner.damaged
        for document in inner.documents.values():
            self._add(names, document, use.place)

    def _add(self, names: Names, document: Document, use: Place | None) -> None:
        if document.path in names.documents:
            return
        names.documents[document.path] = document
        kinds: list[tuple[str, dict[str, Any], dict[str, Any]]] = [
            ("ship", names.ships, document.ships),
            ("tactics", names.tactics, document.tactics),
        ]
        for what, seen, declared in kinds:
            for folded, item in declared.items():
                if folded in seen:
                    message = f'{what} "{item.name}" is also declared at {seen[folded].place}'
                    help = "rename one" + (f": {use.file} sees both" if use else "")
                    self.findings.append(codes.DUPLICATE.at(item.place, message, help))
                seen[folded] = item
