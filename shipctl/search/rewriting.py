"""A design that the search found, as the new text of its files."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import unified_diff
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from shipctl.experiments.write_back import design_text, rewrite_engagement, rewrite_ship
from shipctl.files import write_whole
from shipctl.findings import Refusal, Severity, Source
from shipctl.language.parser import parse
from shipctl.language.secrets import masked_lines
from shipctl.language.syntax import Statement
from shipctl.language.words import fold, quote, unquote
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.files import absolute
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import load_fleet
from shipctl.loading.parses import Parses
from shipctl.loading.workspace import Workspace
from shipctl.search.dimensions import Point
from shipctl.search.space import Space


class Edit(NamedTuple):
    """One file, before and after."""

    source: Source
    text: str

    def diff(self, secrets: bool) -> Iterator[str]:
        new = Workspace({self.source.path: self.text}).source(self.source.path)
        before, after = (s.lines if secrets else masked_lines(s.text) for s in (self.source, new))
        return unified_diff(before, after, self.source.name, self.source.name, n=2, lineterm="")


class Rewriter:
    def __init__(self, fleet: Fleet, space: Space) -> None:
        self._fleet, self._space, self._parses = fleet, space, Parses()
        vessel = space.stages[0].engagement.vessels[0].vessel
        campaigns = [campaign.place.source.path for campaign in vessel.origin.campaigns]
        # A campaign that is not above the ship was named by `--campaign`.
        file = vessel.design.place.source.path
        self._pinned = next((c for c in campaigns[:1] if not file.is_relative_to(c.parent)), None)
        self._loaded = self._load({})

    def _load(self, texts: Mapping[Path, str]) -> Fleet:
        return load_fleet(self._fleet.files, self._pinned, None, texts, self._parses)

    def edits(self, point: Point) -> list[Edit] | None:
        """None if the files would have a new warning or error. No other ship is changed: one that
        is `from` a refitted ship is given the keys that it had.
        """
        space, texts = self._space, dict[Path, str]()
        if changes := space.engagement_changes(point):
            engagement = space.stages[0].engagement
            texts = rewrite_engagement(engagement, engagement.changed(changes))
        wanted = {_identity(ship): ship for ship in (*self._fleet.ships, *self._fleet.used_ships)}
        for number, subject in enumerate(space.subjects):
            wanted[_identity(subject.vessel)] = space.refitted(point, number)
        unwritten = [_identity(subject.vessel) for subject in space.subjects]
        fleet = self._load(texts)
        for _ in range(len(wanted) ** 2):
            ships = {_identity(ship): ship for ship in (*fleet.ships, *fleet.used_ships)}
            names = (name for name in (*unwritten, *wanted) if name in ships)
            wrong = next((n for n in names if _keys(ships[n]) != _keys(wanted[n])), None)
            if wrong is None:
                break
            path, _ = wrong
            text = rewrite_ship(ships[wrong], wanted[wrong], texts)
            if text == texts.get(path):
                return None
            texts[path] = text
            fleet = self._load(texts)
        if _complaints(fleet) - _complaints(self._loaded):
            return None
        return [Edit(Workspace().source(path), text) for path, text in texts.items()]


def _identity(vessel: AnyVessel) -> tuple[Path, str]:
    return vessel.design.place.source.path, vessel.name


def _keys(vessel: AnyVessel) -> list[list[str]]:
    """Word by word, since a block's indent depends on where it stands."""
    return [text.split() for text in design_text(vessel) if not text.startswith("drop ")]


def _complaints(fleet: Fleet) -> Counter[tuple[str, Path]]:
    found = (finding for finding in fleet.findings if finding.severity != Severity.NOTE)
    return Counter((finding.code.name, finding.place.source.path) for finding in found)


def write_in_place(edits: list[Edit]) -> None:
    """If one file cannot be written, those before it are put back."""
    for source, _ in edits:
        if Workspace().source(source.path).text != source.text:
            raise Refusal(f"{source.name} has changed since it was loaded")
    written: dict[Path, bytes] = {}
    try:
        for source, text in edits:
            before = source.path.read_bytes()
            write_whole(source.path, text.encode())
            written[source.path] = before
    except BaseException:
        for path, before in written.items():
            write_whole(path, before)
        raise


class Declarations:
    """The top-level statements that a file can see, once the edits are made."""

    def __init__(self, file: Path, edits: list[Edit]) -> None:
        workspace = Workspace({edit.source.path: edit.text for edit in edits})
        self._statements: dict[tuple[str, str], Statement] = {}
        paths = [file]
        for path in paths:
            for statement in parse(workspace.source(path), []) or ():
                names = [unquote(token) for token in statement.tokens if token.type == "STRING"]
                if names and _word(statement) == "use":
                    used = absolute(workspace.follow(path.parent, names[0]).path)
                    paths += (p for p in workspace.ship_files(used) if p not in paths)
                elif names:
                    self._statements.setdefault((_word(statement), fold(names[0])), statement)

    def text(self, word: str, name: str) -> str:
        statement = self._statements[word, fold(name)]
        return statement.source.text[statement.start : statement.end] + "\n"

    def standing_alone(self, word: str, name: str, rules: str, out: Path) -> str:
        """A file for `out`, with one declaration and all those that it names."""
        needed = [self._statements[word, fold(name)]]
        for statement in needed:
            named = map(self._statements.get, _references(statement))
            needed += (each for each in dict.fromkeys(named) if each and each not in needed)
        texts = [_moved(statement, out) for statement in reversed(needed)]
        return "\n\n".join([f"rules {rules}", *texts]) + "\n"


def _word(statement: Statement) -> str:
    return statement.tokens[0].casefold()


def _references(statement: Statement) -> Iterator[tuple[str, str]]:
    """What it may name, each as the word that would declare it and its folded name."""
    word, tokens = _word(statement), statement.tokens
    for before, token in pairwise(tokens):
        if token.type == "STRING" and (word in ("ship", "tactics") or before.casefold() == "from"):
            yield word, fold(unquote(token))
    for inner in statement.block or ():
        yield from _references(inner)


def _moved(statement: Statement, out: Path) -> str:
    """Its text, with the path of any image counted from the new file."""
    text, folder = statement.source.text, statement.source.path.parent
    for inner in statement.block or ():
        if _word(inner) == "image":
            token = inner.tokens[-1]
            image = folder / unquote(token).replace("\\", "/")
            # No relative path leads to another drive.
            with suppress(ValueError):
                image = Path(os.path.relpath(image, absolute(out).parent))
            path = image.as_posix()
            return (
                text[statement.start : token.start] + quote(path) + text[token.end : statement.end]
            )
    return text[statement.start : statement.end]
