"""Where the cursor is in half-typed text: in which block, and after which words."""

from typing import NamedTuple

from shipctl.editor.lines import Line, lines_of
from shipctl.editor.loose_tokens import loose_tokens
from shipctl.editor.vocabulary import AnyRuleset
from shipctl.findings import Place, Source
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement, Token

# Stands in for the statement that is being typed, which seldom parses.
_STAND_IN = "_"
_DEEP_INDENT = " " * 200


class TypingPlace(NamedTuple):
    # The statement as far as the word or name that is being typed, in its block.
    line: Line | None
    # The same block, and the whole file, with a stand-in for that statement.
    stand_in: Line
    lines: list[Line]
    # What a completion replaces: the word, or the name with its quotes. It may be empty.
    replaced: Place
    quoted: bool
    # Whether the name has its closing quote.
    closed: bool


def typing_place(source: Source, offset: int, ruleset: AnyRuleset | None) -> TypingPlace | None:
    """None in a comment, or in the middle of something that is neither a word nor a name."""
    tokens = _statement_around(source.text, offset)
    before = [token for token in tokens if token.start < offset]
    typed, closed = None, False
    if before and offset <= before[-1].end:
        last = before[-1]
        if last.type in ("COMMENT", "NUMBER") or (last.type == "STRING" and offset == last.end):
            return None
        if last.type != "SIGN":
            typed = before.pop()
            # If a later string is open, this one has taken that one's first quote for its last.
            closed = typed.type == "STRING" and tokens[-1].type != "OPEN_STRING"
    if typed and typed.startswith('"""'):
        return None
    end = typed.end if typed and (closed or typed.type == "WORD") else offset
    replaced = Place(source, typed.start if typed else offset, end)
    starts = min(offset, tokens[0].start) if tokens else offset
    ends = max(offset, tokens[-1].end) if tokens else offset
    found = _with_stand_in(Place(source, starts, ends), ruleset)
    if found is None:
        return None
    stand_in, lines = found
    line = None
    if before:
        line = Line(Statement(source, before), stand_in.vocabulary, stand_in.parent, [])
    quoted = typed is not None and typed.type != "WORD"
    return TypingPlace(line, stand_in, lines, replaced, quoted, closed)


def _statement_around(text: str, offset: int) -> list[Token]:
    tokens: list[Token] = []
    for token in loose_tokens(text):
        if token.type != "END":
            tokens.append(token)
        elif token.start >= offset:
            break
        else:
            tokens = []
    return tokens


def _with_stand_in(statement: Place, ruleset: AnyRuleset | None) -> tuple[Line, list[Line]] | None:
    text = statement.source.text
    before, after = text[: statement.start], text[statement.end :]
    # The parser ends an unclosed block at a line that is not indented, but this one is not done.
    if before.endswith("\n"):
        before += _DEEP_INDENT
    # A name without its closing quote may have hidden a `{`, whose `}` is then one too many.
    for rest in (after, ""):
        statements = parse(Source(statement.source.path, before + _STAND_IN + rest), [])
        lines = list(lines_of(statements or (), ruleset))
        for line in lines:
            if line.statement.start == len(before):
                return line, lines
    return None
