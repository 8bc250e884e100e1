"""The fights that a proposal would change, though it was not judged in them."""

from collections.abc import Iterator

from shipctl.experiments.changes import SetHouseKey
from shipctl.language.words import quote
from shipctl.loading.fleet import Fleet
from shipctl.search.dimensions import Point
from shipctl.search.matchups import places
from shipctl.search.space import Space, same_design


def side_effects(fleet: Fleet, space: Space, point: Point) -> Iterator[str]:
    judged = {matchup.engagement.scenario.scene.place for matchup in space.matchups}
    others = [each for each in fleet.engagements if each.place not in judged]
    refitted = {space.dimensions[n].ship for n in space.changed_positions(point)}
    for vessel in (each.vessel for n, each in enumerate(space.subjects) if n in refitted):
        name = quote(vessel.name)
        if placing := [quote(each.name) for each in others if places(each, vessel)]:
            yield f"{name} is also placed in {', '.join(placing)}, whose odds will move."
        if any(same_design(vessel, used) for used in fleet.used_ships):
            yield (
                f"{name} changes in {vessel.design.place.source.name}, and so in every fight that "
                "uses it. Give the campaign's folder to have them all named."
            )
    if any(isinstance(change, SetHouseKey) for change in space.engagement_changes(point)):
        yield "A house number is the whole campaign's, so the odds of its other fights will move."
