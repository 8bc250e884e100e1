"""An engagement's grid of variants, each with the one that it is fairly compared with."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from shipctl.experiments.edits import Workshop
from shipctl.experiments.vary_option import Axis, apply, read_axes
from shipctl.findings import Finding, Refusal
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import FileCatalog
from shipctl.model.engagement import Engagement

Settings = dict[str, int | float | str]


class Variant(NamedTuple):
    settings: Settings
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


def settings_of(axes: Sequence[Axis], choices: Sequence[int]) -> Settings:
    return {axis.name: axis.settings[n].value for axis, n in zip(axes, choices, strict=True)}


def vary(fleet: Fleet, engagement: Engagement, variations: Sequence[str]) -> Grid:
    """A purchase is compared with not making it, all else alike; the rest, with the file."""
    workshop = _workshop(fleet, engagement)
    axes = read_axes(variations, workshop)
    sided = sorted((a for a in axes if a.side is not None), key=lambda a: not a.knobs[0].bought)
    side = (sided[0].side or 0) if sided else 0
    as_written = tuple(axis.written for axis in axes)

    def unbought(choices: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(
            axis.written if axis.side == side and axis.knobs[0].bought else choice
            for axis, choice in zip(axes, choices, strict=True)
        )

    asked = list(product(*(axis.asked for axis in axes)))
    rows = {row: n for n, row in enumerate(sorted({as_written, *asked, *map(unbought, asked)}))}
    variants = []
    for choices in rows:
        changed = apply(axes, choices, workshop)
        arranged, errors = changed.assemble()
        lines = changed.scenario.forces[side].contingents
        purchase = unbought(choices) != choices
        variants.append(
            Variant(
                settings_of(axes, choices),
                engagement if choices == as_written else arranged,
                sum(changed.vessel(line.ship).points * line.placement.count for line in lines),
                tuple(errors),
                rows[unbought(choices) if purchase else as_written],
                purchase,
            )
        )
    return Grid(tuple(variants), side, rows[as_written])


def one_variant(fleet: Fleet, engagement: Engagement, variations: Sequence[str]) -> Engagement:
    workshop = _workshop(fleet, engagement)
    axes = read_axes(variations, workshop)
    if any(len(axis.asked) > 1 for axis in axes):
        raise Refusal("one fight takes one value for each --vary")
    arranged, errors = apply(axes, [axis.asked[0] for axis in axes], workshop).assemble()
    if arranged is None:
        raise Refusal(f"this variant cannot be fought: {'; '.join(e.message for e in errors)}")
    return arranged


def _workshop(fleet: Fleet, engagement: Engagement) -> Workshop:
    scenario, catalog = fleet.scenarios[engagement]
    assert isinstance(catalog, FileCatalog)
    return Workshop.of(scenario, catalog)
