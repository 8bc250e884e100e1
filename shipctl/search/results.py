"""What `improve` and `tune` found."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from shipctl.experiments.file_changes import FileChange, write_all
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.language.plain import Plain
from shipctl.search.declarations import Declarations
from shipctl.trials.results import BatchResult
from shipctl.trials.statistics import Estimate, Interval

# `kept`: nothing is proposed, and nothing need be. `unmet`: `after` is only the nearest.
Outcome = Literal["changed", "kept", "unmet"]


class Figures(NamedTuple):
    """Of one design, from dice that the search never saw. Rates are means over the engagements."""

    win_rate: float
    ci95: Interval
    # The ship's, or for `tune`, the sum over `SearchResult.changed_sides`.
    points: int
    # The figure that was sought.
    value: float
    value_ci95: Interval
    # One for each engagement.
    batches: tuple[BatchResult, ...]


class Change(NamedTuple):
    key: str
    before: Plain
    after: Plain
    # What it adds, once the changes before it are made.
    points: int
    # What the value loses if this change alone is taken back; None if the others need it.
    worth: Estimate | None


class Alternative(NamedTuple):
    # Without their worth.
    changes: tuple[Change, ...]
    figures: Figures

    @property
    def settings(self) -> dict[str, Plain]:
        return _settings(self.changes)


class SearchResult(NamedTuple):
    command: Literal["improve", "tune"]
    # Of the ship or the engagement, and the file that declares it.
    name: str
    file: Path
    rules: str
    seed: int
    effort: float
    # Whether Ctrl-C cut it short.
    partial: bool
    outcome: Outcome
    # What `value` measures, and whether that is a rate.
    sought: str
    is_rate: bool
    # By engagement: its name, and the number of the side whose wins are reported.
    engagements: tuple[tuple[str, int], ...]
    before: Figures
    after: Figures
    # The ship's, if it has one.
    budget: int | None
    changes: tuple[Change, ...]
    alternatives: tuple[Alternative, ...]
    # The new ship or engagement, as source.
    text: str
    edits: list[FileChange]
    # How many designs were tried, and how many fights were played.
    designs: int
    trials: int
    notes: tuple[str, ...]
    # For `tune`: the numbers of the sides whose points it may change.
    changed_sides: tuple[int, ...] = ()
    # For `improve`, if the ship is damaged: as it is written, but undamaged.
    repaired: Figures | None = None

    @property
    def settings(self) -> dict[str, Plain]:
        return _settings(self.changes)

    @property
    def left_over(self) -> int | None:
        return None if self.budget is None else self.budget - self.after.points

    def write(self) -> None:
        """Change the files in place."""
        self._check_proposed()
        write_all(self.edits)

    def save(self, out: str | os.PathLike[str]) -> None:
        """Write a file that holds the new ship or engagement, with all that it names."""
        self._check_proposed()
        if any(key.startswith("house.") for key in self.settings):
            raise Refusal("house numbers belong to the campaign, and can only be written in place")
        word = "ship" if self.command == "improve" else "engagement"
        declarations = Declarations(self.file, self.edits)
        text = declarations.standing_alone(word, self.name, self.rules, Path(out))
        write_whole(Path(out), text.encode())

    def _check_proposed(self) -> None:
        if self.outcome != "changed":
            raise Refusal("no change is proposed, so there is nothing to write")


def _settings(changes: tuple[Change, ...]) -> dict[str, Plain]:
    return {change.key: change.after for change in changes}
