"""Replacing, removing and adding statements in a file's text, and leaving all else as it is."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from shipctl.findings import Place, Refusal, Source
from shipctl.language.formatter import INDENT
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement
from shipctl.language.words import BYTE_ORDER_MARK

_LINE_END = re.compile(r"\r\n|\r|\n")
_COMMENT = re.compile(r"(?:#|//)[^\r\n]*")
_SPACE = r"[^\S\r\n]*"
_SEMICOLON = re.compile(rf"{_SPACE};{_SPACE}")
_NOTHING_MORE_ON_THE_LINE = re.compile(rf"(?:[^\S\r\n]|;)*(?:{_COMMENT.pattern})?(?=[\r\n])")
_REST_OF_A_BLANK_LINE = re.compile(rf"{_SPACE}(?:{_LINE_END.pattern})")


class _Edit(NamedTuple):
    offset: int
    make: Callable[[], None]


class SourceEditor:
    """Edits are gathered first, and then made from the end of the file to its start.

    That keeps each one's offsets true until its turn comes.
    """

    def __init__(self, source: Source, unsaved: str | None = None) -> None:
        """A Source has lost its line ends and byte order mark, so its file is read again, unless
        it was loaded from text that is `unsaved`.
        """
        try:
            self._text = unsaved or source.path.read_bytes().decode(errors="replace")
        except OSError as error:
            raise Refusal(f"{source.name} cannot be read: {error.strerror}") from None
        if _LINE_END.sub("\n", self._text.removeprefix(BYTE_ORDER_MARK)) != source.text:
            raise Refusal(f"{source.name} has changed since it was loaded")
        self._source = source
        self._statements = {s.start: s for s in _with_inner(parse(source, []) or ())}
        self._first = int(self._text.startswith(BYTE_ORDER_MARK))
        pairs = enumerate(re.finditer("\r\n", self._text))
        # The offsets in the Source of the line ends that are two characters in the file.
        self._long_ends = [pair.start() - self._first - earlier for earlier, pair in pairs]
        first_end = _LINE_END.search(self._text)
        self._line_end = first_end[0] if first_end else "\n"
        self._edits: list[_Edit] = []

    def statement_at(self, place: Place) -> Statement:
        return self._statements[place.start]

    def replace(self, statement: Statement, start: int, text: str) -> None:
        """From `start` to its end. Any comments that were in there are put above it."""
        self._edits.append(_Edit(statement.start, partial(self._replace, statement, start, text)))

    def remove(self, statement: Statement) -> None:
        """Its comments stay."""
        self._edits.append(_Edit(statement.start, partial(self._remove, statement)))

    def add(self, outer: Statement, after: Statement | None, texts: Sequence[str]) -> None:
        """New statements in `outer`'s block: after one that is there, or None if it is empty."""
        if after is None:
            self._edits.append(_Edit(outer.end - 1, partial(self._fill, outer, texts)))
        else:
            self._edits.append(_Edit(after.end, partial(self._add_after, after, texts)))

    def finish(self) -> str:
        """The file's new text. Encoded as UTF-8, it has the byte order mark that the file had."""
        while self._edits:
            self._edits.sort(key=lambda edit: edit.offset)
            self._edits.pop().make()
        return self._text

    def _replace(self, statement: Statement, start: int, text: str) -> None:
        begin = self._offset(statement.start)
        comments = "".join(f"{comment}\n" for comment in self._comments_in(statement))
        kept = self._text[begin : self._offset(start)]
        self._splice(
            begin, self._offset(statement.end), comments + kept + text, self._indent(begin)
        )

    def _remove(self, statement: Statement) -> None:
        text, start, end = self._text, self._offset(statement.start), self._offset(statement.end)
        line_start = self._line_start(start)
        before = text[line_start:start].rstrip()
        semicolon = _SEMICOLON.match(text, end)
        end = semicolon.end() if semicolon else end
        if comments := self._comments_in(statement):
            rest = "" if _REST_OF_A_BLANK_LINE.match(text, end) else "\n"
            self._splice(start, end, "\n".join(comments) + rest, self._indent(start))
            return
        blank = _REST_OF_A_BLANK_LINE.match(text, end)
        if not before and blank:
            start, end = line_start, blank.end()
        elif before and (blank or not semicolon):
            start = line_start + len(before.removesuffix(";").rstrip())
        elif not before:
            end += len(text[end:]) - len(text[end:].lstrip(" \t"))
        self._splice(start, end, "", "")

    def _add_after(self, after: Statement, texts: Sequence[str]) -> None:
        start, end = self._offset(after.start), self._offset(after.end)
        if rest := _NOTHING_MORE_ON_THE_LINE.match(self._text, end):
            lines = "".join(f"\n{text}" for text in texts)
            self._splice(rest.end(), rest.end(), lines, self._indent(start))
        else:
            self._splice(end, end, "".join(f"; {text}" for text in texts), self._indent(start))

    def _fill(self, outer: Statement, texts: Sequence[str]) -> None:
        end, indent = self._offset(outer.end), self._indent(self._offset(outer.start))
        if outer.block is None:
            self._splice(end, end, f" {{ {'; '.join(texts)} }}", indent)
            return
        brace, line_start = end - 1, self._line_start(end - 1)
        if before := self._text[line_start:brace].rstrip():
            self._splice(line_start + len(before), brace, f" {'; '.join(texts)} ", indent)
        else:
            lines = INDENT + "\n".join(texts).replace("\n", f"\n{INDENT}") + "\n"
            self._splice(line_start, brace, indent + lines, indent)

    def _splice(self, start: int, end: int, text: str, indent: str) -> None:
        text = text.replace("\n", self._line_end + indent)
        self._text = self._text[:start] + text + self._text[end:]

    def _offset(self, in_source: int) -> int:
        return self._first + in_source + bisect_left(self._long_ends, in_source)

    def _line_start(self, offset: int) -> int:
        return max(self._first, *(self._text.rfind(end, 0, offset) + 1 for end in "\r\n"))

    def _indent(self, offset: int) -> str:
        line = self._text[self._line_start(offset) : offset]
        return line[: len(line) - len(line.lstrip())]

    def _comments_in(self, statement: Statement) -> list[str]:
        """Outside the words of its statements, a `#` or a `//` can only start a comment."""
        places = [inner.place for inner in _with_inner([statement])]
        ends = [*(place.start for place in places[1:]), statement.end]
        gaps = zip(places, ends, strict=True)
        return [
            c for place, end in gaps for c in _COMMENT.findall(self._source.text, place.end, end)
        ]


class SourceEditors(dict[Source, SourceEditor]):
    """One for each file, made when it is first asked for."""

    def __missing__(self, source: Source) -> SourceEditor:
        return self.setdefault(source, SourceEditor(source))


def _with_inner(statements: Iterable[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from _with_inner(statement.block or ())
