"""A fight that stops at each decision, and at any die that it is asked to."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from shipctl.combat.actions import NO_CREW, choose
from shipctl.combat.copying import copy_of
from shipctl.combat.dice import Cup, Die, StoppedAtDie, face, shake
from shipctl.combat.events import Event
from shipctl.combat.fight import AnyFight, Fate, ShipTally, Stage
from shipctl.combat.game import Game
from shipctl.combat.play import go_on
from shipctl.combat.setup import make_line, registers_for, set_up
from shipctl.model.engagement import Engagement, PlannedLine
from shipctl.model.tactics import POSSIBLE, Obstacle


class Decision(NamedTuple):
    """A ship has to decide what to do next."""

    ship: str
    side: str


class LiveFight:
    """`waiting_for` is a Decision, a Die, or None once the fight is over.

    A decision is made by `follow_tactics`, `give` or `do_nothing`, and a die by `roll`. Each plays
    on to the next stop. Tactics and unasked dice all the way make the same fight as `play`.
    """

    def __init__(
        self,
        engagement: Engagement,
        game: Game[Any, Any],
        seed: int,
        trial: int = 0,
        stops_at: Callable[[Die], bool] | None = None,
    ) -> None:
        self.engagement = engagement
        self.fight = set_up(engagement, game)
        self.events: list[tuple[int, Event]] = []
        self.waiting_for: Decision | Die | None = None
        self.fight.events, self.fight.cup.stops_at = self.events, stops_at
        shake(self.fight.cup, seed, trial)
        # The rules cannot be left in the middle of an action. So to go on from a die, the fight is
        # played again from the last decision with the same draws. This is how it stood then.
        self._decided = self.fight
        self._events_by_then = 0
        self._go_on()

    def follow_tactics(self) -> None:
        fight = self._deciding()
        fight.game.follow_tactics(fight, fight.actor)
        self._decide()

    def give(self, lines: Iterable[PlannedLine]) -> Obstacle:
        """Carry out the first possible of an order's lines. If none is, nothing changes."""
        fight = self._deciding()
        ship, obstacle = fight.actor, NO_CREW
        side_of = tuple(placed.side for placed in self.engagement.ships)
        for planned in lines:
            line = make_line(planned, len(ship.lines), 0, ship.number, side_of, fight.game, True)
            fight.registers += [0.0] * (registers_for(line) - len(fight.registers))
            # It is tried on a copy first, since choosing a target may draw a lot.
            trial = copy_of(fight)
            obstacle = choose(trial, trial.actor, line)
            if obstacle is POSSIBLE:
                choose(fight, ship, line)
                fight.next_line = 0
                self._decide()
                break
        return obstacle

    def do_nothing(self) -> None:
        self._deciding()
        self._decide()

    def roll(self, fallen: int | None = None) -> None:
        """Go on with the face that a person rolled, or else with the fight's own dice."""
        die, cup = self.waiting_for, self.fight.cup
        if not isinstance(die, Die):
            raise ValueError("the fight is not waiting for a die")
        if fallen is not None and not 1 <= fallen <= die.sides:
            raise ValueError(f"a d{die.sides} cannot show {fallen}")
        draws = self._draws()
        draws += ((fallen or face(cup, die.sides)) - 1,)
        self.fight = copy_of(self._decided)
        self.fight.cup = Cup(cup.state, cup.ahead, draws, len(draws), cup.stops_at, [])
        self.fight.events = self.events
        del self.events[self._events_by_then :]
        self._play_to_next_stop()

    def finish(self) -> None:
        """Play the rest by tactics, with the fight's own dice."""
        self.fight.cup.stops_at = None
        while self.waiting_for is not None:
            if isinstance(self.waiting_for, Die):
                self.roll()
            else:
                self.follow_tactics()

    def position(self) -> AnyFight:
        """A copy for trials to start from. It has no dice of its own, and its tallies are at 0."""
        at_die = isinstance(self.waiting_for, Die)
        fight = copy_of(self._decided if at_die else self.fight)
        draws = self._draws() if at_die else ()
        fight.cup = Cup(earlier=draws, to_repeat=len(draws))
        for ship in fight.ships:
            ship.tally = ShipTally([0] * len(Fate), [0] * len(ship.tally.lines))
        return fight

    def _deciding(self) -> AnyFight:
        if not isinstance(self.waiting_for, Decision):
            raise ValueError("the fight is not waiting for a decision")
        return self.fight

    def _decide(self) -> None:
        self.fight.stage = Stage.DECIDED
        self._go_on()

    def _go_on(self) -> None:
        cup = self.fight.cup
        if cup.stops_at is not None:
            cup.earlier, cup.drawn = (), []
            self._decided, self._events_by_then = copy_of(self.fight), len(self.events)
        self._play_to_next_stop()

    def _draws(self) -> tuple[int, ...]:
        """Those made since the last decision."""
        return (*self.fight.cup.earlier, *(self.fight.cup.drawn or ()))

    def _play_to_next_stop(self) -> None:
        fight = self.fight
        try:
            go_on(fight)
        except StoppedAtDie as stop:
            self.waiting_for = stop.die
            return
        side = self.engagement.sides[fight.actor.side.number]
        over = fight.stage == Stage.OVER
        self.waiting_for = None if over else Decision(fight.actor.name, side.name)
