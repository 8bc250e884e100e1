"""A ship or an engagement as source text, alone or with all that it names."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from shipctl.experiments.file_changes import FileChange
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold, quote, unquote
from shipctl.loading.files import absolute
from shipctl.loading.workspace import Workspace


class Declarations:
    """The top-level statements that a file can see, once the edits are made."""

    def __init__(self, file: Path, edits: list[FileChange]) -> None:
        workspace = Workspace({edit.path: edit.after for edit in edits})
        self._statements: dict[tuple[str, str], Statement] = {}
        paths = [file]
        for path in paths:
            for statement in parse(workspace.source(path), []) or ():
                names = [unquote(token) for token in statement.tokens if token.type == "STRING"]
                if names and statement.word == "use":
                    used = absolute(workspace.follow(path.parent, names[0]).path)
                    paths += (p for p in workspace.ship_files(used) if p not in paths)
                elif names:
                    self._statements.setdefault((statement.word, fold(names[0])), statement)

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


def _references(statement: Statement) -> Iterator[tuple[str, str]]:
    """What it may name, each as the word that would declare it and its folded name."""
    word, tokens = statement.word, statement.tokens
    for before, token in pairwise(tokens):
        if token.type == "STRING" and (word in ("ship", "tactics") or before.casefold() == "from"):
            yield word, fold(unquote(token))
    for inner in statement.block or ():
        yield from _references(inner)


def _moved(statement: Statement, out: Path) -> str:
    """Its text, with the path of any image counted from the new file."""
    text, folder = statement.source.text, statement.source.path.parent
    for inner in statement.block or ():
        if inner.word == "image":
            token = inner.tokens[-1]
            image = folder / Reference(unquote(token)).as_path
            # No relative path leads to another drive.
            with suppress(ValueError):
                image = Path(os.path.relpath(image, absolute(out).parent))
            path = image.as_posix()
            return (
                text[statement.start : token.start] + quote(path) + text[token.end : statement.end]
            )
    return text[statement.start : statement.end]
