"""Text to statements, carrying on past each syntax error so that one run finds them all."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place, Source
from shipctl.language.syntax import Node, Statement, place_of
from shipctl.language.syntax_errors import (
    UNCLOSED_STRING,
    describe,
    doubled_slash,
    too_deep,
    unclosed,
    unopened,
)

# Past this many, the file is probably not a .ship file at all.
MOST_SYNTAX_ERRORS = 50
# No level of nesting takes more of the parser's stack than this; only `not not …` can go beyond.
_DEEPEST_STACK = 16 * limits.DEPTH
_REST_OF_STATEMENT = re.compile(
    r"""
    (?: "[^"{}]*"(?=[^\S\n]*(?:[\n;}]|$))      # a string that was meant to span lines,
      | ["“'‘][^"{}\n]*$                       # or that is open to the end of its line
    )?
    (?: "{3}[\s\S]*?"{3} | "[^"\n]*" | “[^“”\n]*” | (?:\#|//)[^\n]* | [^\n;{}] )*+
    """,
    re.VERBOSE | re.MULTILINE,
)
_NESTING = {"LBRACE": 1, "LPAR": 1, "RBRACE": -1, "RPAR": -1}


class _Block(NamedTuple):
    opening: Token
    statements: list[Any]
    closing: Token


class _Line(NamedTuple):
    tokens: list[Token]
    expression: Node | None
    block: _Block | None


class _Builder(Transformer[Token, Any]):
    """Runs inside the parser, so that no tree is built."""

    def start(self, parts: list[Any]) -> list[Any]:
        return parts

    def block(self, parts: list[Any]) -> _Block:
        return _Block(parts[0], parts[1:-1], parts[-1])

    def line(self, parts: list[Any]) -> _Line:
        block = parts.pop() if type(parts[-1]) is _Block else None
        condition = parts.pop() if type(parts[-1]) is Node else None
        return _Line(parts, condition, block)

    broken = line

    def condition(self, parts: list[Any]) -> Node:
        return cast(Node, parts[1])

    def check(self, parts: list[Any]) -> _Line:
        expression = next(part for part in parts if type(part) is Node)
        return _Line([part for part in parts if part is not expression], expression, None)

    def __default__(self, data: str, children: list[Any], meta: Any) -> Any:
        if data.startswith("_"):
            return super().__default__(data, children, meta)  # type: ignore[no-untyped-call]
        first, last = children[0], children[-1]
        start = first.start if type(first) is Node else first.start_pos
        end = last.end if type(last) is Node else last.end_pos
        return Node(str(data), children, start, end)


@cache
def grammar() -> Lark:
    text = files("shipctl.grammar").joinpath("ship.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", transformer=_Builder())


def parse(source: Source, findings: list[Finding]) -> list[Statement] | None:
    """The file's statements, or None if its braces or its depth leave no shape to read."""
    try:
        return _statements(source, _drive(source, findings), findings)
    except Mistake as mistake:
        findings.append(mistake.finding)
        return None


def tokens_of(source: Source) -> Iterator[Token]:
    """Every token but the comments, of a file that has no syntax error."""
    return grammar().parse_interactive(source.text).iter_parse()


def _drive(source: Source, findings: list[Finding]) -> list[Any]:
    parser = grammar().parse_interactive(source.text)
    state = parser.parser_state
    feed, stack = state.feed_token, state.state_stack
    depth = 0
    braces: list[Token] = []
    for _ in range(MOST_SYNTAX_ERRORS):
        try:
            for token in parser.lexer_thread.lex(state):  # type: ignore[no-untyped-call]
                feed(token)
                if token.type in _NESTING:
                    depth += _NESTING[token.type]
                    if token in "{}":
                        braces.append(token)
                if depth > limits.DEPTH or len(stack) > _DEEPEST_STACK:
                    raise too_deep(place_of(source, token))
            end = len(source.text)
            return cast(list[Any], feed(Token("$END", "", end, end_pos=end), True))
        except (UnexpectedCharacters, UnexpectedToken) as error:
            _recover(source, parser, error, braces, findings)
            depth = len(_open_braces(state))
    here = findings[-1].place
    raise codes.SYNTAX.mistake(here, "too many syntax errors", "is this a .ship file?")


def _open_braces(state: Any) -> list[Token]:
    kinds = [(v, v.type) for v in state.value_stack if type(v) is Token]
    opened = [token for token, kind in kinds if kind == "LBRACE"]
    return opened[: len(opened) - sum(kind == "RBRACE" for _, kind in kinds)]


def _recover(
    source: Source,
    parser: Any,
    error: UnexpectedCharacters | UnexpectedToken,
    all_braces: list[Token],
    findings: list[Finding],
) -> None:
    """Report the error, and put a BROKEN token in place of the statement that holds it."""
    state, text = parser.parser_state, source.text
    token = error.token if isinstance(error, UnexpectedToken) else None
    offset = error.pos_in_stream or 0
    braces = _open_braces(state)
    table = state.parse_conf.states
    if token is not None and token.type == ("$END" if braces else "RBRACE"):
        raise Mistake(unclosed(source, all_braces) if braces else unopened(source, token))
    if token is not None and token.type == "$END":
        offset = len(text)
    finding = describe(source, offset, token, set(table[state.state_stack[-1]]))
    # After a string that has swallowed a brace, or all that follows, no shape is left to read.
    if finding.message == UNCLOSED_STRING and (
        finding.place.start < offset or text.startswith('"""', offset)
    ):
        raise Mistake(finding)
    findings.append(finding)

    start = offset
    # The second test unwinds a block whose `}` was the last thing read.
    while "BROKEN" not in table[state.state_stack[-1]] or len(_open_braces(state)) > len(braces):
        state.state_stack.pop()
        start = min(start, _start_of(state.value_stack.pop(), start))
    end = cast(re.Match[str], _REST_OF_STATEMENT.match(text, offset)).end()
    state.feed_token(Token("BROKEN", text[start:end], start, end_pos=end))
    parser.lexer_thread.state.line_ctr.char_pos = end


def _start_of(value: Any, otherwise: int) -> int:
    first = value.tokens[0] if type(value) is _Line else value
    return (first.start_pos or 0) if type(first) is Token else otherwise


def _statements(source: Source, parsed: list[Any], findings: list[Finding]) -> list[Statement]:
    statements: list[Statement] = []
    for item in parsed:
        block = item
        if type(item) is _Line:
            statement = Statement(source, item.tokens, item.expression)
            statements.append(statement)
            if item.expression and (slashes := doubled_slash(source, item.expression.end)):
                findings.append(slashes)
                statement.tokens = [item.tokens[0].update("BROKEN")]
            block = item.block
            if block is None:
                statement.end = statement.place.end
                continue
        elif not statements or statements[-1].block is not None:
            place = Place(source, block.opening.start_pos, block.opening.end_pos)
            help = 'start it with a key, as in ship "Name" { … }'
            findings.append(codes.SYNTAX.at(place, "this block belongs to nothing", help))
            statements.append(Statement(source, [block.opening.update("BROKEN")]))
        statements[-1].block = _statements(source, block.statements, findings)
        statements[-1].end = block.closing.end_pos
    return statements
