"""`--vary 'Kestrel.armor=60..160:20'`: which keys it means, and each value read as a file's is."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from enum import Enum
from math import prod
from typing import NamedTuple, cast

from shipctl import limits
from shipctl.experiments.edits import STOCK, Knob, Workshop, knobs_of
from shipctl.findings import Finding, Mistake, Refusal, Source, suggest
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.parser import parse
from shipctl.language.schema import Entry, Key
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold, quote, squash, word_of

_NUMBER = r"[-+]?[0-9]{1,18}(?:_[0-9]{3})*(?:\.[0-9]{1,9})?"
_MEASURE = rf"({_NUMBER})\s*([^\W\d]*)\s*"
_SPAN = re.compile(rf"{_MEASURE}\.\.\s*{_MEASURE}(?::\s*{_MEASURE})?")
_HALVES = re.compile(r'((?:"[^"]*"|[^=])*)=?(.*)', re.DOTALL)
_ITEM = re.compile(r'(?:"[^"]*"|“[^”]*”|\{[^}]*\}|[^,])+')
_QUOTES = "\"'“”‘’"


class NoSuchKey(Refusal):
    """What is to be varied is not in this engagement, though it may be in another."""


class Setting(NamedTuple):
    """One value of a varied key."""

    text: str
    # One for each knob; none at all for the value as written.
    entries: tuple[Entry, ...] = ()

    @property
    def value(self) -> int | float | str:
        """For JSON: a bare number as a number."""
        if not re.fullmatch(_NUMBER, self.text):
            return self.text
        return float(self.text) if "." in self.text else int(self.text)


class Axis(NamedTuple):
    """One `--vary`."""

    name: str
    knobs: tuple[Knob, ...]
    # Those asked for, and the value as written if it was not among them.
    settings: tuple[Setting, ...]
    asked: tuple[int, ...]
    written: int

    @property
    def side(self) -> int | None:
        """The side that it changes, if it changes only one."""
        sides = {knob.side for knob in self.knobs}
        return sides.pop() if len(sides) == 1 else None


def read_axes(variations: Sequence[str], workshop: Workshop) -> list[Axis]:
    knobs = list(knobs_of(workshop)) if variations else []
    axes: list[Axis] = []
    for variation in variations:
        try:
            axis = _read_axis(variation, knobs, workshop)
            if any(knob in other.knobs for other in axes for knob in axis.knobs):
                raise Refusal("this key is varied twice; list all its values in one --vary")
        except Refusal as refusal:
            raise type(refusal)(f"--vary {variation[:80]}: {refusal}") from None
        axes.append(axis)
    _limit(prod(len(axis.asked) for axis in axes))
    return axes


def pass_over(misses: Sequence[NoSuchKey], hit: bool, on_notice: Callable[[str], None]) -> None:
    """Where a key is missing the fights are played as written, if it was found anywhere."""
    if misses and not hit:
        raise misses[0]
    if misses:
        on_notice("fights that lack what --vary names are played as written")


def apply(axes: Sequence[Axis], choices: Sequence[int], workshop: Workshop) -> Workshop:
    for axis, choice in zip(axes, choices, strict=True):
        for knob, entry in zip(axis.knobs, axis.settings[choice].entries, strict=False):
            workshop = knob.turn(workshop, entry)
    return workshop


def _limit(variants: int) -> None:
    if variants > limits.VARIANTS:
        raise Refusal(f"that makes {variants:,} variants, and the limit is {limits.VARIANTS:,}")


def _read_axis(variation: str, every_knob: list[Knob], workshop: Workshop) -> Axis:
    path, values = cast(re.Match[str], _HALVES.fullmatch(variation)).groups()
    items = [item.strip() for item in _ITEM.findall(values.replace("−", "-")) if item.strip()]
    if not path.strip() or not items:
        raise Refusal("write it as KEY=VALUES, such as Kestrel.armor=60..160:20 or range=10,40")
    name, knobs = _find(path, every_knob)
    texts: dict[str, None] = {}
    for number, item in enumerate(items):
        if number and re.match(r"0[0-9]{2}\b", item):
            raise Refusal("a comma separates values here; write thousands as 1000")
        texts |= dict.fromkeys(_expand(item, knobs[0].key))
        _limit(len(texts))

    as_written = [_written(knob) for knob in knobs]
    settings: list[Setting] = []
    written = None
    for text in texts:
        entries = [_read(text, *both, workshop) for both in zip(knobs, as_written, strict=True)]
        if written is None and all(map(_unchanged, knobs, entries)):
            written, entries = len(settings), []
        settings.append(Setting(text.strip(_QUOTES), tuple(entries)))
    if written is not None:
        return Axis(name, knobs, tuple(settings), tuple(range(len(settings))), written)
    bare = not isinstance(settings[0].value, str)
    labels = {" ".join(words[: 1 if bare else None]).strip(_QUOTES) for words in as_written}
    own = Setting((labels.pop() if len(labels) == 1 else "") or "as written")
    written = sum(_magnitude(setting.text) < _magnitude(own.text) for setting in settings)
    settings.insert(written, own)
    asked = tuple(number for number in range(len(settings)) if number != written)
    return Axis(name, knobs, tuple(settings), asked, written)


def _magnitude(text: str) -> float:
    return float(found[0]) if (found := re.match(_NUMBER, text)) else float("nan")


def _find(path: str, knobs: list[Knob]) -> tuple[str, tuple[Knob, ...]]:
    """The path in its clean spelling, and every key that it names."""

    def bare(name: str) -> str:
        return re.sub(rf"[{_QUOTES}]|\s(?=\.)|(?<=\.)\s", "", fold(name))

    owner, _, word = path.rpartition(".")
    wanted = bare(owner)
    owned = [(name, knob) for knob in knobs for name in knob.owners if bare(name) == wanted]
    if not owned:
        help = suggest(owner, dict.fromkeys(filter(None, (k.owners[0] for k in knobs))), '"')
        raise NoSuchKey(f'there is no ship, part or side "{owner.strip(_QUOTES)}": {help}')
    found = [(n, k) for n, k in owned if squash(k.key.word) == squash("".join(word.split()))]
    if not found:
        elsewhere = (knob for knob in knobs if knob.key.word == word.strip())
        if other := next((k for k in elsewhere if bare(k.owners[0]).startswith(wanted)), None):
            help = f"did you mean `{other.owners[0]}.{other.key.word}`?"
        else:
            help = suggest(word, dict.fromkeys(knob.key.word for _, knob in owned))
        raise NoSuchKey(f"unknown key `{word.strip()}`: {help}")
    name, first = found[0]
    return f"{name}.{first.key.word}".removeprefix("."), tuple(knob for _, knob in found)


def _expand(item: str, key: Key) -> Iterator[str]:
    choices = key.kind.form.split("|")
    ends = [end.strip().casefold() for end in item.split("..")]
    if span := _SPAN.fullmatch(item):
        first, last, step = (Decimal(text or 1) for text in span.groups()[::2])
        units = set(filter(None, span.groups()[1::2]))
        if step <= 0 or last < first or len(units) > 1:
            raise Refusal(f"`{item}` must run upward, in one unit, by a step above 0")
        _limit(count := int((last - first) / step) + 1)
        for number in range(count):
            yield " ".join([f"{(first + number * step).normalize():f}", *units])
    elif len(ends) == 2 and ends[0] in choices and ends[1] in choices[choices.index(ends[0]) :]:
        yield from choices[choices.index(ends[0]) : choices.index(ends[1]) + 1]
    elif len(ends) > 1 and not key.kind.form.startswith('"'):
        raise Refusal(f"`{item}` is not a span; write one upward, as in 60..160:20")
    else:
        yield item


def _cursor(source: Source, key: Key, findings: list[Finding]) -> Cursor:
    """Just past the key of the source's one statement."""
    statements = parse(source, findings)
    if findings or not statements or len(statements) > 1:
        raise Refusal(f"`{source.text}` cannot be read: write it as: {key.form}")
    cursor = Cursor(statements[0], findings)
    cursor.match(spellings({key.word: key}))
    cursor.skip("ASSIGN")
    cursor.form = key.form
    return cursor


def _written(knob: Knob) -> list[str]:
    """The words of a key's value, as far as they are known."""
    key, block = knob.key, knob.block
    value = getattr(block, key.field)
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if block.wrote(key.word) and not isinstance(value, Statement):
        place = block.where(key.word)
        cursor = _cursor(Source(place.source.path, place.text), key, [])
        return list(cursor.tokens[cursor.index :])
    if isinstance(value, Enum):
        return [word_of(value)]
    if key.word == "tactics" and value is None:
        return [STOCK]
    return [str(value)] if isinstance(value, int) and key.kind.form == "N" else []


def _read(text: str, knob: Knob, written: list[str], workshop: Workshop) -> Entry:
    key = knob.key
    if key.kind.form.startswith('"') and text[0] not in _QUOTES + "{":
        text = quote(text)
    elif re.fullmatch(_NUMBER, text) and all(word.isalpha() for word in written[1:]):
        # A new number for `engines 6 antimatter` leaves the drive as it is.
        numbered = written and not written[0][0].isalpha()
        text = " ".join([text, *written[1:]]) if numbered else text
    # It sees the names that the engagement's file does; in a tournament, the ship's.
    scene = workshop.scenario.scene
    home = scene.place if scene.sides else knob.block.place
    findings: list[Finding] = []
    cursor = _cursor(Source(home.source.path, f"{key.word} {text}"), key, findings)
    try:
        value = key.kind.read(cursor)
        cursor.finish()
    except Mistake as mistake:
        findings.append(mistake.finding)
    if not findings and key.word == "tactics":
        findings = _check_tactics(value, workshop)
    if findings:
        raise Refusal(f"{findings[0].message}: {findings[0].help}")
    return Entry(key, value, cursor.statement.place)


def _check_tactics(written: Reference | Statement, workshop: Workshop) -> list[Finding]:
    if isinstance(written, Reference):
        known = {STOCK: STOCK, **workshop.tactics_seen_from(written)}
        if written.folded not in known:
            help = suggest(written.name, known.values(), '"')
            raise NoSuchKey(f'unknown tactics "{written.name}": {help}')
    reported = workshop.loader.findings
    before = len(reported)
    workshop.tactics(written)
    return [finding for finding in reported[before:] if finding.blocks_play]


def _unchanged(knob: Knob, entry: Entry) -> bool:
    written = getattr(knob.block, knob.key.field)
    if isinstance(entry.value, Reference):
        written = written or Reference(STOCK)
        return isinstance(written, Reference) and entry.value.folded == written.folded
    return bool(entry.value == written)
