"""The files read so far, and the names that each one sees through `use`."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place
from shipctl.language.notes import current_notes
from shipctl.language.words import Reference
from shipctl.loading.boundaries import Boundaries
from shipctl.loading.document import DeclaredShip, Document, NamedTactics
from shipctl.loading.files import absolute, is_ship_file
from shipctl.loading.parses import Parses
from shipctl.loading.reading import file_mistake
from shipctl.loading.workspace import Workspace
from shipctl.model.catalogue import DeclaredPart
from shipctl.suggestions import did_you_mean, suggest

# A set of used files, a bit for each. When thousands of files use one folder of thousands, this
# keeps each from needing a copy of all the folder's names.
Files = int
# "ship", "tactics" or the key of a part, and a folded name.
_Name = tuple[str, str]
# Each suggestion compares a name with all that are in sight, so a run gives only so many.
_MOST_SUGGESTIONS = 30
_HOW_TO_REACH = "copy that file inside, or name it on the command line too"


class View(NamedTuple):
    """What a file sees beside its own declarations."""

    files: Files = 0
    # Whether anything that should be in sight was lost to a mistake that is already reported.
    damaged: bool = False
    # The longest chain of `use` below the file.
    depth: int = 0

    def joined(self, other: "View") -> "View":
        return View(
            self.files | other.files, self.damaged or other.damaged, max(self.depth, other.depth)
        )


class Names(NamedTuple):
    """By folded name."""

    ships: dict[str, DeclaredShip]
    tactics: dict[str, NamedTactics]
    parts: dict[str, dict[str, DeclaredPart]]


def _declared(holder: Document | Names, what: str) -> dict[str, Any]:
    if what == "ship":
        return holder.ships
    return holder.tactics if what == "tactics" else holder.parts.get(what, {})


def _names(document: Document) -> Iterator[_Name]:
    kinds = ("ship", "tactics", *document.parts)
    return ((what, name) for what in kinds for name in _declared(document, what))


def _cycle(cycle: list[Document], use: Reference) -> Mistake:
    chain = " → ".join(document.source.name for document in (*cycle, cycle[0]))
    help = "use only the files that are needed, or keep those in a folder of their own"
    return codes.CYCLE.mistake(use.place, f"these files use each other: {chain}", help)


class Imports:
    def __init__(
        self,
        findings: list[Finding],
        workspace: Workspace | None = None,
        boundaries: Boundaries | None = None,
        parses: Parses | None = None,
    ) -> None:
        """`boundaries` is left out only to read again files that a load has already accepted."""
        self.workspace = workspace or Workspace()
        self._boundaries = boundaries
        self._parses = parses or Parses()
        self.findings = findings
        self.documents: dict[Path, Document] = {}
        self._views: dict[Document, View] = {}
        # By path and rule system: what using it gives, or why it cannot be used.
        self._views_by_use: dict[tuple[Path, object], View | Finding] = {}
        self._files_by_path: dict[Path, dict[Path, None]] = {}
        # The first file to use each folder from within it. A second would make a cycle.
        self._users_from_inside: dict[Path, Document] = {}
        self._being_read: list[Document] = []
        # The start of each file that a path brings in, as the definitions of a `use`.
        self._file_starts: dict[Path, dict[Place, None]] = {}
        # The used files in the order of their bits, each after all that it uses.
        self._used: list[Document] = []
        self._bits: dict[Document, int] = {}
        # The used files that declare each name, and the names that more than one declares.
        self._declaring_files: dict[_Name, Files] = {}
        self._declared_twice: dict[_Name, None] = {}
        self._searched_for_clashes: set[Files] = {0}
        self._suggestions = 0

    def document(self, path: Path) -> Document:
        if path not in self.documents:
            try:
                if os.path.islink(path):
                    self._check_link(path)
                source = self.workspace.source(path)
                self.documents[path] = self._parses.document(source, self.findings)
            except Mistake as mistake:
                self.findings.append(mistake.finding)
                source = mistake.finding.place.source
                self.documents[path] = Document(source, damaged=True, unparsed=[mistake.finding])
        return self.documents[path]

    def _check_link(self, path: Path) -> None:
        """Findings quote their lines, so a link must not put just any file into a CI log."""
        if boundary := self._boundaries and self._boundaries.crossed(path, path):
            message = f"this is a link that leads out of its {boundary.what}"
            raise file_mistake(codes.UNREADABLE, path, message, _HOW_TO_REACH)
        if not is_ship_file(os.path.realpath(path)):
            raise file_mistake(codes.UNREADABLE, path, "this is a link, and not to a .ship file")

    def view(self, document: Document) -> View:
        if document not in self._views:
            view = View(damaged=document.damaged)
            self._being_read.append(document)
            for use in document.uses:
                try:
                    view = view.joined(self._view_of_use(document, use))
                except Mistake as mistake:
                    self.findings.append(mistake.finding)
                    view = view._replace(damaged=True)
            self._being_read.pop()
            self._views[document] = view
            if view.files:
                self._check_clashes(document, view.files)
        return self._views[document]

    def names(self, document: Document) -> Names:
        """All that a file can refer to. To find one name, `ship` and `tactics` are far quicker."""
        names = Names({}, {}, {})
        for holder in (*self.among(self.view(document).files), document):
            names.ships.update(holder.ships)
            names.tactics.update(holder.tactics)
            for word, of_one_kind in holder.parts.items():
                names.parts.setdefault(word, {}).update(of_one_kind)
        return names

    def among(self, files: Files) -> Iterator[Document]:
        while files:
            lowest = files & -files
            yield self._used[lowest.bit_length() - 1]
            files ^= lowest

    def only(self, document: Document) -> Files:
        """The set of one file, which is thereby counted as used."""
        if document not in self._bits:
            self._bits[document] = len(self._used)
            self._used.append(document)
            alone = 1 << self._bits[document]
            for name in _names(document):
                if name in self._declaring_files:
                    self._declared_twice[name] = None
                self._declaring_files[name] = (
                    self._declaring_files[name] | alone if name in self._declaring_files else alone
                )
        return 1 << self._bits[document]

    def ship(self, reference: Reference) -> DeclaredShip | None:
        found: DeclaredShip | None = self._find("ship", reference)
        return found

    def tactics(self, reference: Reference) -> NamedTactics | None:
        found: NamedTactics | None = self._find("tactics", reference)
        return found

    def part(
        self, word: str, reference: Reference, others: Iterable[str], may_be_lost: bool
    ) -> DeclaredPart | None:
        """`others` are more names to suggest. With `may_be_lost`, none is reported missing."""
        found: DeclaredPart | None = self._find(word, reference, others, may_be_lost)
        return found

    def _find(
        self, what: str, reference: Reference, others: Iterable[str] = (), may_be_lost: bool = False
    ) -> Any:
        """A name means what it meant in the file where it was written, even when inherited."""
        document, name = self.documents[reference.place.source.path], reference.folded
        view = self.view(document)
        for holder in (document, *self._files_declaring((what, name), view.files)):
            if found := _declared(holder, what).get(name):
                reference.resolved_to(found.name)
                return found
        if not view.damaged and not may_be_lost:
            self._suggestions += 1
            names = []
            if self._suggestions <= _MOST_SUGGESTIONS:
                seen = _declared(self.names(document), what).values()
                names = [*others, *(item.name for item in seen)]
            help = suggest(reference.name, names, '"') if names else ""
            message = f'unknown {what} "{reference.name}"'
            self.findings.append(codes.UNKNOWN_NAME.at(reference.place, message, help))
        return None

    def _files_declaring(self, name: _Name, files: Files) -> Iterator[Document]:
        return self.among(self._declaring_files.get(name, 0) & files)

    def _view_of_use(self, user: Document, use: Reference) -> View:
        """What one `use` brings into sight."""
        path = self._locate(user, use)
        used_files = self._files_by_path[path]
        # A file may use the folder that it is in, and then sees all of it but itself.
        inside = user.path in used_files and user.path != path
        if inside and (other := self._users_from_inside.setdefault(path, user)) is not user:
            raise _cycle([other, user], use)
        key = (path, user if inside else user.ruleset)
        if key not in self._views_by_use:
            view = View()
            for file in used_files:
                used = self.document(file)
                if used.ruleset and user.ruleset and used.ruleset is not user.ruleset:
                    message = f"{used.source.name} is for another rule system, {used.ruleset.name}"
                    self._views_by_use[key] = codes.RULES_MISMATCH.at(use.place, message)
                    break
                if used is not user or not inside:
                    view = view.joined(self._view_through(use, used))
            self._views_by_use.setdefault(key, view)
        found = self._views_by_use[key]
        if isinstance(found, Finding):
            raise Mistake(found._replace(place=use.place))
        if path not in self._file_starts:
            starts = (Place(self.documents[file].source, 0, 0) for file in used_files)
            self._file_starts[path] = dict.fromkeys(starts)
        current_notes().definitions[use.place] = self._file_starts[path]
        return found

    def _locate(self, user: Document, use: Reference) -> Path:
        followed = self.workspace.follow(user.path.parent, use.name)
        typed = followed.path
        # This comes first, so that a finding does not tell which files exist outside.
        if boundary := self._boundaries and self._boundaries.crossed(user.path, typed):
            message = f'"{use.name}" is outside this file\'s {boundary.what}'
            raise codes.UNREADABLE.mistake(use.place, message, _HOW_TO_REACH)
        if not self.workspace.exists(typed):
            with_suffix = self.workspace.follow(user.path.parent, f"{use.name}.ship")
            lacks_suffix = self.workspace.exists(with_suffix.path)
            help = did_you_mean(with_suffix.spelled, '"') if lacks_suffix else ""
            raise codes.UNREADABLE.mistake(use.place, f'there is no "{use.name}" to use', help)
        if followed.in_wrong_case:
            message = f'"{use.name}" {followed.case_problem}'
            raise codes.UNREADABLE.mistake(use.place, message, followed.case_help)
        path = absolute(typed)
        if path not in self._files_by_path:
            usable = self.workspace.is_folder(path) or is_ship_file(path.name)
            self._files_by_path[path] = dict.fromkeys(
                self.workspace.ship_files(path) if usable else ()
            )
        if not self._files_by_path[path]:
            message = f'"{use.name}" is neither a .ship file nor a folder that holds one'
            raise codes.UNREADABLE.mistake(use.place, message)
        return path

    def _view_through(self, use: Reference, used: Document) -> View:
        if used in self._being_read:
            raise _cycle(self._being_read[self._being_read.index(used) :], use)
        inner = self.view(used) if len(self._being_read) <= limits.DEPTH else None
        if inner is None or inner.depth >= limits.DEPTH:
            raise codes.TOO_LARGE.mistake(use.place, f"the limit is {limits.DEPTH} levels of `use`")
        return View(inner.files | self.only(used), inner.damaged, inner.depth + 1)

    def _check_clashes(self, user: Document, files: Files) -> None:
        for name in _names(user):
            for holder in self._files_declaring(name, files):
                self._clash(name, holder, user)
                break
        if files not in self._searched_for_clashes:
            self._searched_for_clashes.add(files)
            for name in self._declared_twice:
                holders = self._files_declaring(name, files)
                first = next(holders, user)
                for later in holders:
                    self._clash(name, first, later)

    def _clash(self, name: _Name, first: Document, later: Document) -> None:
        what, folded = name
        item = _declared(later, what)[folded]
        earlier: Place = _declared(first, what)[folded].place
        message = f'{what} "{item.name}" is also declared at {earlier}'
        help = "rename one: through `use`, one file sees both"
        self.findings.append(codes.DUPLICATE.at(item.place, message, help))
