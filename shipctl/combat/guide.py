"""What `play` must know of one game, beyond its orders' declarations and trying them out."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from shipctl.combat.fight import ShipType
from shipctl.combat.game import FightType
from shipctl.model.engagement import Engagement
from shipctl.model.state import StateLine
from shipctl.model.tactics import Order


class Guide(ABC, Generic[FightType, ShipType]):
    """Each game has one, as `GUIDE` in its `telling/table.py`. The ship is `fight.actor`."""

    # The orders that are offered before the rest, which follow by the alphabet.
    first: tuple[str, ...] = ()
    # The states that orders use up, each with what a cost calls it.
    stores: tuple[tuple[str, str], ...] = ()
    # The state, if there is one, at whose 0 a ship is destroyed.
    hit_points = ""
    # Whether the dice of one roll are added up, so that a person may give their total.
    adds_dice = False

    def phase(self, fight: FightType) -> str:
        """The part of the turn that `done` ends, if a turn has several."""
        return ""

    def is_flying(self, fight: FightType) -> bool:
        """Whether the phase's orders make up one plan, which is a person's or else the tactics'."""
        return False

    def can_wait(self, fight: FightType) -> bool:
        """Whether a ship that does nothing now is asked again in this turn."""
        return False

    def means(self, fight: FightType) -> str:
        """What the ship has left to act with in this turn."""
        ship = fight.actor
        crew = zip(ship.crew_names, ship.last_acted, strict=True)
        free = [name for name, last_acted in crew if last_acted < fight.turn]
        return f"yet to act: {', '.join(free) or 'nobody'}"

    def arguments(self, fight: FightType, order: Order) -> Sequence[str] | None:
        """The ways of writing an order that are worth offering, without its word or its target.

        None leaves them to its declaration.
        """
        return None

    def prospect(self, fight: FightType) -> str:
        """What may come of the order that has been chosen, before it is carried out."""
        return ""

    def outlook(self, fight: FightType) -> str:
        """Where the ship is left if it does no more. The fight is a copy, and may be changed."""
        return ""

    def note_fates(self, fight: FightType) -> None:
        """Whatever else must follow when the referee has put a ship out of the fight."""

    @abstractmethod
    def set_state(
        self, engagement: Engagement, fight: FightType, ship: ShipType, line: StateLine
    ) -> None:
        """Change any ship's state to a value that has been checked, with all that follows."""
