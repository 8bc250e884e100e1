"""What `improve` may change, and the fights in which it is judged."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.refitting import parts_of
from shipctl.experiments.write_back import is_from
from shipctl.findings import Refusal
from shipctl.language.schema import keys_of
from shipctl.language.words import fold, plural, squash
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.loading.imports import Imports
from shipctl.loading.inheritance import Inheritance
from shipctl.model.engagement import Placement
from shipctl.search.design_dimensions import DesignDimensions
from shipctl.search.dimensions import Dimension
from shipctl.search.hints import hints_for
from shipctl.search.matchups import engagements_for, lines_of, matchup_of
from shipctl.search.options import SearchOptions
from shipctl.search.space import Space, subject
from shipctl.search.tactics import tactics_dimension
from shipctl.search.varied_dimensions import varied_dimensions
from shipctl.search.work import Work
from shipctl.suggestions import suggest


class Request(NamedTuple):
    engagements: Sequence[str]
    vary: Sequence[str]
    keep: Sequence[str]
    only: str | None
    maximize: str | None


def improve_space(
    fleet: Fleet, vessel: AnyVessel, request: Request, options: SearchOptions, notes: list[str]
) -> Space:
    judged, others = engagements_for(fleet, vessel, request.engagements, request.maximize, notes)
    ships, work = [vessel], options.work(vessel.rules)
    dimensions: list[Dimension] = []
    if request.vary:
        dimensions += varied_dimensions(request.vary, judged, ships, may_stay=False)
        beyond = next((each.name for each in dimensions if each.ship is None), None)
        if beyond and (len(judged) > 1 or not judged[0].scenario.scene.sides):
            raise Refusal(f"--vary {beyond} changes an engagement: name one with --engagement")
    else:
        dimensions += _open_dimensions(fleet, vessel, judged, request, work, notes)
    unbudgeted = inf if request.vary else vessel.points
    if vessel.budget is None and not request.vary and request.only != "tactics":
        notes.append(f"It has no budget, so it is held to its {plural(vessel.points, 'point')}.")
    armed = not request.vary and hints_for(vessel.rules).is_armed(vessel.design)
    own = subject(vessel, True, unbudgeted)._replace(stays_armed=armed)
    subjects = [own, *(subject(ship, False) for ship in ships[1:])]
    matchups = [matchup_of(engagement, ships) for engagement in judged]
    for matchup in matchups:
        if matchup.lines[0] != lines_of(matchup.engagement, vessel):
            name = matchup.engagement.scenario.scene.name
            notes.append(f'In "{name}" it meets itself, and the enemy keeps the old design.')
    unjudged = [matchup_of(engagement, ships) for engagement in others]
    return Space(dimensions, subjects, matchups, work, unjudged)


def _open_dimensions(
    fleet: Fleet,
    vessel: AnyVessel,
    judged: Sequence[EditableEngagement],
    request: Request,
    work: Work,
    notes: list[str],
) -> list[Dimension]:
    dimensions: list[Dimension] = []
    if request.only != "tactics":
        most_points = vessel.points if vessel.budget is None else vessel.budget
        dimensions += DesignDimensions(vessel, 0, work, _dropped_by_heirs(fleet, vessel)).purchases(
            most_points
        )
        if not dimensions:
            notes.append("Nothing that a fight can value costs points, so its design is kept.")
    scripted = [
        f'"{each.scenario.scene.name}"'
        for each in judged
        if all(placement.tactics for placement in _placements(each, vessel))
    ]
    if request.only != "design":
        if scripted:
            notes.append(f"The tactics that it is given in {', '.join(scripted)} stay as written.")
        if len(scripted) < len(judged):
            tactics = tactics_dimension(vessel)
            tactics.weight = max(1, sum(d.weight for d in dimensions if not d.fitted_by) / 3)
            dimensions.append(tactics)
    kept = {each for key in request.keep for each in _kept(key, vessel, dimensions)}
    # A part that has a key kept is not dropped, and the keys of a part that is kept stay too.
    kept |= {each for each in dimensions if each.fitted_by in kept}
    parts = {each.fitted_by for each in kept if each.fitted_by and each.fitted_by.written}
    dimensions = [each for each in dimensions if each not in kept | parts]
    for each in dimensions:
        each.fitted_by = None if each.fitted_by in parts else each.fitted_by
    if not dimensions:
        raise Refusal(" ".join([f'there is nothing of "{vessel.name}" left to change.', *notes]))
    return dimensions


def _placements(engagement: EditableEngagement, vessel: AnyVessel) -> list[Placement]:
    placements = [line.placement for _, line in engagement.scenario.lines]
    return [placements[number] for number in lines_of(engagement, vessel)]


def _dropped_by_heirs(fleet: Fleet, vessel: AnyVessel) -> set[str]:
    """The folded words and names that must stay, for ships that are `from` it to drop."""
    inheritance, dropped = Inheritance(Imports([])), set[str]()
    for ship in fleet.all_ships:
        if ship.design.drops and is_from(ship, vessel, inheritance):
            dropped |= {name.folded for drop in ship.design.drops for name in drop if name}
    return dropped


def _kept(key: str, vessel: AnyVessel, dimensions: Sequence[Dimension]) -> list[Dimension]:
    """Those that `--keep` means by a key, a part, a part's key or a kind of part."""

    def plain(path: str) -> str:
        bare = fold(path).replace('"', "").removeprefix(f"{fold(vessel.name)}.")
        return squash("".join(bare.split()))

    known = list(keys_of(type(vessel.design)))
    for holder, part in parts_of(vessel.design):
        name = part.name or holder.word
        known += [name, *(f"{name}.{word}" for word in keys_of(type(part)))]
    wanted = plain(key)
    if wanted not in map(plain, known):
        raise Refusal(
            f'--keep {key}: "{vessel.name}" has no such key or part: {suggest(key, known)}'
        )

    def is_meant(dimension: Dimension) -> bool:
        part, _, _ = plain(dimension.name).rpartition(".")
        return wanted in (plain(dimension.name), part, *map(plain, dimension.words[-1:]))

    return list(filter(is_meant, dimensions))
