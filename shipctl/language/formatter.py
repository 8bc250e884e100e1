"""The canonical layout. It keeps the author's choice of what shares a line, and every comment."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from shipctl.findings import Source
from shipctl.language.notes import Spelling
from shipctl.language.parser import tokens_of
from shipctl.language.syntax import Token
from shipctl.language.syntax_errors import DIVISION
from shipctl.language.words import quote, ungrouped, unquote

INDENT = "  "
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "=": "==", "×": "*"}
_KEYWORDS = ("IF", "FOR", "OR", "AND", "NOT", "UNIT")
# After any of these a minus subtracts; elsewhere it negates, and takes no space after it.
_OPERANDS = ("NUMBER", "PERCENT", "UNIT", "MONEY", "DOTS", "NAME", "RPAR")
_GROUPED_NUMBER = re.compile(r"[0-9][0-9,_]*(?:\.[0-9]+)?")


class _Piece(NamedTuple):
    # The grammar's name for the token, or COMMENT, NEWLINE, SEMICOLON or NEGATION.
    kind: str
    text: str


@dataclass(slots=True)
class _Line:
    depth: int
    code: list[str]
    comment: str = ""


def format_source(source: Source, spellings: Mapping[int, Spelling]) -> str:
    """For a file without syntax errors. `spellings` are those that its readers noted."""
    lines = _lay_out(_with_braces_raised(_pieces(source, spellings)))
    written: list[str] = []
    # The comments that end a run of lines start in one column.
    for commented, run in groupby(lines, lambda line: bool(line.code and line.comment)):
        rows = [(INDENT * line.depth + "".join(line.code), line.comment) for line in run]
        column = max((len(code) for code, _ in rows if len(code) < 80), default=0)
        written += (
            f"{code.ljust(column)}  {comment}" if commented else (code + comment).rstrip()
            for code, comment in rows
        )
    return "".join(f"{line}\n" for line in written)


def _pieces(source: Source, spellings: Mapping[int, Spelling]) -> Iterator[_Piece]:
    done, before = 0, ""
    for token in tokens_of(source):
        start, end = token.start, token.end
        if start < done:
            # A later word of a keyword that has been respelt whole.
            continue
        if comment := source.text[done:start].strip():
            yield _Piece("COMMENT", comment)
        done, text = spellings.get(start) or (end, _clean(token))
        kind = {"\n": "NEWLINE", ";": "SEMICOLON"}.get(token[0], token.type)
        if kind == "MINUS" and before not in _OPERANDS:
            kind = "NEGATION"
        if text:
            yield _Piece(kind, text)
            before = kind
    if comment := source.text[done:].strip():
        yield _Piece("COMMENT", comment)


def _clean(token: Token) -> str:
    if token.type == "STRING":
        text = unquote(token)
        return token if '"' in text else quote(text)
    if token.type in _KEYWORDS:
        return token.lower()
    if token.type in ("COMPARE", "TIMES"):
        return _SIGNS.get(token, token)
    if token.type in ("SIGNED", "NUMBER", "SPAN", "MINUS"):
        text = "".join(token.split()).replace("−", "-")
        return _GROUPED_NUMBER.sub(lambda digits: ungrouped(digits[0]) or digits[0], text)
    if token.type == "MONEY" and len(token) < 30 and (ungrouped(token[1:]) or "").isdigit():
        return f"${int(token[1:].replace(',', '')):,}"
    return token.replace("●", "•").rstrip("○")


def _with_braces_raised(pieces: Iterator[_Piece]) -> list[_Piece]:
    """Each `{` straight after its statement. Comments that stood between them go inside."""
    raised: list[_Piece] = []
    for piece in pieces:
        between = []
        while piece.kind == "LBRACE" and raised[-1].kind in ("NEWLINE", "SEMICOLON", "COMMENT"):
            between.append(raised.pop())
        between.reverse()
        while between and between[-1].kind != "COMMENT":
            between.pop()
        raised += (piece, *between)
    return raised


def _multiline_braces(pieces: list[_Piece]) -> set[int]:
    """The positions of both braces of each block that spans lines."""
    multiline, opened, last_break = set(), [], -1
    for position, piece in enumerate(pieces):
        if piece.kind == "LBRACE":
            opened.append(position)
        elif piece.kind == "RBRACE":
            if last_break > (opening := opened.pop()):
                multiline |= {opening, position}
        elif piece.kind in ("NEWLINE", "COMMENT"):
            last_break = position
    return multiline


def _lay_out(pieces: list[_Piece]) -> list[_Line]:
    multiline = _multiline_braces(pieces)
    lines: list[_Line] = []
    depth, before = 0, ""
    # The line ends that were typed since the last piece, and those that the layout calls for.
    typed, required = 0, 1
    semicolon = False
    for position, (kind, text) in enumerate(pieces):
        if kind in ("NEWLINE", "SEMICOLON"):
            typed += kind == "NEWLINE"
            semicolon |= kind == "SEMICOLON"
            continue
        closing = kind == "RBRACE" and position in multiline
        depth -= 1 if closing else 0
        if kind == "COMMENT" and lines and not typed and not lines[-1].comment:
            # Without the `;` that stood before it, `// 2` would look like division.
            lines[-1].comment = f"#{text[2:]}" if semicolon and DIVISION.match(text) else text
        elif typed or required or closing:
            if max(typed, required) > 1 and lines and before != "LBRACE" and not closing:
                lines.append(_Line(0, []))
            lines.append(_Line(depth, [], text) if kind == "COMMENT" else _Line(depth, [text]))
            required = 0
        else:
            lines[-1].code += (_gap(before, kind, semicolon), text)
        if kind == "COMMENT":
            required = max(required, 1)
        elif position in multiline:
            depth += 0 if closing else 1
            required = 2 if closing and not depth else 1
        if kind != "COMMENT" or not lines[-1].code:
            before = kind
        typed, semicolon = 0, False
    return lines


def _gap(before: str, kind: str, semicolon: bool) -> str:
    if semicolon and before != "LBRACE" and kind != "RBRACE":
        return "; "
    tight = (
        before in ("LPAR", "DOT", "NEGATION")
        or kind in ("RPAR", "DOT", "PERCENT", "DEGREES")
        or (before, kind) in (("NAME", "LPAR"), ("LBRACE", "RBRACE"))
    )
    return "" if tight else " "
