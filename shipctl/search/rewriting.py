"""A design that the search found, as the new text of its files."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from shipctl.experiments.file_changes import FileChange, change_to
from shipctl.experiments.write_back import design_text, rewrite_engagement, rewrite_ship
from shipctl.findings import Refusal, Severity
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import load_fleet
from shipctl.loading.parses import Parses
from shipctl.loading.workspace import Workspace
from shipctl.search.dimensions import Point
from shipctl.search.space import Space


class Rewriter:
    def __init__(self, fleet: Fleet, space: Space) -> None:
        self._fleet, self._space, self._parses = fleet, space, Parses()
        vessel = space.matchups[0].engagement.vessels[0].vessel
        campaigns = [campaign.place.source.path for campaign in vessel.origin.campaigns]
        # A campaign that is not above the ship was named by `--campaign`.
        origin = vessel.design.place.source
        outside = (c for c in campaigns[:1] if not origin.path.is_relative_to(c.parent))
        self._pinned = next(outside, None)
        for source in {each.vessel.design.place.source for each in space.subjects} | {origin}:
            if not source.path.is_file() or Workspace().source(source.path).text != source.text:
                raise Refusal(f"{source.name} is not on the disk as it was loaded: save it first")
        self._loaded = self._load({})

    def _load(self, texts: Mapping[Path, str]) -> Fleet:
        return load_fleet(self._fleet.files, self._pinned, None, texts, self._parses)

    def edits(self, point: Point) -> list[FileChange] | None:
        """None if the files would have a new warning or error. No other ship is changed: one that
        is `from` a refitted ship is given the keys that it had.
        """
        space, texts = self._space, dict[Path, str]()
        if changes := space.engagement_changes(point):
            engagement = space.matchups[0].engagement
            texts = rewrite_engagement(engagement, engagement.changed(changes))
        wanted = {_identity(ship): ship for ship in self._fleet.all_ships}
        for number, subject in enumerate(space.subjects):
            wanted[_identity(subject.vessel)] = space.refitted(point, number)
        unwritten = [_identity(subject.vessel) for subject in space.subjects]
        fleet = self._load(texts)
        for _ in range(len(wanted) ** 2):
            ships = {_identity(ship): ship for ship in fleet.all_ships}
            names = (name for name in (*unwritten, *wanted) if name in ships)
            wrong = next((n for n in names if _keys(ships[n]) != _keys(wanted[n])), None)
            if wrong is None:
                break
            path, _ = wrong
            text = rewrite_ship(ships[wrong], wanted[wrong], texts)
            if text == texts.get(path):
                return None
            texts[path] = text
            fleet = self._load(texts)
        if _complaints(fleet) - _complaints(self._loaded):
            return None
        return [change_to(Workspace().source(path), text) for path, text in texts.items()]


def _identity(vessel: AnyVessel) -> tuple[Path, str]:
    return vessel.design.place.source.path, vessel.name


def _keys(vessel: AnyVessel) -> list[list[str]]:
    """Word by word, since a block's indent depends on where it stands."""
    return [text.split() for text in design_text(vessel) if not text.startswith("drop ")]


def _complaints(fleet: Fleet) -> Counter[tuple[str, Path]]:
    found = (finding for finding in fleet.findings if finding.severity != Severity.NOTE)
    return Counter((finding.code.name, finding.place.source.path) for finding in found)
