"""An engagement to a fight that is ready for its first turn."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from shipctl.combat.conditions import integrity
from shipctl.combat.dead_lines import is_dead, never_true
from shipctl.combat.fight import (
    NEVER,
    OUT_OF_THE_FIGHT,
    AnyFight,
    AnyLine,
    AnyShip,
    Fate,
    ShipTally,
    SideInPlay,
    Squadron,
)
from shipctl.combat.game import Game
from shipctl.combat.lines import Condition, Constant, Input, Line
from shipctl.language.expressions import Formula
from shipctl.model.engagement import Engagement, Goal, GoalKind, Placed, PlannedLine, Side
from shipctl.model.state import State
from shipctl.model.tactics import ALWAYS, Aim, Pick, Subject

_NO_CONDITION = Condition((), (), ())
_FATES = len(Fate)
# A search or a tournament sets up the same ships over and over, so their lines are kept.
_KEPT = 4096


def set_up(engagement: Engagement, game: Game[Any, Any]) -> AnyFight:
    ships = tuple([game.new_ship(placed, engagement) for placed in engagement.ships])
    side_of = tuple([placed.side for placed in engagement.ships])
    concerned = [_concerned(side, n, side_of) for n, side in enumerate(engagement.sides)]
    sides = tuple(
        [
            _side(n, side.goal, len(concerned[n]), side_of.count(n))
            for n, side in enumerate(engagement.sides)
        ]
    )
    enemies = [tuple([ships[n] for n in _enemies(side_of, side.number)]) for side in sides]
    for placed, ship in zip(engagement.ships, ships, strict=True):
        ship.name, ship.number, ship.side = placed.name, placed.number, sides[placed.side]
        ship.initiative = ship.number
        ship.enemies = enemies[placed.side]
        if placed.placement.arrives > 1:
            _keep_back(ship, placed.placement.arrives)
    for side in sides:
        for number in concerned[side.number]:
            if side.goal == GoalKind.ESCAPE:
                ships[number].escaping = True
            elif side.goal.names_enemies:
                ships[number].hunted_by += (side,)
    registers = 0
    for placed, ship in zip(engagement.ships, ships, strict=True):
        false_states = never_true(game, engagement, ship) if placed.tactics.stock else ()
        ship.lines, needed = _lines(placed, side_of, game, false_states)
        registers = max(registers, needed)
        # One more for an order that a person gives.
        ship.last_used = [0] * (len(ship.lines) + 1)
        ship.tally = ShipTally([0] * _FATES, [0] * (len(placed.lines) * len(game.obstacles)))
    squadrons = _form_squadrons(engagement, ships)

    fight: AnyFight = game.new_fight(engagement, ships)
    fight.game, fight.sides, fight.turn_limit = game, sides, engagement.scene.turns
    fight.by_initiative, fight.registers = list(ships), [0.0] * registers
    fight.next_arrival = min([ship.arrives for ship in ships if ship.arrives > 1], default=NEVER)
    fight.has_prizes = any(side.goal == GoalKind.DISABLE for side in sides)
    fight.squadrons = squadrons
    fight.shortlist, fight.tied = [0] * len(ships), [0] * len(ships)
    fight.actor = fight.target = ships[0]
    # Nothing reads this until a line has been chosen.
    fight.chosen = None  # type: ignore[assignment]
    return fight


def _form_squadrons(engagement: Engagement, ships: tuple[AnyShip, ...]) -> tuple[Squadron, ...]:
    alike: dict[tuple[object, ...], Squadron] = {}
    for placed, ship in zip(engagement.ships, ships, strict=True):
        key = ship.side, id(placed.vessel), ship.hit_points, ship.hunted_by, ship.escaping
        ship.squadron = alike.setdefault(key, Squadron(ship.side))
        ship.squadron.members += (ship.number,)
        ship.squadron.active += ship.fate == Fate.ACTIVE
    return tuple(alike.values())


def _keep_back(ship: AnyShip, until: int) -> None:
    ship.fate, ship.arrives = Fate.UNARRIVED, until
    ship.initiative -= OUT_OF_THE_FIGHT
    ship.side.active -= 1
    ship.side.unarrived += 1


def _concerned(side: Side, number: int, side_of: tuple[int, ...]) -> tuple[int, ...]:
    """A `disable` that names no ship is about every enemy."""
    if side.goal.kind == GoalKind.DISABLE and not side.concerned:
        return _enemies(side_of, number)
    return side.concerned


def _side(number: int, goal: Goal, concerned: int, ships: int) -> SideInPlay:
    """A plain `destroy` is won by being the last side standing, and so needs no one ship."""
    kind = goal.kind
    needed = available = NEVER
    if kind == GoalKind.ESCAPE:
        needed, available = goal.needed, concerned
    elif kind.names_enemies and concerned:
        needed = available = concerned
    return SideInPlay(number, kind, needed, available, ships)


@lru_cache(maxsize=256)
def _enemies(side_of: tuple[int, ...], side: int) -> tuple[int, ...]:
    return tuple(number for number, other in enumerate(side_of) if other != side)


@lru_cache(maxsize=_KEPT // 16)
def _lines(
    placed: Placed, side_of: tuple[int, ...], game: Game[Any, Any], false_states: tuple[State, ...]
) -> tuple[tuple[AnyLine, ...], int]:
    """The ship's lines, and how many registers their conditions need."""
    written, has_allies = not placed.tactics.stock, side_of.count(placed.side) > 1
    lines: list[AnyLine] = []
    for row, (planned, others) in enumerate(_with_other_weapons(placed.lines)):
        if written or not is_dead(planned.instruction, false_states, has_allies):
            number, ship = len(lines), placed.number
            lines.append(make_line(planned, number, others, ship, side_of, game, written, row))
    return tuple(lines), max(map(registers_for, lines), default=0)


def _with_other_weapons(lines: Sequence[PlannedLine]) -> Iterator[tuple[PlannedLine, int]]:
    """Each line, with how many of those after it are the same instruction with another weapon."""
    for instruction, same in groupby(lines, attrgetter("instruction")):
        weapons = list(same)
        for position, line in enumerate(weapons, 1):
            contested = line.plan.crew is not None and instruction.order.aim == Aim.ENEMY
            yield line, len(weapons) - position if contested else 0


def registers_for(line: AnyLine) -> int:
    """The last step's result is in the last register."""
    steps = line.condition.steps
    return steps[-1].result + 1 if steps else 0


@lru_cache(maxsize=_KEPT)
def make_line(
    planned: PlannedLine,
    number: int,
    other_weapons: int,
    ship: int,
    side_of: tuple[int, ...],
    game: Game[Any, Any],
    written: bool,
    planned_number: int = 0,
) -> AnyLine:
    """`side_of` is each ship's side, and `written` is whether the line is a user's."""
    instruction, plan, named = planned
    order, turns, rounds = instruction.order, instruction.turns, instruction.rounds
    candidates = _enemies(side_of, side_of[ship])
    if named is not None:
        candidates = tuple(other for other in named if other != ship)
    elif order.aim == Aim.ALLY:
        candidates = tuple(n for n, s in enumerate(side_of) if s == side_of[ship] and n != ship)
    condition = _condition(instruction.condition) if instruction.condition else _NO_CONDITION
    about_target = any(name.subject in (Subject.TARGET, Subject.RANGE) for name in condition.inputs)
    return Line(
        number=number,
        planned_number=planned_number,
        first_count=planned_number * len(game.obstacles),
        other_weapons=other_weapons,
        order=order,
        task=plan.task,
        first_turn=turns.start,
        last_turn=turns.stop - 1,
        first_round=rounds.start,
        last_round=rounds.stop - 1,
        takes_action=plan.crew is not None,
        crew=plan.crew or (),
        aimed=order.aim != Aim.NOBODY if plan.aimed is None else plan.aimed,
        hostile=order.aim != Aim.ALLY,
        named=named is not None,
        pick=instruction.target if isinstance(instruction.target, Pick) else Pick.NEAREST,
        candidates=candidates,
        condition=condition,
        asks_about_target=about_target,
        asks_about_self=instruction.condition is not None and not about_target,
        scripted=written and (named is not None or turns != ALWAYS or rounds.start > 1),
    )


@lru_cache(maxsize=_KEPT)
def _condition(formula: Formula) -> Condition:
    inputs = tuple(
        Input(register, subject, state or integrity)
        for register, (subject, state), _ in formula.inputs
    )
    worked_out = {name.register for name in inputs} | {step.result for step in formula.steps}
    constants = (
        Constant(register, value)
        for register, value in enumerate(formula.registers)
        if register not in worked_out
    )
    return Condition(formula.steps, tuple(constants), inputs)
