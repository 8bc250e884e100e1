"""A ship's tactics as a dimension, whose values are numbered as the search comes upon them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from shipctl import rulesets
from shipctl.experiments.changes import SetTactics
from shipctl.experiments.refitting import own_tactics
from shipctl.findings import Finding, Source
from shipctl.language.formatter import INDENT
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement
from shipctl.language.words import word_of
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.tactics import read_tactics, stock_tactics
from shipctl.model.tactics import Aim, Instruction, Pick, Tactics
from shipctl.rulesets.ruleset import Ruleset
from shipctl.search.dimensions import Dimension, Option
from shipctl.search.hints import hints_for

# So that a person can still read them.
_MOST_NEW_LINES = 3
_PICKS = [word_of(pick) for pick in Pick if pick != Pick.RANDOM]
_ROUND_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200)
# Each of these also matches text in quotes, so that nothing within a name is taken for it.
_PICK = re.compile(rf'"[^"]*"|\b({"|".join(_PICKS)})\b')
_NUMBER = re.compile(r'"[^"]*"|(?<![\w.,])([1-9][0-9]*)(?![\w.,])')
_CONDITION = re.compile(r'"[^"]*"|( if .*)')


class Line(NamedTuple):
    text: str
    # The blocks that it is in, outermost first, such as "turn 1..2".
    blocks: tuple[str, ...] = ()

    @property
    def order(self) -> str:
        word, _, _ = self.text.partition(" ")
        return word

    @property
    def unconditional(self) -> "Line":
        return self._replace(text=_CONDITION.sub(lambda m: "" if m[1] else m[0], self.text))


Lines = tuple[Line, ...]


def _lines_in(tactics: Tactics, ruleset: Ruleset[Any, Any]) -> Lines:
    reachable = (each for each in tactics.instructions if each.turns and each.rounds)
    return tuple(Line(each.text, each.blocks(ruleset.rounds)) for each in reachable)


def as_source(lines: Sequence[Line], one_line: bool = False) -> str:
    """The block, with its braces."""
    parts = []
    for outer, run in groupby(lines, lambda line: line.blocks[:1]):
        inner = [Line(line.text, line.blocks[1:]) for line in run]
        if outer:
            parts.append(f"{outer[0]} {as_source(inner, one_line or len(inner) == 1)}")
        else:
            parts += (line.text for line in inner)
    if one_line:
        return f"{{ {'; '.join(parts)} }}"
    return "\n".join(["{", *parts]).replace("\n", f"\n{INDENT}") + "\n}"


def read_lines(text: str, ruleset: Ruleset[Any, Any]) -> Tactics | None:
    """None if there is anything to be said against them."""
    findings: list[Finding] = []
    statements = parse(Source(Path("tactics"), f"tactics {text}"), findings)
    if findings or not statements:
        return None
    tactics = read_tactics("", statements[0].block or [], ruleset, findings)
    return None if findings else tactics


# Reading a line takes as long as building a ship, so tactics are put together from read lines.
@lru_cache(maxsize=4096)
def _instruction(line: Line, ruleset: Ruleset[Any, Any], repeat: int) -> Instruction | None:
    """Each `repeat` of a line is read anew, since a fight tells lines apart by their places."""
    tactics = read_lines(as_source([line]), ruleset)
    return tactics.instructions[0] if tactics and tactics.instructions else None


@dataclass(kw_only=True, eq=False)
class TacticsDimension(Dimension):
    """Value 0 is the tactics as written."""

    ruleset: Ruleset[Any, Any]
    # Whether those are the game's stock tactics.
    stock: bool
    # Whether they are written in the ship, and so shared with no other.
    in_place: bool
    # Whole tactics to try, and single lines.
    wholes: Sequence[Lines]
    spare_lines: Sequence[Line]
    conditions: Sequence[str]
    values: list[Lines]
    _numbers: dict[Lines, int] = field(default_factory=dict)
    _sizes: dict[int, float] = field(default_factory=dict)

    def number(self, lines: Sequence[Line]) -> int:
        key = tuple(lines)
        if key == self.values[0]:
            return 0
        if key not in self._numbers:
            self._numbers[key] = len(self.values)
            self.values.append(key)
        return self._numbers[key]

    def tactics(self, value: int) -> Tactics:
        lines = self.values[value]
        read = (_instruction(x, self.ruleset, lines[:at].count(x)) for at, x in enumerate(lines))
        return Tactics("", tuple(filter(None, read)))

    def option(self, value: int) -> Option:
        lines = self.values[value]
        if value == 0:
            return Option("stock" if self.stock else as_source(lines, one_line=True))
        return Option(as_source(lines, one_line=True), (SetTactics(as_source(lines)),))

    def changed(self, value: int, random: Random) -> int:
        longest = max(map(len, self.wholes)) + _MOST_NEW_LINES
        for _ in range(10):
            lines = self._edited(list(self.values[value]), random)
            sound = all(_instruction(line, self.ruleset, 0) for line in lines)
            if sound and 0 < len(lines) <= longest and (number := self.number(lines)) != value:
                return number
        return value

    def _edited(self, lines: list[Line], random: Random) -> Sequence[Line]:
        chance = random.random()
        if chance < 0.05 or not lines:
            return random.choice(self.wholes)
        at = random.randrange(len(lines))
        if chance < 0.3:
            new = random.choice(self.spare_lines)
            alike = [number for number, line in enumerate(lines) if line.order == new.order]
            if alike and random.random() < 0.6:
                lines[random.choice(alike)] = new
            else:
                lines.insert(random.choice((0, at, at + 1)), new)
        elif chance < 0.4:
            del lines[at]
        elif chance < 0.55:
            lines.insert(random.randrange(len(lines)), lines.pop(at))
        else:
            lines[at] = lines[at]._replace(text=self._reworded(lines[at].text, random))
        return lines

    def _reworded(self, text: str, random: Random) -> str:
        spots = [m for p in (_NUMBER, _NUMBER, _PICK) for m in p.finditer(text) if m[1]]
        if not spots or random.random() < 0.2:
            bare = Line(text).unconditional.text
            return bare if bare != text else f"{text} if {random.choice(self.conditions)}"
        spot = random.choice(spots)
        if spot.re is _PICK:
            new = random.choice(_PICKS)
        else:
            near = sorted(_ROUND_NUMBERS, key=lambda n: max(n / int(spot[1]), int(spot[1]) / n))
            new = str(random.choice(near[:9]))
        return text[: spot.start()] + new + text[spot.end() :]

    def distance(self, first: int, second: int) -> float:
        if first == second:
            return 0
        return min(1, 0.1 + len({*self.values[first]} ^ {*self.values[second]}) / 8)

    def simpler(self, value: int) -> Iterator[int]:
        old, new = self.values[0], self.values[value]
        undone: list[Sequence[Line]] = [old]
        for removed, added in _edits(old, new):
            undone.append((*new[: added.start], *removed, *new[added.stop :]))
            undone += ((*new[:at], *new[at + 1 :]) for at in added)
            undone += ((*new[: added.start], line, *new[added.start :]) for line in removed)
        for at, line in enumerate(new):
            for original in (each for each in old if each.order == line.order and line not in old):
                undone.append((*new[:at], original, *new[at + 1 :]))
        numbers = dict.fromkeys(map(self.number, filter(None, undone)))
        yield from sorted((n for n in numbers if self.size(n) < self.size(value)), key=self.size)

    def size(self, value: int) -> float:
        if value not in self._sizes:
            edits = _edits(self.values[0], self.values[value])
            self._sizes[value] = sum(len(removed) + len(added) for removed, added in edits) / 2
        return self._sizes[value]


def _edits(old: Lines, new: Lines) -> Iterator[tuple[Lines, range]]:
    """Each run of old lines that is gone, with the positions of the new ones in its place."""
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for tag, old_start, old_end, start, end in opcodes:
        if tag != "equal":
            yield old[old_start:old_end], range(start, end)


def tactics_dimension(vessel: AnyVessel) -> TacticsDimension:
    """For the first ship of a space."""
    ruleset, hints = rulesets.ruleset(vessel.rules), hints_for(vessel.rules)
    stock = stock_tactics(ruleset)
    own = own_tactics(vessel, []) or stock
    wholes = [_lines_in(each, ruleset) for each in (own, stock)]
    suggested = read_lines(f"{{ {'; '.join(hints.lines)} }}", ruleset)
    assert suggested is not None
    spare = [*_lines_in(suggested, ruleset), *wholes[-1]]
    spare += (Line(order.word) for order in ruleset.orders if order.aim == Aim.ALLY)
    return TacticsDimension(
        name=f"{vessel.name}.tactics",
        written=0,
        ship=0,
        ruleset=ruleset,
        stock=own.stock,
        in_place=isinstance(vessel.design.tactics, Statement),
        wholes=wholes,
        spare_lines=spare,
        conditions=hints.conditions,
        values=[wholes[0]],
    )
