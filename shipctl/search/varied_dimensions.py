"""The dimensions that `--vary` gives. A value is read only once the search comes to it."""

from collections.abc import Sequence
from functools import cache
from math import isnan

from shipctl import limits
from shipctl.experiments.changes import RefitLine
from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import NoSuchKey
from shipctl.experiments.refitting import parts_of
from shipctl.experiments.vary_option import (
    AxisReader,
    OpenAxis,
    claim_keys,
    naming_the_option,
)
from shipctl.experiments.vary_values import magnitude, plain_setting
from shipctl.findings import Refusal
from shipctl.language.schema import Block
from shipctl.loading.assessment import AnyVessel
from shipctl.search.dimensions import KeyDimension, Option
from shipctl.search.space import same_design

# Up to this many values of a key are all read before the search begins.
_READ_AT_ONCE = 200


def varied_dimensions(
    variations: Sequence[str],
    engagements: Sequence[EditableEngagement],
    ships: list[AnyVessel],
    may_stay: bool,
) -> list[KeyDimension]:
    """Each is read in the first engagement that has its key. Any further ship that one of them
    refits is added to `ships`. `may_stay` is whether the value as written is always a choice.
    """
    readers = [AxisReader(engagement) for engagement in engagements]
    varied: set[tuple[object, str]] = set()
    dimensions = []
    for variation in variations:
        with naming_the_option(variation):
            reader, axis = _open(variation, readers)
            claim_keys(axis.keys, varied)
            ship = _refitted_ship(axis, reader.engagement, ships)
            dimensions.append(_dimension(reader, axis, ship, may_stay))
    return dimensions


def _open(variation: str, readers: Sequence[AxisReader]) -> tuple[AxisReader, OpenAxis]:
    misses = []
    for reader in readers:
        try:
            return reader, reader.open(variation, limits.RATING + 1)
        except NoSuchKey as miss:
            misses.append(miss)
    raise misses[0]


def _refitted_ship(
    axis: OpenAxis, engagement: EditableEngagement, ships: list[AnyVessel]
) -> int | None:
    lines = {key.owner.line for key in axis.keys if key.owner.priced}
    placed = [checked.vessel for checked in engagement.vessels]
    vessel = next((each for line, each in enumerate(placed) if line in lines), None)
    if vessel is None:
        return None
    if lines != {line for line, each in enumerate(placed) if same_design(each, vessel)}:
        raise Refusal(
            f'"{vessel.name}" is placed more than once, and a file cannot change just one'
        )
    if not any(same_design(vessel, each) for each in ships):
        ships.append(vessel)
    return next(number for number, each in enumerate(ships) if same_design(vessel, each))


def _dimension(
    reader: AxisReader, axis: OpenAxis, ship: int | None, may_stay: bool
) -> KeyDimension:
    own = axis.written_text
    numbers = not any(isnan(magnitude(text)) for text in (*axis.texts, own))
    texts = sorted(axis.texts, key=magnitude) if numbers else list(axis.texts)
    alike = [text for text in texts if magnitude(text) == magnitude(own)]
    read = texts if len(texts) <= _READ_AT_ONCE else [texts[0], *alike, texts[-1]]
    values = {text: reader.value(axis, text) for text in read}
    unchanged = [text for text, (_, as_written) in values.items() if as_written]
    count = len(texts)
    if unchanged:
        written = texts.index(unchanged[0])
    else:
        count += may_stay
        written = sum(magnitude(t) < magnitude(own) for t in texts) if may_stay else len(texts)
        texts.insert(written, own)

    @cache
    def option(number: int) -> Option:
        if number == written:
            return Option(plain_setting(own))
        value, _ = reader.value(axis, texts[number])
        first, *_ = value.changes
        if isinstance(first, RefitLine):
            return Option(value.plain, refit=tuple(first.changes))
        return Option(value.plain, changes=value.changes)

    key, owner = axis.keys[0].key, axis.keys[0].owner
    holders = [] if ship is None else _holders(reader.engagement, owner.block)
    return KeyDimension(
        name=axis.name,
        written=written,
        ship=ship,
        words=(key.word, *holders),
        count=count,
        options=option,
        amounts=[magnitude(text) for text in texts] if numbers else (),
    )


def _holders(engagement: EditableEngagement, block: Block) -> list[str]:
    """The key that holds a part, such as `wasps`; none if the block is a whole design."""
    parts = (each for checked in engagement.vessels for each in parts_of(checked.vessel.design))
    return [holder.word for holder, part in parts if part is block][:1]
