"""How each line of tactics fared over a batch."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from shipctl.combat.game import Game
from shipctl.findings import Place
from shipctl.model.engagement import Engagement, Placed, PlannedLine
from shipctl.model.tactics import POSSIBLE, Instruction, Obstacle
from shipctl.trials.totals import Totals, add


class LineResult(NamedTuple):
    text: str
    # The weapon, where one line stands for several.
    part: str
    # As file:line:column; None for a line of the stock tactics.
    place: str | None
    # Whether the ship has what it takes ever to carry it out.
    possible: bool
    used: int
    # For one ship in one fight.
    mean_uses: float
    # Each reason with its count, commonest first. A line is weighed afresh for every action.
    passed_over: dict[str, int]
    why_impossible: str | None = None

    @property
    def why_idle(self) -> str:
        if not self.possible:
            return ": ".join(filter(None, ["the ship can never carry it out", self.why_impossible]))
        return ", or ".join(self.passed_over) or "it was never reached"


class TacticsResult(NamedTuple):
    """For the ships of one `ship` line, together."""

    ships: tuple[str, ...]
    # "" for tactics that are written in place.
    name: str
    lines: tuple[LineResult, ...]


def review_tactics(
    engagement: Engagement, totals: Totals, game: Game[Any, Any]
) -> tuple[TacticsResult, ...]:
    reviews = []
    for _, copies in groupby(engagement.ships, key=lambda ship: id(ship.placement)):
        ships = list(copies)
        counts = reduce(add, (totals.ships[ship.number].lines for ship in ships))
        lines = _lines(ships[0], counts, len(ships) * totals.trials, game)
        names = tuple(ship.name for ship in ships)
        reviews.append(TacticsResult(names, ships[0].tactics.name, tuple(lines)))
    return tuple(reviews)


def _lines(
    ship: Placed, counts: Sequence[int], ship_fights: int, game: Game[Any, Any]
) -> Iterator[LineResult]:
    planned: dict[Place, list[tuple[PlannedLine, dict[Obstacle, int]]]] = {}
    remaining = iter(counts)
    for line in ship.lines:
        by_obstacle = dict(zip(game.obstacles, remaining, strict=False))
        planned.setdefault(line.instruction.place, []).append((line, by_obstacle))
    for instruction in ship.tactics.instructions:
        place = None if ship.tactics.stock else str(instruction.place)
        text = instruction.text
        if place and instruction.place not in planned:
            yield LineResult(text, "", place, False, 0, 0.0, {}, _what_it_lacks(ship, instruction))
        for line, by_obstacle in planned.get(instruction.place, ()):
            used = by_obstacle.pop(POSSIBLE)
            ranked = sorted(by_obstacle.items(), key=itemgetter(1), reverse=True)
            passed_over = {obstacle.words: count for obstacle, count in ranked if count}
            mean_uses = used / ship_fights
            yield LineResult(text, line.plan.part, place, True, used, mean_uses, passed_over)


def _what_it_lacks(ship: Placed, instruction: Instruction) -> str | None:
    order = instruction.order
    if instruction.by and any(True for _ in order.plan(ship.vessel, instruction)):
        return f"{instruction.by.name} cannot do it"
    return f"it needs {order.needs}" if order.needs else None


def idle_lines(reviews: Sequence[TacticsResult], engagement: str) -> tuple[str, ...]:
    """A warning for each line of a user's that no ship ever took, with any weapon."""
    by_place: dict[str, list[LineResult]] = {}
    for line in (line for review in reviews for line in review.lines):
        if line.place:
            by_place.setdefault(line.place, []).append(line)
    idle = (
        max(lines, key=lambda line: line.possible)
        for lines in by_place.values()
        if not any(line.used for line in lines)
    )
    return tuple(
        f'{line.place}: `{line.text}` never fired in "{engagement}": {line.why_idle}'
        for line in idle
    )
