"""Running Lark's parser over a text, and carrying on past each syntax error."""

import re
from typing import Any, cast

import lark

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place, Source
from shipctl.language import syntax_errors
from shipctl.language.braces import close_blocks, supplied_token
from shipctl.language.grammar import lark_parser

# Past this many, the file is probably not a .ship file at all.
MOST_SYNTAX_ERRORS = 50
# `not not …` nests without brackets. A run this long is refused without reading the rest of it.
_MOST_PREFIXES = 4 * limits.DEPTH
_PREFIXES = ("NOT", "MINUS")
_NESTING = {"LBRACE": 1, "LPAR": 1, "RBRACE": -1, "RPAR": -1, **dict.fromkeys(_PREFIXES, 0)}
_REST_OF_STATEMENT = re.compile(
    r"""
    (?: "[^"{}]*"(?=[^\S\n]*(?:[\n;}]|$))      # a string that was meant to span lines,
      | ["“'‘][^"{}\n]*$                       # or that is open to the end of its line
    )?
    (?: "{3}[\s\S]*?"{3} | "[^"\n]*" | “[^“”\n]*” | (?:\#|//)[^\n]* | [^\n;{}] )*+
    """,
    re.VERBOSE | re.MULTILINE,
)


class RecoveringParser:
    """A statement with an error becomes one BROKEN token, and a missing `}` is supplied. The
    tokens then fit the grammar, and are parsed again.
    """

    def __init__(self, source: Source, findings: list[Finding]) -> None:
        self.source = source
        self.findings = findings
        self.tokens: list[lark.Token] = []
        self.open_braces = 0
        # Braces and round brackets together.
        self.depth = 0
        self.prefixes = 0
        self.errors = 0

    def run(self) -> list[Any]:
        """The file's statements as `grammar.py` builds them. Raises a Mistake to give up."""
        text = self.source.text
        parser: Any = lark_parser().parse_interactive(text)
        while True:
            try:
                for token in parser.iter_parse():
                    if token.type in _NESTING:
                        self._nest(token)
                    self.tokens.append(token)
                if self.open_braces or self.errors:
                    parser.feed_token(supplied_token("_END", len(text)))
                    return self._parse_again()
                return cast(list[Any], parser.feed_eof())
            except lark.UnexpectedInput as error:
                parser = self._resume_at(self._recover(error, set(parser.choices())))

    def _nest(self, token: lark.Token) -> None:
        step = _NESTING[token.type]
        self.depth += step
        if token.type in ("LBRACE", "RBRACE"):
            self.open_braces += step
        elif token.type in _PREFIXES:
            self.prefixes = self.prefixes + 1 if self.tokens[-1].type in _PREFIXES else 1
        if self.depth > limits.DEPTH or self.prefixes > _MOST_PREFIXES:
            start = token.start_pos or 0
            raise syntax_errors.too_deep(Place(self.source, start, start + len(token)))

    def _recover(self, error: lark.UnexpectedInput, expected: set[str]) -> int:
        """Report the error and set its statement aside. Returns the offset to go on from."""
        text, tokens = self.source.text, self.tokens
        stray = not isinstance(error, lark.UnexpectedToken)
        if isinstance(error, lark.UnexpectedToken):
            found = error.token.value[:1] if error.token.type == "_END" else error.token.value
            offset = error.token.start_pos if found else len(text)
        else:
            offset = error.pos_in_stream or 0
            found = text[offset]
        if tokens and tokens[-1].start_pos == offset:
            # The lexer gave this token, and the parser then refused it.
            self.open_braces -= {"{": 1, "}": -1}.get(tokens.pop().value, 0)
        if found == "}" and not self.open_braces:
            raise Mistake(syntax_errors.unopened(Place(self.source, offset, offset + 1)))
        # A file that ends inside a block is reported once, for its brace.
        if found or not self.open_braces:
            self._report(syntax_errors.describe(self.source, offset, found, stray, expected))
        self.errors += 1
        start = self._drop_statement(offset)
        end = cast(re.Match[str], _REST_OF_STATEMENT.match(text, offset)).end()
        tokens.append(supplied_token("BROKEN", start, text[start:end]))
        return end

    def _report(self, finding: Finding) -> None:
        self.findings.append(finding)
        if self.errors + 1 == MOST_SYNTAX_ERRORS:
            help = "is it a .ship file?"
            raise codes.SYNTAX.mistake(finding.place, "too many syntax errors", help)

    def _drop_statement(self, offset: int) -> int:
        """Remove the tokens of the statement being read, its block too. Returns its start."""
        start, closed = offset, 0
        while self.tokens and (closed or self.tokens[-1].type not in ("_END", "LBRACE")):
            token = self.tokens.pop()
            closed += {"RBRACE": 1, "LBRACE": -1}.get(token.type, 0)
            start = token.start_pos or 0
        return start

    def _resume_at(self, offset: int) -> Any:
        """A new parser, which has just read a broken statement inside the blocks that are open."""
        # Spaces stand for the text that is done, so that offsets still count from the file's start.
        parser = lark_parser().parse_interactive(" " * offset + self.source.text[offset:])
        for kind in [*["LBRACE"] * self.open_braces, "BROKEN"]:
            parser.feed_token(supplied_token(kind, offset))
        self.depth = self.open_braces
        return parser

    def _parse_again(self) -> list[Any]:
        tokens = self.tokens
        if self.open_braces:
            tokens, finding = close_blocks(self.source, tokens)
            self.findings.append(finding)
        parser: Any = lark_parser().parse_interactive("")
        for token in tokens:
            parser.feed_token(token)
        return cast(list[Any], parser.feed_eof())
