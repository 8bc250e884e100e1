"""A fight that stops at each decision, and at any die that it is asked to."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from shipctl.combat.actions import NO_CREW, choose
from shipctl.combat.copying import copy_of
from shipctl.combat.dice import Cup, Die, StoppedAtDie, face, shake
from shipctl.combat.events import Event
from shipctl.combat.fight import NEVER, AnyFight, AnyLine, Fate, ShipTally, Stage
from shipctl.combat.game import Game
from shipctl.combat.play import go_on
from shipctl.combat.setup import make_line, registers_for, set_up
from shipctl.combat.targets import rank_by_promise
from shipctl.model.engagement import Engagement, PlannedLine
from shipctl.model.tactics import POSSIBLE, Aim, Obstacle


class Decision(NamedTuple):
    """A ship has to decide what to do next."""

    ship: str
    side: str


class Bookmark(NamedTuple):
    """A stop that the fight can be put back to. Nothing plays on in its fights."""

    fight: AnyFight
    waiting_for: Decision | Die | None
    decided: AnyFight
    events_by_then: int
    events_since: tuple[tuple[int, Event], ...]


def given_lines(
    engagement: Engagement, fight: AnyFight, planned: Iterable[PlannedLine]
) -> list[AnyLine]:
    """An order that a person gives the actor, as a line for each of its weapons."""
    ship, side_of = fight.actor, tuple(placed.side for placed in engagement.ships)
    lines = [
        make_line(line, len(ship.lines), 0, ship.number, side_of, fight.game, True)
        for line in planned
    ]
    needed = max(map(registers_for, lines), default=0)
    fight.registers += [0.0] * (needed - len(fight.registers))
    return lines


def choose_among(fight: AnyFight, lines: Sequence[AnyLine]) -> Obstacle:
    """Make the line that promises most the actor's decision, or say what is in the first's way."""
    ship, obstacles, possible = fight.actor, [], []
    for line in lines:
        obstacles.append(choose(fight, ship, line))
        if obstacles[-1] is POSSIBLE:
            hostile = line.aimed and line.order.aim == Aim.ENEMY
            rank = rank_by_promise(fight, ship, line, fight.target) if hostile else 0
            possible.append((rank, line, fight.target, fight.member))
    if not possible:
        return next(iter(obstacles), NO_CREW)
    _, fight.chosen, fight.target, fight.member = min(possible, key=itemgetter(0))
    fight.next_line = 0
    return POSSIBLE


def for_trials(fight: AnyFight, draws: tuple[int, ...] = ()) -> AnyFight:
    """A copy for trials to start from. It has no dice of its own, and its tallies are at 0."""
    position = copy_of(fight)
    position.cup = Cup(earlier=draws, to_repeat=len(draws))
    for ship in position.ships:
        ship.tally = ShipTally([0] * len(Fate), [0] * len(ship.tally.lines))
    return position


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

    def give(self, planned: Iterable[PlannedLine]) -> Obstacle:
        """Carry out an order, with the weapon that promises most. If it cannot, nothing changes."""
        # It is weighed on a copy, since choosing a target may draw a lot.
        fight = copy_of(self._deciding())
        obstacle = choose_among(fight, given_lines(self.engagement, fight, planned))
        if obstacle is POSSIBLE:
            self.fight, fight.events = fight, self.events
            self._decide()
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
        self.play_until(NEVER)

    def play_until(self, turn: int) -> None:
        """In the same way, up to the first stop in that turn."""
        while self.waiting_for is not None and self.fight.turn < turn:
            if isinstance(self.waiting_for, Die):
                self.roll()
            else:
                self.follow_tactics()

    def position(self) -> AnyFight:
        """Where trials start that are to go on from this stop."""
        if isinstance(self.waiting_for, Die):
            return for_trials(self._decided, self._draws())
        return for_trials(self.fight)

    def bookmark(self) -> Bookmark:
        # At a die, the events since the last decision will be taken out and logged again.
        settled = self._events_by_then if isinstance(self.waiting_for, Die) else len(self.events)
        since = tuple(self.events[settled:])
        return Bookmark(copy_of(self.fight), self.waiting_for, self._decided, settled, since)

    def go_back(self, bookmark: Bookmark) -> None:
        """To an earlier stop on the way to this one."""
        self.fight, self.waiting_for = copy_of(bookmark.fight), bookmark.waiting_for
        self._decided, self._events_by_then = bookmark.decided, bookmark.events_by_then
        self.events[bookmark.events_by_then :] = bookmark.events_since
        self.fight.events = self.events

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
