"""Every ship and engagement in a set of paths, checked, with all the findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from shipctl.findings import Finding, Refusal, Severity, Unplayable
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.engagements import Resolver, Scenario
from shipctl.loading.symbols import Symbols
from shipctl.model.engagement import Engagement
from shipctl.model.vessel import WaivedFinding
from shipctl.suggestions import suggest

Named = TypeVar("Named", AnyVessel, Engagement)


@dataclass(frozen=True, eq=False)
class Fleet:
    """What a set of paths holds."""

    # Every file that was checked: those named, those they use, and their campaigns.
    files: tuple[Path, ...]
    # The ships that the named files declare, and those that they only `use`.
    ships: tuple[AnyVessel, ...]
    used_ships: tuple[AnyVessel, ...]
    engagements: tuple[Engagement, ...]
    findings: tuple[Finding, ...]
    # What a campaign waived that is about no one ship. Each ship has its own `waivers`.
    file_waivers: tuple[WaivedFinding, ...]
    # Each engagement as written, with what resolves its names, to arrange variants.
    scenarios: Mapping[Engagement, tuple[Scenario, Resolver]]
    # Where each name is defined, and what each reference means.
    symbols: Symbols

    @property
    def all_ships(self) -> tuple[AnyVessel, ...]:
        return self.ships + self.used_ships

    @property
    def waivers(self) -> list[tuple[str | None, WaivedFinding]]:
        """Every finding that was waived, with the name of its ship if it has one."""
        of_ships = [(ship.name, waived) for ship in self.all_ships for waived in ship.waivers]
        return [*of_ships, *((None, waived) for waived in self.file_waivers)]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)

    def failures(self, strict: bool = False) -> list[Finding]:
        """The findings that fail `validate`: errors, and if `strict` warnings too."""
        failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
        return [finding for finding in self.findings if finding.severity in failing]

    def playable(self) -> "Fleet":
        """Itself, unless an error goes beyond a budget, a price or a campaign's limit."""
        if any(finding.blocks_play for finding in self.findings):
            raise Unplayable(self.failures())
        return self

    def ships_named(self, name: str) -> list[AnyVessel]:
        return _named(self.all_ships, name, "ship")

    def engagements_named(self, name: str) -> list[Engagement]:
        return _named(self.engagements, name, "engagement")

    def ship(self, name: str) -> AnyVessel:
        return _only(self.ships_named(name), "ship")

    def engagement(self, name: str | None = None) -> Engagement:
        """The one of that name, or the only one."""
        return _only(self.engagements_named(name) if name else self.engagements, "engagement")


def _named(items: Sequence[Named], name: str, what: str) -> list[Named]:
    wanted = fold(name)
    if found := [item for item in items if fold(item.name) == wanted]:
        return found
    help = suggest(name, (item.name for item in items), '"')
    raise Refusal(f'no {what} is called "{name}": {help}')


def _only(items: Sequence[Named], what: str) -> Named:
    if len(items) == 1:
        return items[0]
    if not items:
        raise Refusal(f"no {what} was found")
    names = ", ".join(f'"{item.name}"' for item in items[:30])
    raise Refusal(f"there are {len(items)} {what}s ({names}): name one file, or use --{what}")
