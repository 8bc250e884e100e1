"""Text to statements, carrying on past each syntax error so that one run finds them all."""

import re
from typing import Any, NamedTuple, cast

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place, Source
from shipctl.language import syntax_errors
from shipctl.language.syntax import Node, Statement, Token, new_token, place_of
from shipctl.language.tables import END, lexer, table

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
    statements: list[Statement]
    start: int
    end: int


def parse(source: Source, findings: list[Finding]) -> list[Statement] | None:
    """The file's statements, or None if its braces or its depth leave no shape to read."""
    try:
        return _Parser(source, findings).run()
    except Mistake as mistake:
        findings.append(mistake.finding)
        return None


def tokens_of(source: Source) -> list[Token]:
    """Every token but the comments, of a file that has no syntax error."""
    tokens: list[Token] = []
    _Parser(source, []).run(tokens)
    return tokens


class _Parser:
    def __init__(self, source: Source, findings: list[Finding]) -> None:
        self.source = source
        self.findings = findings
        self.states = [table().start]
        # The tokens and nodes that no rule has yet taken, and where each state's begin among them.
        self.parts: list[Any] = []
        self.starts = [0]
        # Every brace so far, and how many brackets of either kind are open.
        self.braces: list[Token] = []
        self.depth = 0
        self.errors = 0

    def run(self, record: list[Token] | None = None) -> list[Statement]:
        text, states, parts, starts = self.source.text, self.states, self.parts, self.starts
        actions, _, accept, _, _, unkept = table()
        position, state = 0, states[-1]
        while True:
            match = lexer(state)(text, position)
            kind = match.lastgroup or ""
            start, position = match.span(kind)
            if kind == "end":
                kind = END
            action: Any = actions[state].get(kind)
            while type(action) is not int:
                if action is None:
                    kind, start, position = self.recover(start)
                    action = actions[states[-1]][kind]
                    continue
                rule, length, node, collapses = action
                first = starts[-length] if length else len(parts)
                if length:
                    del states[-length:], starts[-length:]
                if node and not (collapses and len(parts) == first + 1):
                    parts[first:] = (self.build(node, parts[first:]),)
                state = actions[states[-1]][rule]
                if state == accept:
                    return cast(list[Statement], parts[0])
                states.append(state)
                starts.append(first)
                action = actions[state].get(kind)
            state = action
            states.append(state)
            starts.append(len(parts))
            if record is not None:
                record.append(new_token(kind, text[start:position], start))
            if kind not in unkept:
                parts.append(new_token(kind, text[start:position], start))
                if kind in _NESTING or len(states) > _DEEPEST_STACK:
                    self.nest(parts[-1])

    def nest(self, token: Token) -> None:
        self.depth += _NESTING.get(token.type, 0)
        if self.depth > limits.DEPTH or len(self.states) > _DEEPEST_STACK:
            raise syntax_errors.too_deep(place_of(self.source, token))
        if token.type in ("LBRACE", "RBRACE"):
            self.braces.append(token)

    def build(self, node: str, parts: list[Any]) -> Any:
        if node in ("line", "broken", "check"):
            return self.statement(parts)
        if node == "block":
            return _Block(self.body(parts[1:-1]), parts[0].start, parts[-1].end)
        if node == "start":
            return self.body(parts)
        return parts[1] if node == "condition" else Node(node, parts, parts[0].start, parts[-1].end)

    def statement(self, parts: list[Any]) -> Statement:
        statement = Statement(self.source, parts, None, None, parts[-1].end)
        if type(parts[-1]) is _Block:
            statement.block = parts.pop().statements
        if type(parts[-1]) is Node or parts[0].type in ("REQUIRE", "EXPECT"):
            expression = statement.expression = next(p for p in parts if type(p) is Node)
            statement.tokens = [part for part in parts if part is not expression]
            if slashes := syntax_errors.doubled_slash(self.source, expression.end):
                self.findings.append(slashes)
                statement.tokens = [new_token("BROKEN", parts[0], parts[0].start)]
        return statement

    def body(self, parts: list[Statement | _Block]) -> list[Statement]:
        """A block that stands alone belongs to the statement above it."""
        statements: list[Statement] = []
        for part in parts:
            if isinstance(part, Statement):
                statements.append(part)
                continue
            if not statements or statements[-1].block is not None:
                brace = new_token("BROKEN", "{", part.start)
                self.findings.append(syntax_errors.orphan(place_of(self.source, brace)))
                statements.append(Statement(self.source, [brace]))
            statements[-1].block, statements[-1].end = part.statements, part.end
        return statements

    def recover(self, offset: int) -> tuple[str, int, int]:
        """Report the error, and give a BROKEN token to stand for the statement that holds it."""
        source, actions = self.source, table().states
        match = lexer(None)(source.text, offset)
        kind, found = match.lastgroup, match[0]
        opened = sum(_NESTING[brace.type] for brace in self.braces)
        if kind == "end" and opened:
            raise Mistake(syntax_errors.unclosed(source, self.braces))
        if kind == "RBRACE" and not opened:
            raise Mistake(syntax_errors.unopened(Place(source, offset, offset + 1)))
        expected = set(actions[self.states[-1]])
        finding = syntax_errors.describe(source, offset, found, kind == "stray", expected)
        self.findings.append(finding)
        self.errors += 1
        if self.errors == MOST_SYNTAX_ERRORS:
            raise codes.SYNTAX.mistake(
                finding.place, "too many syntax errors", "is it a .ship file?"
            )

        start, self.depth = offset, opened
        # A block whose `}` was the last thing read is unwound with the rest.
        closed = self.parts[-1:] == ["}"]
        while "BROKEN" not in actions[self.states[-1]] or closed:
            self.states.pop()
            first = self.starts.pop()
            for part in self.parts[first:]:
                closed &= part != "{"
                start = min(start, part.start)
            del self.parts[first:]
        end = cast(re.Match[str], _REST_OF_STATEMENT.match(source.text, offset)).end()
        return "BROKEN", start, end
