"""Semantic tokens. A word that means nothing where it stands gets none, and so stands out."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from shipctl.editor import forms
from shipctl.editor.buffers import Buffers
from shipctl.editor.lines import Line
from shipctl.editor.loose_tokens import loose_tokens
from shipctl.editor.projects import Check
from shipctl.editor.vocabulary import Role
from shipctl.findings import Place
from shipctl.language.syntax import Token, place_of
from shipctl.language.words import squash

TOKEN_TYPES = (
    *("keyword", "property", "function", "variable", "enumMember", "class", "namespace"),
    *("string", "number", "operator", "comment"),
)
LEGEND = types.SemanticTokensLegend(list(TOKEN_TYPES), [])
_BY_ROLE = {
    Role.DECLARATION: "keyword",
    Role.KEY: "property",
    Role.ORDER: "function",
    Role.STATE: "variable",
}
_BY_DEFINITION = {
    "ship": "class",
    "placed ship": "class",
    "tactics": "function",
    "side": "namespace",
}
_BY_TOKEN = {
    "STRING": "string",
    "NAME": "variable",
    **dict.fromkeys(("FOR", "OR", "AND", "NOT"), "keyword"),
    **dict.fromkeys(("COMPARE", "PLUS", "MINUS", "TIMES"), "operator"),
    **dict.fromkeys(("NUMBER", "SIGNED", "MONEY", "DICE", "DOTS", "SPAN"), "number"),
    **dict.fromkeys(("PERCENT", "DEGREES", "UNIT"), "number"),
}


def semantic_tokens(check: Check, path: Path, buffers: Buffers) -> types.SemanticTokens:
    data: list[int] = []
    previous = types.Position(0, 0)
    kinds = _classified(check, path)
    for place in sorted(kinds, key=lambda place: place.start):
        kind = kinds[place]
        for piece in _line_by_line(place):
            span = buffers.range(piece)
            start, down = span.start, span.start.line - previous.line
            across = start.character if down else start.character - previous.character
            data += (down, across, span.end.character - start.character, TOKEN_TYPES.index(kind), 0)
            previous = start
    return types.SemanticTokens(data)


def _classified(check: Check, path: Path) -> dict[Place, str]:
    source, symbols = check.document(path).source, check.fleet.symbols
    kinds: dict[Place, str] = {}
    for line in check.lines(path):
        for token, kind in _kinds_in(line):
            place = place_of(source, token)
            referred = symbols.references.get(place)
            if meant := referred[0] if referred else symbols.definitions.get(place):
                kind = _BY_DEFINITION.get(meant.what, kind)
            if kind:
                kinds[place] = kind
    # The parser keeps neither comments nor `if`.
    taken = {offset for place in kinds for offset in range(place.start, place.end)}
    for token in loose_tokens(source.text):
        kind = "comment" if token.type == "COMMENT" else "keyword" if token.lower() == "if" else ""
        if kind and taken.isdisjoint(range(token.start, token.end)):
            kinds[place_of(source, token)] = kind
    return kinds


def _kinds_in(line: Line) -> Iterator[tuple[Token, str]]:
    tokens, term = line.tokens, line.term
    arguments = term.arguments if term else ()
    keywords = forms.keywords(arguments)
    for index, token in enumerate(tokens):
        if term and index < line.key_length:
            yield token, _BY_ROLE[term.role]
        elif token.type == "WORD" and squash(token) in keywords:
            yield token, "keyword" if keywords[squash(token)] else "enumMember"
        elif token.type == "WORD" and forms.takes_any_word(arguments):
            yield token, "enumMember"
        elif token.type == "NAME" and tokens[index + 1 : index + 2] == ["("]:
            yield token, "function"
        else:
            yield token, _BY_TOKEN.get(token.type, "")


def _line_by_line(place: Place) -> Iterator[Place]:
    """Few editors take a token that spans lines."""
    start = place.start
    for text in place.text.split("\n"):
        if text:
            yield Place(place.source, start, start + len(text))
        start += len(text) + 1
