"""What a game must supply."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic

from shipctl import codes
from shipctl.findings import Code, Finding
from shipctl.language.expressions import Type
from shipctl.model.engagement import Engagement, Placement, Scene
from shipctl.model.state import StartingState, State
from shipctl.model.tactics import Order
from shipctl.model.vessel import Cost, D, H, Stat, StatValue, Vessel

if TYPE_CHECKING:
    from shipctl.combat.game import Game
    from shipctl.model.statblock import StatBlock


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(Generic[D, H]):
    """A game's declarations and building rules: all that `validate` needs.

    Its orders and states are declared beside their rules, in the game's `combat` package. That is
    loaded only when a file has tactics, a state or an engagement, and `telling.card` only to print.
    """

    name: str
    title: str

    design: type[D]
    house: type[H]
    scene: type[Scene]
    placement: type[Placement]
    stats: tuple[Stat, ...]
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
    check_state: Callable[[Vessel[D, H], StartingState], Iterable[Finding]]
    # The hit points that a ship has left in a state, which its `damage` must not use up.
    hit_points: Callable[[Vessel[D, H], StartingState], int]
    check_engagement: Callable[[Engagement], Iterable[Finding]]
    # The names that `by` can give, in the order that a Plan's `crew` count them.
    crew_names: Callable[[Vessel[D, H]], Sequence[str]]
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
    def stock_text(self) -> str:
        """The file that holds its stock tactics."""
        return files(self.package).joinpath("stock.ship").read_text(encoding="utf-8")

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.game.orders

    @property
    def states(self) -> tuple[State, ...]:
        return self.game.states

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled by name."""
        return resolve_name, (f"{self.package}:RULESET",)

    @cached_property
    def game(self) -> "Game[Any, Any]":
        game: Game[Any, Any] = import_module(f"{self.package}.combat.turn").GAME
        return game

    def stat_block(self, vessel: Vessel[D, H]) -> "StatBlock":
        card = import_module(f"{self.package}.telling.card")
        described: StatBlock = card.stat_block(vessel)
        return described
