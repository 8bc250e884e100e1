"""An engagement's grid of variants, each with the one that it is fairly compared with."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from shipctl.experiments.changes import EngagementChange, ReplaceVessel
from shipctl.experiments.edits import Assembly, EditableEngagement, editable
from shipctl.experiments.vary_option import Axis, AxisReader, changes_of
from shipctl.experiments.vary_values import Setting
from shipctl.findings import Finding, Refusal
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement

# The value of each varied key, by its path.
VariedValues = dict[str, Setting]


class Variant(NamedTuple):
    settings: VariedValues
    # None if one of its errors leaves nothing sound to fight.
    engagement: Engagement | None
    # Of the side that is studied.
    points: int
    errors: tuple[Finding, ...]
    # The row that it is compared with, and whether the two differ only in what the side bought.
    baseline: int
    purchase: bool


class Grid(NamedTuple):
    variants: tuple[Variant, ...]
    # The side whose wins and points are compared, and the row of the engagement as written.
    side: int
    written: int


def varied_values(axes: Sequence[Axis], choices: Sequence[int]) -> VariedValues:
    return {axis.name: axis.values[n].plain for axis, n in zip(axes, choices, strict=True)}


def vary(fleet: Fleet, engagement: Engagement, variations: Sequence[str]) -> Grid:
    """A purchase is compared with not making it, all else alike; the rest, with the file."""
    reader = _reader(fleet, engagement)
    axes = reader.read(variations)
    one_sided = sorted((a for a in axes if a.side is not None), key=lambda a: not a.bought)
    side = (one_sided[0].side or 0) if one_sided else 0
    as_written = tuple(axis.written for axis in axes)

    def without_purchases(choices: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(
            axis.written if axis.side == side and axis.bought else choice
            for axis, choice in zip(axes, choices, strict=True)
        )

    asked = list(product(*(axis.asked for axis in axes)))
    rows = {
        row: n for n, row in enumerate(sorted({as_written, *asked, *map(without_purchases, asked)}))
    }
    variants = []
    for choices in rows:
        changed = reader.engagement.changed(changes_of(axes, choices))
        arranged, errors = _assemble(changed)
        purchase = without_purchases(choices) != choices
        variants.append(
            Variant(
                varied_values(axes, choices),
                engagement if choices == as_written else arranged,
                changed.points(side),
                tuple(errors),
                rows[without_purchases(choices) if purchase else as_written],
                purchase,
            )
        )
    return Grid(tuple(variants), side, rows[as_written])


def one_variant(
    fleet: Fleet, engagement: Engagement, settings: Sequence[str | AnyVessel]
) -> Engagement:
    """A vessel among the settings takes the place of the one that it was refitted from."""
    reader = _reader(fleet, engagement)
    changes: list[EngagementChange] = []
    for vessel in settings:
        if not isinstance(vessel, str):
            changes += _replacements(reader.engagement, vessel)
    for axis in reader.read([text for text in settings if isinstance(text, str)]):
        if len(axis.asked) > 1:
            raise Refusal("one fight takes one value for each --vary")
        changes += axis.values[axis.asked[0]].changes
    arranged, errors = _assemble(reader.engagement.changed(changes))
    if arranged is None:
        raise Refusal(f"this variant cannot be fought: {'; '.join(e.message for e in errors)}")
    return arranged


def _assemble(variant: EditableEngagement) -> Assembly:
    """An `expect` that names what the variant lacks, such as a third cutter, is left out."""
    assembly = variant.assemble()
    if assembly.engagement is None and (expectations := variant.scenario.scene.expectations):
        sound = (each for each in expectations if variant.expecting([each]).assemble().engagement)
        return variant.expecting(sound).assemble()
    return assembly


def _replacements(engagement: EditableEngagement, vessel: AnyVessel) -> list[ReplaceVessel]:
    placed = enumerate(engagement.vessels)
    changes = [ReplaceVessel(n, vessel) for n, each in placed if each.vessel.name == vessel.name]
    if not changes:
        raise Refusal(f'"{engagement.scenario.scene.name}" does not place "{vessel.name}"')
    return changes


_READERS: WeakKeyDictionary[Engagement, AxisReader] = WeakKeyDictionary()


def _reader(fleet: Fleet, engagement: Engagement) -> AxisReader:
    if engagement not in _READERS:
        _READERS[engagement] = AxisReader(editable(fleet, engagement))
    return _READERS[engagement]
