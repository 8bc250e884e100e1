"""Reading one statement's tokens from left to right."""

from collections.abc import Mapping
from typing import TypeVar

from shipctl import codes
from shipctl.findings import Finding, Mistake, Place, closest, suggest
from shipctl.language.syntax import Node, Statement, Token, place_of
from shipctl.language.words import Reference, squash, unquote

T = TypeVar("T")

# `zero tau pods` is the longest that a keyword gets when it is typed with spaces.
_MOST_WORDS = 4
# Guessing is slow, and a file with more unknown words than this is past helping.
_MOST_GUESSES = 1_000


class Cursor:
    """Whatever a reader does not take is an error at `finish`, so nothing is ever ignored."""

    def __init__(self, statement: Statement, findings: list[Finding]) -> None:
        self.statement = statement
        self.findings = findings
        self.tokens = statement.tokens
        self.block = statement.block
        self.expression = statement.expression
        self.index = 0
        # How the statement should be written, for the help of its mistakes.
        self.form = ""
        # Whether a mistyped word has been read as the one that it is nearest to.
        self.guessed = False

    @property
    def next_type(self) -> str:
        """The grammar's name for the next token, or "" at the end."""
        return self.tokens[self.index].type if self.index < len(self.tokens) else ""

    @property
    def here(self) -> Place:
        """The next token, or the last if none is left."""
        return place_of(self.statement.source, self.tokens[min(self.index, len(self.tokens) - 1)])

    def mistake(self, message: str, place: Place | None = None) -> Mistake:
        help = f"write it as: {self.form}" if self.form else ""
        return codes.BAD_VALUE.mistake(place or self.here, message, help)

    def abandon(self, mistake: Mistake) -> None:
        """Give up on the statement. After a guess, the mistake may be ours and not the user's."""
        if not self.guessed:
            self.findings.append(mistake.finding)
        for token in self.tokens:
            self.statement.source.spellings.pop(token.start, None)

    def expected(self, what: str) -> Mistake:
        if self.next_type:
            return self.mistake(f"expected {what}, not `{self.tokens[self.index][:40]}`")
        return self.mistake(f"expected {what} after `{self.tokens[-1][:40]}`")

    def take(self, what: str, *types: str) -> Token:
        if self.next_type not in types:
            raise self.expected(what)
        self.index += 1
        return self.tokens[self.index - 1]

    def match(self, known: Mapping[str, tuple[str, T]]) -> T | None:
        """Take the longest run of words that is in `known`, as made by `spellings`."""
        end = self.index
        while end < len(self.tokens) and end - self.index < _MOST_WORDS:
            if self.tokens[end].type not in ("WORD", "REQUIRE", "EXPECT", "FOR"):
                break
            end += 1
        for stop in range(end, self.index, -1):
            run = self.tokens[self.index : stop]
            if entry := known.get(squash("".join(run))):
                if len(run) > 1 or run[0] != entry[0]:
                    place_of(self.statement.source, run[0], run[-1]).respell(entry[0])
                self.index = stop
                return entry[1]
        return None

    def guess(self, known: Mapping[str, tuple[str, T]], what: str, key: bool = False) -> T:
        """Take a known word. A near miss is reported, then read as meant, to spare a cascade."""
        found = self.match(known)
        if found is not None:
            return found
        place, first = self.here, self.index
        typed = str(self.take(f"a {what}", "WORD", "REQUIRE", "EXPECT"))
        code = codes.UNKNOWN_KEY if key else codes.BAD_VALUE
        place.source.slips += 1
        if place.source.slips > _MOST_GUESSES:
            raise code.mistake(place, f"unknown {what} `{typed[:40]}`")
        by_word = dict(known.values())
        if self.next_type == "WORD":
            both = f"{typed}_{self.tokens[self.index]}"
            if "_" in (closest(both, by_word) or ""):
                typed = both
                self.index += 1
                place = place._replace(end=self.tokens[first + 1].end)
        finding = code.at(place, f"unknown {what} `{place.text[:40]}`", suggest(typed, by_word))
        meant = closest(typed, by_word)
        if meant is None:
            raise Mistake(finding)
        self.findings.append(finding)
        self.guessed = True
        return by_word[meant]

    def word(self, word: str) -> bool:
        """Take this one word, if it comes next."""
        return self.match({squash(word): (word, True)}) is not None

    def skip(self, sign: str) -> None:
        """Pass over a sign that adds nothing, such as the `:` after a key, if it comes next."""
        if self.next_type == sign:
            self.respell(self.take("", sign), "")

    def respell(self, token: Token, clean: str) -> None:
        place_of(self.statement.source, token).respell(clean)

    def name(self, what: str = "a name in quotes") -> Reference:
        place = self.here
        name = unquote(self.take(what, "STRING"))
        if not name.strip() or "\n" in name:
            raise self.mistake("a name is one line, and not empty", place)
        return Reference(name, place)

    def take_block(self) -> list[Statement]:
        """The statement's block; one that is left out is empty."""
        block, self.block = self.block, None
        return block or []

    def take_expression(self) -> Node | None:
        expression, self.expression = self.expression, None
        return expression

    def finish(self) -> None:
        if self.next_type:
            message = f"unexpected `{self.tokens[self.index][:40]}`"
            if self.next_type == "WORD" and self.index + 1 < len(self.tokens):
                message += ": is a `;` missing before it?"
            elif self.next_type == self.tokens[self.index - 1].type == "SIGNED":
                message += ": a number has no spaces in it"
            raise self.mistake(message)
        if self.expression is not None:
            place = Place(self.statement.source, self.expression.start, self.expression.end)
            raise self.mistake("only an order takes a condition", place)
        if self.block is not None:
            raise self.mistake(f"`{self.tokens[0]}` takes no block", self.statement.place)


def spellings(words: Mapping[str, T]) -> dict[str, tuple[str, T]]:
    """Index keywords by what all their spellings share, for `Cursor.match`."""
    return {squash(word): (word, value) for word, value in words.items()}
