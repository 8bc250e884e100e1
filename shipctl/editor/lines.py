"""A file's statements, each with what it means in its block. Faulty ones are kept too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from shipctl.editor.vocabulary import AnyRuleset, Role, Term, Vocabulary, declarations, inside
from shipctl.findings import Place
from shipctl.language.cursor import Cursor
from shipctl.language.syntax import Node, Statement, Token, place_of
from shipctl.language.words import Reference, unquote


@dataclass(eq=False)
class Line:
    statement: Statement
    # What its block takes, the line that opens that block, and all the lines in it.
    vocabulary: Vocabulary
    parent: "Line | None"
    siblings: list["Line"]
    # None if its first word is not known there.
    term: Term | None = field(init=False)
    # How many tokens its key has: `Damage Capacity` has two.
    key_length: int = field(init=False)
    children: list["Line"] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        cursor = Cursor(self.statement, [])
        self.term = cursor.match(self.vocabulary.spellings)
        self.key_length = cursor.index

    @property
    def word(self) -> str:
        return self.term.word if self.term else ""

    @property
    def key_place(self) -> Place:
        tokens = self.statement.tokens
        return place_of(self.statement.source, tokens[0], tokens[max(0, self.key_length - 1)])

    @property
    def extent(self) -> Place:
        """With its block."""
        return self.statement.place._replace(end=max(self.statement.end, self.statement.place.end))

    @property
    def names(self) -> list[Reference]:
        """Its quoted texts, as in `ship "Magpie" as "Raider"`."""
        return [
            Reference(unquote(token), place_of(self.statement.source, token))
            for token in self.statement.tokens
            if token.type == "STRING"
        ]

    @property
    def tokens(self) -> list[Token]:
        """In written order, with those of its expression."""
        tokens = [*self.statement.tokens, *_tokens_in(self.statement.expression)]
        return sorted(tokens, key=lambda token: token.start)

    @property
    def declaration(self) -> "Line":
        """The line at the top of the file that it is, or is inside."""
        return self.parent.declaration if self.parent else self

    def within(self, word: str) -> "Line | None":
        """The nearest line around it that starts with this word."""
        if self.parent is None or self.parent.word == word:
            return self.parent
        return self.parent.within(word)

    @property
    def places_ship(self) -> bool:
        return self.word == "ship" and self.parent is not None and bool(self.names)

    @property
    def placed_ships(self) -> list["Line"]:
        """Of an engagement."""
        return [line for side in self.children for line in side.children if line.places_ship]

    @property
    def declares_name(self) -> bool:
        term = self.term
        if term is None or not self.names or term.word == "use":
            return False
        return term.role is Role.DECLARATION or bool(term.part) or term.word in ("side", "ship")


def lines_of(
    statements: Iterable[Statement], ruleset: AnyRuleset | None, parent: Line | None = None
) -> Iterator[Line]:
    """In written order, with each block's lines after the one that opens it."""
    if parent is None:
        vocabulary = declarations(ruleset)
    elif parent.term and ruleset:
        vocabulary = inside(parent.term, ruleset, parent.declaration.word == "campaign")
    else:
        vocabulary = Vocabulary()
    siblings = parent.children if parent else []
    for statement in statements:
        line = Line(statement, vocabulary, parent, siblings)
        siblings.append(line)
        yield line
        if statement.block:
            yield from lines_of(statement.block, ruleset, line)


def line_at(lines: Iterable[Line], offset: int) -> Line | None:
    """The one whose own text, without its block, holds the offset."""
    return next((line for line in lines if touches(line.statement.place, offset)), None)


def touches(place: Place, offset: int) -> bool:
    """A cursor just after a word is still on it."""
    return place.start <= offset <= place.end


def share_a_line(one: Place, other: Place) -> bool:
    (one_ends, _), (other_ends, _) = one.end_line_and_column, other.end_line_and_column
    return one.source is other.source and one.line <= other_ends and other.line <= one_ends


def nodes_in(expression: Node | None) -> Iterator[Node]:
    waiting = [expression] if expression else []
    while waiting:
        node = waiting.pop()
        yield node
        waiting += (part for part in node.parts if isinstance(part, Node))


def _tokens_in(expression: Node | None) -> Iterator[Token]:
    return (part for node in nodes_in(expression) for part in node.parts if isinstance(part, Token))
