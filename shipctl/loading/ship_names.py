"""The names of an engagement's ships, and what targets and goals mean by them."""

from collections import Counter

from shipctl import codes
from shipctl.findings import Finding, reporting
from shipctl.language.words import Reference, fold
from shipctl.model.engagement import Goal, PlannedLine, SideBlock
from shipctl.model.tactics import Aim
from shipctl.suggestions import suggest


class ShipNames:
    """Ships that share a name are numbered, across sides if need be; the name means them all."""

    def __init__(self, lines: list[tuple[int, Reference, int]], findings: list[Finding]) -> None:
        """Each `ship` line gives its side's number, its name and its count."""
        self.lines = lines
        self.names: list[str] = []
        self.sides: list[int] = []
        self.numbers_by_line: list[range] = []
        self.groups: dict[str, tuple[int, ...]] = {}
        self.spelt: dict[str, str] = {}
        totals: Counter[str] = Counter()
        for _, base, count in lines:
            totals[base.folded] += count
        for side, base, count in lines:
            self.spelt.setdefault(base.folded, base.name)
            first = len(self.names)
            for number in range(first, first + count):
                group = self.groups[base.folded] = (*self.groups.get(base.folded, ()), number)
                name = self.spelt[base.folded]
                if totals[base.folded] > 1:
                    name = f"{name} {len(group)}"
                    if fold(name) in totals:
                        message = f'two ships here would be called "{name}"'
                        findings.append(
                            codes.DUPLICATE.at(base.place, message, 'rename one with as "Name"')
                        )
                    self.groups[fold(name)], self.spelt[fold(name)] = (number,), name
                self.names.append(name)
                self.sides.append(side)
            self.numbers_by_line.append(range(first, len(self.names)))

    def find(self, name: Reference) -> tuple[int, ...]:
        if name.folded not in self.groups:
            help = suggest(name.name, self.spelt.values(), '"')
            message = f'no ship in this engagement is called "{name.name}"'
            raise codes.UNKNOWN_NAME.mistake(name.place, message, help)
        name.resolved_to(self.spelt[name.folded])
        return self.groups[name.folded]

    def among(self, name: Reference, side: int, aim: Aim) -> tuple[int, ...]:
        friendly = aim == Aim.ALLY
        found = tuple(n for n in self.find(name) if (self.sides[n] == side) == friendly)
        if not found:
            message = f'"{name.name}" is {"an enemy" if friendly else "on the same side"}'
            help = f"name {'a ship of this side' if friendly else 'an enemy'}"
            raise codes.BAD_VALUE.mistake(name.place, message, help)
        return found

    def aim(
        self, lines: tuple[PlannedLine, ...], side: int, findings: list[Finding]
    ) -> tuple[PlannedLine, ...]:
        """A ship's lines, each with the ships that its target names."""
        aimed = []
        for line in lines:
            target = line.instruction.target
            if not isinstance(target, Reference):
                aimed.append(line)
                continue
            with reporting(findings):
                named = self.among(target, side, line.instruction.order.aim)
                aimed.append(line._replace(named=named))
        return tuple(aimed)

    def concerned(self, side: SideBlock, number: int) -> tuple[int, ...]:
        goal: Goal = side.goal
        hostile = goal.kind.names_enemies
        if goal.ships is not None:
            ships = self.among(goal.ships, number, Aim.ENEMY if hostile else Aim.ALLY)
        else:
            ships = () if hostile else tuple(n for n, s in enumerate(self.sides) if s == number)
        if not hostile and goal.needed > len(ships):
            message = f"{goal.needed:,} ships cannot escape: there are only {len(ships)}"
            raise codes.BAD_VALUE.mistake(side.where("goal"), message, "lower the number")
        return ships
