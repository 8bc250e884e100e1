"""What the core of a fight asks of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from shipctl.combat.fight import AnyFight, AnyLine, AnyShip, ShipType
from shipctl.combat.prizes import has_a_third_left
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import State
from shipctl.model.tactics import Obstacle, Order
from shipctl.portable import rule

FightType = TypeVar("FightType", bound=AnyFight)


@rule
def _roll_nothing(fight: AnyFight) -> None:
    pass


@rule
def _just_enter(fight: AnyFight, ship: AnyShip) -> None:
    pass


@rule
def _never_in_doubt(fight: AnyFight) -> bool:
    return False


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Generic[FightType, ShipType]):
    name: str
    fight_class: type[FightType]
    ship_class: type[ShipType]
    task_class: type[Any]
    orders: tuple[Order, ...]
    states: tuple[State, ...]
    # With POSSIBLE among them.
    obstacles: tuple[Obstacle, ...]
    # What a ship's `ammunition_spent` counts, such as "wasps".
    ammunition: str

    new_ship: Callable[[Placed, Engagement], ShipType]
    new_fight: Callable[[Engagement, tuple[ShipType, ...]], FightType]
    # A ship's condition in a few words, for the log at the end of each turn.
    describe: Callable[[FightType, ShipType], str]

    # The rest are rules. The first is whatever is rolled once, before the first turn.
    begin: Callable[[FightType], None] = _roll_nothing
    # What the game does for a ship that has just arrived, such as starting its timers.
    enter: Callable[[FightType, ShipType], None] = _just_enter
    start_turn: Callable[[FightType], None]
    # Plays on from the start of the turn, or from the last decision, and sets `fight.actor` to the
    # ship that has the next one. False if the turn has no more.
    next_decision: Callable[[FightType], bool]
    end_turn: Callable[[FightType], None]
    # Weighs the actor's lines until one is chosen.
    follow_tactics: Callable[[FightType, ShipType], None]
    # These wrap an order's own `blocked_by` and `perform` in what holds for all the game's orders.
    blocked_by: Callable[[FightType, ShipType, AnyLine], Obstacle]
    perform: Callable[[FightType, ShipType, AnyLine, ShipType, int], None]
    # What `nearest` goes by, and what `range` is in a condition.
    separation: Callable[[FightType, ShipType, ShipType], int]
    range_between: Callable[[FightType, ShipType, ShipType], float]
    # For `best`: how much of the second ship the first should take in a turn, as a share of it.
    share_a_turn: Callable[[FightType, ShipType, ShipType], float]
    # For `goal disable`: the least and the greatest chance that one hit from the first ship
    # destroys the second, of the weapons that can reach it and harm it.
    # With none, they are NO_SHOT and 0.
    risks: Callable[[FightType, ShipType, ShipType], tuple[float, float]]
    is_nearly_wrecked: Callable[[FightType, ShipType], bool] = has_a_third_left
    # Whether something under way, such as a salvo in flight, could still change the outcome.
    in_doubt: Callable[[FightType], bool] = _never_in_doubt
