"""The fights that `improve` judges a ship in."""

from collections.abc import Sequence
from dataclasses import replace

from shipctl.experiments.edits import EditableEngagement, editable
from shipctl.experiments.entries import NoSuchKey
from shipctl.experiments.tournament import Duel, one_side_each
from shipctl.findings import Refusal
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement
from shipctl.search.conditions import expecting
from shipctl.search.space import Matchup, same_design

# Each costs as much as a whole engagement, and with more the search could try few designs.
_MOST_DUELS = 12


def engagements_for(
    fleet: Fleet, vessel: AnyVessel, names: Sequence[str], maximize: str | None, notes: list[str]
) -> tuple[list[EditableEngagement], list[EditableEngagement]]:
    """Those that it is judged in, and the others that ask something of it, such as a weapon."""
    placing = [each for each in fleet.engagements if places(each, vessel)]
    named = list(dict.fromkeys(each for name in names for each in fleet.engagements_named(name)))
    for name in names:
        if not any(each in placing for each in fleet.engagements_named(name)):
            raise Refusal(f'"{name}" does not place "{vessel.name}"')
    chosen = [e for e in named if e in placing] or [e for e in placing if len(e.sides) > 1]
    found = [editable(fleet, each) for each in chosen] or _duels(fleet, vessel, notes)

    judged, misses = [], []
    condition = None if maximize is None else f"0 < ({maximize})"
    for engagement in found:
        try:
            judged.append(expecting(engagement, "--maximize", condition))
        except NoSuchKey as miss:
            misses.append(miss)
            notes.append(f'"{engagement.scenario.scene.name}" lacks what --maximize names.')
    if misses and (names or not judged):
        raise misses[0]
    others = [
        editable(fleet, each)
        for each in placing
        if each not in chosen
        and any(s.placement.places for s in each.ships if same_design(s.vessel, vessel))
    ]
    return judged, others


def places(engagement: Engagement, vessel: AnyVessel) -> bool:
    return any(same_design(ship.vessel, vessel) for ship in engagement.ships)


def _duels(fleet: Fleet, vessel: AnyVessel, notes: list[str]) -> list[EditableEngagement]:
    ships = {ship.design.place: ship for ship in fleet.all_ships}.values()
    duels: list[EditableEngagement] = []
    for other in sorted(ships, key=lambda ship: (abs(ship.points - vessel.points), ship.name)):
        alike = other.rules == vessel.rules and not same_design(other, vessel)
        if not alike or other.house.key_values != vessel.house.key_values:
            continue
        if len(duels) == _MOST_DUELS:
            notes.append(f"It meets only the {_MOST_DUELS} ships that are nearest to it in points.")
            break
        pair = one_side_each([vessel, other], None)
        scene = replace(pair.scenario.scene, name=f"Duel with {other.name}")
        duel = Duel(pair.ruleset, pair.scenario._replace(scene=scene), pair.house, pair.vessels)
        if duel.assemble().engagement:
            duels.append(duel)
    if not duels:
        raise Refusal(f'"{vessel.name}" has nothing to fight: add an engagement, or another ship')
    return duels


def matchup_of(engagement: EditableEngagement, ships: Sequence[AnyVessel]) -> Matchup:
    """For the side of the first of `ships`. On any other side, that ship stays as it is."""
    sides = [side for side, _ in engagement.scenario.lines]
    own, *others = (lines_of(engagement, ship) for ship in ships)
    side = sides[own[0]]
    return Matchup(engagement, side, (tuple(n for n in own if sides[n] == side), *others))


def lines_of(engagement: EditableEngagement, ship: AnyVessel) -> tuple[int, ...]:
    return tuple(n for n, each in enumerate(engagement.vessels) if same_design(each.vessel, ship))
