"""A referee's limits on the ships in a folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

from shipctl.caching import cache
from shipctl.findings import Code, Place
from shipctl.language.cursor import Cursor
from shipctl.language.expressions import Formula
from shipctl.language.schema import MANY, Block, Slot, block, key, part_keys
from shipctl.language.syntax import Node, Statement
from shipctl.language.values import BUDGET, Budget, Kind
from shipctl.language.words import Reference
from shipctl.model.catalogue import CataloguePart, read_priced_part
from shipctl.model.design import LATER, Waiver, read_path, read_waiver, read_words

FILE_NAME = "campaign.ship"


class WrittenBudget(NamedTuple):
    budget: Budget
    path: Reference | None
    place: Place


class WrittenRequirement(NamedTuple):
    expression: Node | None
    message: str
    path: Reference | None
    place: Place


class Denial(NamedTuple):
    code: Reference
    path: Reference | None


def _read_budget(cursor: Cursor) -> WrittenBudget:
    return WrittenBudget(BUDGET.read(cursor), read_path(cursor), cursor.statement.place)


def _read_requirement(cursor: Cursor) -> WrittenRequirement:
    path = read_path(cursor)
    message = cursor.name().name if cursor.next_type == "STRING" else ""
    path = path or read_path(cursor)
    return WrittenRequirement(cursor.take_expression(), message, path, cursor.statement.place)


@block
class CampaignBlock(Block):
    budgets: tuple[WrittenBudget, ...] = key(
        Kind('N [for "path"]', _read_budget),
        "The most that a ship may cost; the most specific path holds",
        default=(),
        word="budget",
        most=MANY,
    )
    requirements: tuple[WrittenRequirement, ...] = key(
        Kind('CONDITION ["message"] [for "path"]', _read_requirement),
        "What every ship must meet",
        default=(),
        word="require",
        most=MANY,
    )
    denials: tuple[Denial, ...] = key(
        Kind(
            'CODE [for "path"]',
            lambda cursor: Denial(read_words(cursor, "a finding's code"), read_path(cursor)),
        ),
        "Makes a warning an error, which ships cannot waive",
        default=(),
        word="deny",
        most=MANY,
    )
    waivers: tuple[Waiver, ...] = key(
        Kind('CODE [for "path"] "reason"', lambda cursor: read_waiver(cursor, with_path=True)),
        "Waives a warning or an error",
        default=(),
        word="allow",
        most=MANY,
    )
    house: Statement | None = key(LATER, "Changes the game's numbers", default=None)


@cache
def campaign_block(design: type[Block]) -> type[CampaignBlock]:
    """With a key for each kind of part that the game's ships have."""
    keys = {
        word: key(
            Kind(holder.kind.form, partial(read_priced_part, holder)),
            "Lists one for every ship to fit with `from`; a `cost` in it is the price",
            default=(),
            most=MANY,
        )
        for word, holder in part_keys(design).items()
    }
    namespace = {**keys, "__annotations__": dict.fromkeys(keys, tuple)}
    return block(type("GameCampaignBlock", (CampaignBlock,), namespace))


class AppliesTo(NamedTuple):
    """The file or folder that a line of a campaign is `for`; None is everywhere."""

    path: Path | None

    def covers(self, file: Path) -> bool:
        return self.path is None or file.parts[: len(self.path.parts)] == self.path.parts


class Limit(NamedTuple):
    points: int
    applies_to: AppliesTo
    place: Place
    # As it was given, if that was in dollars.
    dollars: Fraction | None = None


class Requirement(NamedTuple):
    formula: Formula
    message: str
    applies_to: AppliesTo


class CodeRule(NamedTuple):
    """A `deny` or an `allow`."""

    code: Code
    applies_to: AppliesTo
    place: Place
    # Only an `allow` has one.
    reason: str = ""


@dataclass(frozen=True, eq=False)
class Campaign:
    name: str
    rules: str
    place: Place
    folder: Path
    house: Block
    # By the parts of the path that each is for; no parts is everywhere.
    limits: Mapping[tuple[str, ...], Limit]
    requirements: tuple[Requirement, ...]
    denials: tuple[CodeRule, ...]
    waivers: tuple[CodeRule, ...]
    # Its catalogue, without the parts of the campaigns around it.
    parts: dict[Slot, CataloguePart]
    # Whether a budget, a part or a house number was lost to a mistake.
    in_doubt: bool = False

    @property
    def file(self) -> Path:
        return self.place.source.path

    def limit_for(self, file: Path) -> Limit | None:
        """The budget whose path is the most specific."""
        paths = (file.parts[:length] for length in range(len(file.parts), -1, -1))
        return next((self.limits[path] for path in paths if path in self.limits), None)


# The campaigns that govern a file, outermost first.
NestedCampaigns = tuple[Campaign, ...]
