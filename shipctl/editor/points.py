"""Each line's points and each ship's total, from the ledger."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from shipctl.editor.buffers import Buffers
from shipctl.editor.projects import Check
from shipctl.findings import Place
from shipctl.language.schema import Block, Entry
from shipctl.language.words import fold, plural
from shipctl.loading.assessment import AnyVessel
from shipctl.model.vessel import Cost


def costs_by_line(vessel: AnyVessel) -> dict[Place, Cost]:
    """By the place of the statement that bought each, where that could be read."""
    doubts = vessel.design.doubts
    ledger = {fold(cost.item): cost for cost in vessel.ledger}
    costs = {}
    for entry in vessel.origin.entries.given.values():
        word = entry.key.word
        cost = ledger.get(fold(f'{word} "{entry.value.name}"') if _is_part(entry) else word)
        if cost and word not in doubts:
            costs[entry.place] = cost
    return costs


def _is_part(entry: Entry) -> bool:
    return isinstance(entry.value, Block) and bool(entry.value.name)


def total(vessel: AnyVessel) -> str:
    """A ship with a line that could not be read has no total that can be trusted."""
    points, budget = vessel.points, vessel.budget
    if vessel.design.doubts:
        return f"{plural(points, 'point')} so far"
    if budget is None:
        return plural(points, "point")
    over = f", {points - budget:,} over" if points > budget else ""
    return f"{points:,} of {plural(budget, 'point')}{over}"


def hints(check: Check, path: Path, buffers: Buffers) -> Iterator[types.InlayHint]:
    def hint(place: Place, label: str, tooltip: str = "") -> types.InlayHint:
        position = buffers.position(place.source, place.end)
        return types.InlayHint(position, label, tooltip=tooltip or None, padding_left=True)

    declared = {ship.place: ship for ship in check.document(path).ships.values()}
    for vessel in check.vessels(path):
        ledger = ", ".join(f"{cost.item} {cost.points:,}" for cost in vessel.ledger if cost.points)
        yield hint(vessel.design.place, total(vessel), ledger)
        costs = costs_by_line(vessel)
        for entry in declared[vessel.design.place].entries.given.values():
            if cost := costs.get(entry.place):
                yield hint(entry.place, plural(cost.points, "pt"), cost.working)
