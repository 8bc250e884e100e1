"""The statements and expressions that the parser produces."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from shipctl.findings import Place, Source
from shipctl.language.words import squash

if TYPE_CHECKING:
    import lark


class Token(str):
    """A token's text, with the grammar's name for its type and its offsets."""

    __slots__ = ("end", "start", "type")
    type: str
    start: int
    end: int


def new_token(type: str, text: str, start: int) -> Token:
    token = Token(text)
    token.type, token.start, token.end = type, start, start + len(text)
    return token


def own_token(lexed: "lark.Token") -> Token:
    """Readers get shipctl's own tokens, which compare as plain text and pickle whole."""
    token = Token(lexed.value)
    token.type, token.start, token.end = lexed.type, lexed.start_pos or 0, lexed.end_pos or 0
    return token


def place_of(source: Source, first: Token, last: Token | None = None) -> Place:
    return Place(source, first.start, (first if last is None else last).end)


class Braces(NamedTuple):
    """A block as Lark hands it over. Each statement is a list of its parts, or another `Braces`."""

    statements: list[Any]
    start: int
    end: int
    # Whether its `}` was missing, and has been supplied.
    unclosed: bool


class Node(NamedTuple):
    """Part of an expression.

    `kind` is the grammar's rule. `parts` holds its tokens and inner nodes in written order, so a
    sum is `[node, "+", node, "-", node]`.
    """

    kind: str
    parts: list["Node | Token"]
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Statement:
    """A key or verb and all that follows it, to the end of its block. Readers never change it."""

    source: Source
    # The first is the key; one of type BROKEN stands for text that was a syntax error.
    tokens: list[Token]
    # An order's `if`, or what a `require` or an `expect` tests.
    expression: Node | None = None
    block: list["Statement"] | None = None
    # The offset just past the statement, block included.
    end: int = 0
    # Whether a `}` is missing from its block, or from one inside that.
    unclosed: bool = False

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def word(self) -> str:
        """Its first word, as `squash` spells it."""
        return squash(self.tokens[0])

    @property
    def broken(self) -> bool:
        return self.tokens[0].type == "BROKEN"

    @property
    def place(self) -> Place:
        """The statement up to its block."""
        end = self.tokens[-1].end
        if self.expression is not None:
            end = max(end, self.expression.end)
        return Place(self.source, self.tokens[0].start, end)
