"""What a game must supply."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic

from shipctl import codes
from shipctl.findings import Code, Finding
from shipctl.language.expressions import Type
from shipctl.model.engagement import Engagement, Placement, Scene
from shipctl.model.state import Settings, State
from shipctl.model.tactics import Instruction, Order, Plan
from shipctl.model.vessel import Cost, D, H, Stat, StatValue, Vessel

if TYPE_CHECKING:
    from shipctl.combat.fight import Game
    from shipctl.model.statblock import StatBlock


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Generic[D, H]):
    """A game's declarations and building rules: all that `validate` needs.

    Beside it in the game's package are `statblock.py`, `combat.py` and `stock.ship`, which are
    loaded only by the commands that need them.
    """

    name: str
    title: str

    design: type[D]
    house: type[H]
    scene: type[Scene]
    placement: type[Placement]
    stats: tuple[Stat, ...]
    states: tuple[State, ...]
    orders: tuple[Order, ...]
    own_codes: tuple[Code, ...] = ()
    # What `range` is in a condition.
    range_type: Type
    # How many rounds a turn has, if it has any.
    rounds: int = 0

    # Fills in the defaults that hang on other keys.
    complete: Callable[[D], D]
    ledger: Callable[[D, H], Iterable[Cost]]
    work_out_stats: Callable[[D, H, Sequence[Cost]], Mapping[str, StatValue]]
    check: Callable[[Vessel[D, H]], Iterable[Finding]]
    # Whether a state is one that the ship could be in.
    check_state: Callable[[Vessel[D, H], Settings], Iterable[Finding]]
    # The hit points that a ship has left in a state, which its `damage` must not use up.
    hit_points: Callable[[Vessel[D, H], Settings], int]
    check_engagement: Callable[[Engagement], Iterable[Finding]]
    # The names that `by` can give, in the order that a Plan's `hands` count them.
    crew_names: Callable[[Vessel[D, H]], Sequence[str]]
    # No plan at all if the ship can never carry it out; a Mistake if it names a part it lacks.
    plan: Callable[[Vessel[D, H], Instruction], Iterable[Plan]]
    # A budget that the game itself gives a ship, as Merit dots do.
    granted_budget: Callable[[D, H], int | None] | None = None
    dollars_per_point: Callable[[H], int] | None = None

    @property
    def package(self) -> str:
        return f"shipctl.rulesets.{self.name}"

    @cached_property
    def standard_house(self) -> H:
        return self.house()

    @property
    def codes(self) -> tuple[Code, ...]:
        return (*codes.SHARED, *self.own_codes)

    @property
    def game(self) -> "Game[Any, Any]":
        game: Game[Any, Any] = import_module(f"{self.package}.combat.turn").GAME
        return game

    def stat_block(self, vessel: Vessel[D, H]) -> "StatBlock":
        card = import_module(f"{self.package}.telling.card")
        described: StatBlock = card.stat_block(vessel)
        return described
