"""`--vary 'Kestrel.armor=60..160:20'`: each option as an axis of values, and those as changes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from shipctl import limits
from shipctl.experiments.changes import EngagementChange
from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import NoSuchKey, parse_one, past_key, read_entry
from shipctl.experiments.key_paths import KeyPaths, VariableKey
from shipctl.experiments.vary_values import (
    Setting,
    expand_all,
    is_number,
    items_in,
    limit_variants,
    magnitude,
    plain_setting,
)
from shipctl.findings import Finding, Refusal
from shipctl.language.schema import Block, Entry, Key
from shipctl.language.syntax import Statement
from shipctl.language.values import Sort
from shipctl.language.words import QUOTES, Reference, quote
from shipctl.loading.named_tactics import STOCK
from shipctl.model.engagement import Placement

_UNQUOTED_PATH = re.compile(r'(?:"[^"]*"|[^=])*')


class AxisValue(NamedTuple):
    """One value of a varied key."""

    text: str
    # One for each key of the axis; none at all for the value as written.
    changes: tuple[EngagementChange, ...] = ()

    @property
    def plain(self) -> Setting:
        return plain_setting(self.text)


class Axis(NamedTuple):
    """One `--vary`."""

    name: str
    keys: tuple[VariableKey, ...]
    # Those asked for, and the value as written if it was not among them.
    values: tuple[AxisValue, ...]
    asked: tuple[int, ...]
    written: int

    @property
    def side(self) -> int | None:
        """The side that it changes, if it changes only one."""
        sides = {key.owner.side for key in self.keys}
        return sides.pop() if len(sides) == 1 else None

    @property
    def bought(self) -> bool:
        return self.keys[0].bought


def report_missing_keys(
    misses: Sequence[NoSuchKey], hit: bool, on_notice: Callable[[str], None]
) -> None:
    """Where a key is missing the fights are played as written, if it was found anywhere."""
    if misses and not hit:
        raise misses[0]
    if misses:
        on_notice("fights that lack what --vary names are played as written")


@contextmanager
def naming_the_option(variation: str) -> Iterator[None]:
    """A Refusal from within names the option."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"--vary {variation[:80]}: {refusal}") from None


def claim_keys(keys: Sequence[VariableKey], varied: set[tuple[object, str]]) -> None:
    """Adds them to those that are varied, among which they must not be already."""
    own = [(each.owner, each.key.word) for each in keys]
    if not varied.isdisjoint(own):
        raise Refusal("this key is varied twice; list all its values in one --vary")
    varied.update(own)


def changes_of(axes: Sequence[Axis], choices: Sequence[int]) -> list[EngagementChange]:
    chosen = zip(axes, choices, strict=True)
    return [change for axis, choice in chosen for change in axis.values[choice].changes]


class OpenAxis(NamedTuple):
    """One `--vary`, with its values not yet read."""

    name: str
    keys: tuple[VariableKey, ...]
    texts: list[str]
    # The words of each key's value as it is written.
    as_written: list[list[str]]

    @property
    def written_text(self) -> str:
        bare = is_number(self.texts[0].strip(QUOTES))
        labels = {" ".join(words[: 1 if bare else None]).strip(QUOTES) for words in self.as_written}
        return (labels.pop() if len(labels) == 1 else "") or "as written"


class AxisReader:
    """Reads `--vary` options for one engagement."""

    def __init__(self, engagement: EditableEngagement) -> None:
        self.engagement = engagement
        # A script that searches asks for the same few values over and over.
        self._axis = lru_cache(maxsize=4096)(self._read_axis)

    @cached_property
    def _paths(self) -> KeyPaths:
        return KeyPaths(self.engagement)

    def read(self, variations: Sequence[str]) -> list[Axis]:
        axes: list[Axis] = []
        varied: set[tuple[object, str]] = set()
        for variation in variations:
            with naming_the_option(variation):
                axis = self._axis(variation)
                claim_keys(axis.keys, varied)
            axes.append(axis)
        limit_variants(prod([len(axis.asked) for axis in axes]), limits.VARIANTS)
        return axes

    def _split(self, variation: str) -> tuple[str, str]:
        """The path and the values. Either may hold an `=`, so the longest known path is taken."""
        signs = [sign.start() for sign in re.finditer("=", variation)]
        end = next((at for at in reversed(signs) if self._paths.knows(variation[:at])), None)
        if end is None:
            unknown = _UNQUOTED_PATH.match(variation)
            end = unknown.end() if unknown else 0
            # Every path through a name holds a dot, so an `=` before the dot is part of the name.
            if "." not in variation[:end] and re.fullmatch(r"[^{]*\.[\w -]+=[^=]*", variation):
                end = signs[-1]
        return variation[:end], variation[end + 1 :]

    def open(self, variation: str, most_values: int) -> OpenAxis:
        path, listed = self._split(variation)
        items = items_in(listed)
        if not path.strip() or not items:
            raise Refusal("write it as KEY=VALUES, such as Kestrel.armor=60..160:20 or range=10,40")
        name, keys = self._paths.find(path)
        as_written = [_words(key.key, self._written_in(key)) for key in keys]
        return OpenAxis(name, keys, expand_all(items, keys[0].key, most_values), as_written)

    def value(self, axis: OpenAxis, text: str) -> tuple[AxisValue, bool]:
        """One of its values, and whether that is the value as written."""
        keys = axis.keys
        entries = [self._read(text, *both) for both in zip(keys, axis.as_written, strict=True)]
        changes = tuple(k.owner.change(k.key.word, e) for k, e in zip(keys, entries, strict=True))
        unchanged = all(map(_unchanged, map(self._written_in, keys), entries))
        return AxisValue(text.strip(QUOTES), changes), unchanged

    def _read_axis(self, variation: str) -> Axis:
        axis = self.open(variation, limits.VARIANTS)
        name, keys = axis.name, axis.keys
        values: list[AxisValue] = []
        written = None
        for text in axis.texts:
            value, unchanged = self.value(axis, text)
            if written is None and unchanged:
                written, value = len(values), AxisValue(value.text)
            values.append(value)
        if written is not None:
            return Axis(name, keys, tuple(values), tuple(range(len(values))), written)
        own = AxisValue(axis.written_text)
        written = sum(magnitude(value.text) < magnitude(own.text) for value in values)
        values.insert(written, own)
        asked = tuple(number for number in range(len(values)) if number != written)
        return Axis(name, keys, tuple(values), asked, written)

    def _written_in(self, variable: VariableKey) -> Block:
        """Where its value is to be found: a `ship` line has its design's, unless it gives one."""
        owner, word = variable.owner, variable.key.word
        if owner.line is None or owner.priced or owner.block.wrote(word):
            return owner.block
        design: Block = self.engagement.vessels[owner.line].vessel.design
        return design if design.wrote(word) else owner.block

    def _read(self, text: str, variable: VariableKey, written: list[str]) -> Entry:
        owner, key = variable.owner, variable.key
        if key.kind.sort is Sort.TEXT and text[0] not in QUOTES + "{":
            text = quote(text)
        elif (
            is_number(text)
            and self._written_in(variable).wrote(key.word)
            and all(word.isalpha() for word in written[1:])
        ):
            # A new number for `engines 6 antimatter` leaves the drive as it is.
            text = " ".join([text, *written[1:]])
        # A path counts from the engagement's file; in a tournament, from the ship's.
        scene = self.engagement.scenario.scene
        home = scene.place if scene.sides else owner.block.place
        entry = read_entry(key, f"{key.word} {text}", home.source.path)
        if key.word == "tactics" and isinstance(owner.block, Placement) and owner.line is not None:
            self._check_tactics(owner.block.with_entry(entry), owner.line)
        return entry

    def _check_tactics(self, placement: Placement, line: int) -> None:
        findings: list[Finding] = []
        self.engagement.tactics(placement, self.engagement.vessels[line].vessel, findings)
        for finding in findings:
            if finding.blocks_play:
                named = isinstance(placement.tactics, Reference)
                raise (NoSuchKey if named else Refusal)(f"{finding.message}: {finding.help}")


def _words(key: Key, block: Block) -> list[str]:
    """The words of a key's value, as far as they are known."""
    value = getattr(block, key.field)
    if isinstance(value, bool):
        return [key.kind.write(value)]
    if block.wrote(key.word) and not isinstance(value, Statement):
        place = block.where(key.word)
        cursor = past_key(parse_one(key, place.text, place.source.path), key, [])
        return list(cursor.tokens[cursor.index :])
    if key.word == "tactics" and value is None:
        return [STOCK]
    if value is None or value == "" or isinstance(value, Statement | Block):
        return []
    return key.kind.write(value).split()


def _unchanged(block: Block, entry: Entry) -> bool:
    written = getattr(block, entry.key.field)
    if isinstance(entry.value, Reference):
        written = written or Reference(STOCK)
        return isinstance(written, Reference) and entry.value.folded == written.folded
    return bool(entry.value == written)
