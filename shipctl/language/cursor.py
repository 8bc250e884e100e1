"""Reading one statement's tokens from left to right."""

from collections.abc import Mapping
from itertools import takewhile
from typing import TypeVar

from shipctl import codes
from shipctl.findings import Finding, Mistake, Place
from shipctl.language.notes import current_notes, respell
from shipctl.language.syntax import Node, Statement, Token, place_of
from shipctl.language.words import Reference, WrittenName, quote, squash, unquote
from shipctl.suggestions import closest, suggest_keyword

T = TypeVar("T")

# `zero tau pods` is the longest that a keyword gets when it is typed with spaces.
_MOST_WORDS = 4
_WORD_TYPES = frozenset(("WORD", "REQUIRE", "EXPECT", "FOR"))
# The words that can follow a name, and so end one that lacks its quotes.
_AFTER_NAME = ("from", "as", "at", "by", "for")
# Guessing is slow, so it stops after this many unknown words in a file.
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
        self.forget_spellings()

    def forget_spellings(self) -> None:
        respelt = current_notes().spellings[self.statement.source]
        for token in self.tokens:
            respelt.pop(token.start, None)

    def expected(self, what: str) -> Mistake:
        if self.next_type:
            return self.mistake(f"expected {what}, not `{self.tokens[self.index][:40]}`")
        return self.mistake(f"expected {what} after `{self.tokens[-1][:40]}`")

    def take(self, what: str, *types: str) -> Token:
        if self.next_type not in types:
            raise self._unquoted(what) if types == ("STRING",) else self.expected(what)
        self.index += 1
        return self.tokens[self.index - 1]

    def _unquoted(self, what: str) -> Mistake:
        """Where bare words stand for a string, the help is the line with its quotes."""
        mistake = self.expected(what)
        if self.next_type != "WORD":
            return mistake
        first, *later = self.tokens[self.index :]
        words = takewhile(lambda t: t.type != "STRING" and t.lower() not in _AFTER_NAME, later)
        line = self.statement.place
        name = place_of(line.source, first, [first, *words][-1])
        before, after = line._replace(end=name.start), line._replace(start=name.end)
        block = "" if self.statement.block is None else " { … }"
        help = f"write it as: {before.text}{quote(name.text)}{after.text}{block}"
        return Mistake(mistake.finding._replace(help=help)) if len(help) < 200 else mistake

    def match(self, known: Mapping[str, tuple[str, T]]) -> T | None:
        """Take the longest run of words that is in `known`, as made by `spellings`."""
        tokens, first = self.tokens, self.index
        end = first
        while end < len(tokens) and tokens[end].type in _WORD_TYPES and end - first < _MOST_WORDS:
            end += 1
        while end > first:
            typed = tokens[first] if end == first + 1 else "-".join(tokens[first:end])
            if entry := known.get(squash(typed)):
                clean, meaning = entry
                if typed != clean:
                    respell(place_of(self.statement.source, tokens[first], tokens[end - 1]), clean)
                self.index = end
                return meaning
            end -= 1
        return None

    def guess(self, known: Mapping[str, tuple[str, T]], what: str, key: bool = False) -> T:
        """Take a known word. A near miss is reported, and read as meant so no errors follow."""
        found = self.match(known)
        if found is not None:
            return found
        place, first = self.here, self.index
        typed = str(self.take(f"a {what}", "WORD", "REQUIRE", "EXPECT"))
        code = codes.UNKNOWN_KEY if key else codes.BAD_VALUE
        unknown_words = current_notes().unknown_words
        unknown_words[place.source] += 1
        if unknown_words[place.source] > _MOST_GUESSES:
            raise code.mistake(place, f"unknown {what} `{typed[:40]}`")
        by_word = dict(known.values())
        if self.next_type == "WORD":
            both = f"{typed}_{self.tokens[self.index]}"
            if "_" in (closest(both, by_word) or ""):
                typed = both
                self.index += 1
                place = place._replace(end=self.tokens[first + 1].end)
        help = suggest_keyword(typed, by_word)
        finding = code.at(place, f"unknown {what} `{place.text[:40]}`", help)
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
        respell(place_of(self.statement.source, token), clean)

    def name(self, what: str = "a name in quotes") -> Reference:
        place = self.here
        name = WrittenName(unquote(self.take(what, "STRING")))
        name.place = place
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
