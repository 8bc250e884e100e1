"""A fight that stops only where people have something to decide, and whose moves can be undone."""

import zlib
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from importlib import import_module
from typing import Any, NamedTuple

from shipctl.combat.dice import Die
from shipctl.combat.fight import AnyFight, Fate
from shipctl.combat.guide import Guide
from shipctl.combat.live import Bookmark, Decision, LiveFight
from shipctl.combat.outcomes import is_over
from shipctl.combat.record import FightResult, result_of
from shipctl.findings import Refusal
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.table.offers import HOLD, Offer, Offers
from shipctl.table.orders import plan_order
from shipctl.table.referee import set_state
from shipctl.table.typed_dice import read_faces, roll_faces

UNFINISHED = "unfinished"
# The moves that are no orders, as the journal writes them.
AUTO, AUTO_TURN, DONE, WAIT, FINISH = "auto", "auto turn", "done", "wait", "finish"
ROLL, SET, SKIP = "roll", "set", "skip"


class Command(Enum):
    """How a ship is being commanded in a phase of this turn."""

    BY_HAND = auto()
    BY_TACTICS = auto()
    DONE = auto()


class _When(NamedTuple):
    turn: int
    ship: int
    # None is the whole turn.
    phase: str | None


Commands = Mapping[_When, Command]


class Step(NamedTuple):
    """An entry that changed the fight, written in full, and the check of how it left the fight."""

    entry: str
    check: str


class _Before(NamedTuple):
    bookmark: Bookmark
    commands: Commands


class Sitting:
    def __init__(
        self,
        engagement: Engagement,
        seed: int,
        sides: Sequence[str],
        asks_dice: bool,
        checked: Sequence[str] | None = None,
    ) -> None:
        """People command `sides`. A check covers the states `checked`: by default all that can
        be set. A saved game names its own, so that a release may add states."""
        rules = ruleset(engagement.rules)
        self.engagement, self.seed, self.sides = engagement, seed, tuple(sides)
        self.asks_dice = asks_dice
        # Whether an offer gives its chances, which would tell of the target's ratings.
        self.tells_prospects = True
        self.guide: Guide[Any, Any] = import_module(f"{rules.package}.telling.table").GUIDE
        settable = [state.word for state in rules.states if state.kind]
        self.checked = tuple(settable if checked is None else checked)
        self.journal: list[Step] = []
        self._before: list[_Before] = []
        self._commands: Commands = {}
        self._offers: Offers | None = None
        self._listed: list[Offer] | None = None
        theirs = {
            ship.name for ship in engagement.ships if engagement.sides[ship.side].name in sides
        }
        stops_at = (lambda die: die.ship in theirs) if asks_dice else None
        self.live = LiveFight(engagement, rules.game, seed, 0, stops_at)
        self._play_to_a_question()
        self.opening_check = self._check()

    @property
    def fight(self) -> AnyFight:
        return self.live.fight

    @property
    def waiting_for(self) -> Decision | Die | None:
        return self.live.waiting_for

    @property
    def latest_check(self) -> str:
        return self.journal[-1].check if self.journal else self.opening_check

    @property
    def offers(self) -> Offers:
        """A Refusal, unless a ship is deciding."""
        self.require_decision()
        self._offers = self._offers or Offers(self.engagement, self.guide, self.fight)
        self._offers.tells_prospects = self.tells_prospects
        return self._offers

    @property
    def numbered_offers(self) -> list[Offer]:
        if self._listed is None:
            self._listed = self.offers.listed() if isinstance(self.waiting_for, Decision) else []
        return self._listed

    def usual_move(self) -> str:
        """The one that Enter makes: the tactics', unless they would spoil a person's flying."""
        if isinstance(self.waiting_for, Die):
            return AUTO
        if self.guide.is_flying(self.fight):
            return DONE if self._command() is Command.BY_HAND else AUTO
        return AUTO if self.guide.phase(self.fight) or self.offers.by_tactics() else DONE

    def move(self, entry: str) -> None:
        """Make a move that is written in full. After any exception, nothing has changed."""
        if self.waiting_for is None:
            raise Refusal("the fight is over")
        before = _Before(self.live.bookmark(), self._commands)
        try:
            self._make(entry)
            self._play_to_a_question()
            step = Step(entry, self._check())
        except BaseException:
            self._go_back(before)
            raise
        self._before.append(before)
        self.journal.append(step)

    def undo(self) -> str:
        """Gives the entry that it took back."""
        if not self.journal:
            raise Refusal("there is nothing to undo")
        self._go_back(self._before.pop())
        return self.journal.pop().entry

    def result(self) -> FightResult:
        """As the fight stands."""
        result = result_of(self.fight, self.engagement, self.seed, 0)
        if self.waiting_for is not None:
            result = result._replace(outcome=UNFINISHED, winner=None)
        return result._replace(events=tuple(self.live.events))

    def require_decision(self) -> None:
        if self.waiting_for is None:
            raise Refusal("the fight is over")
        if isinstance(self.waiting_for, Die):
            raise Refusal(
                "the dice come first: type them, or leave the line blank to have them rolled"
            )

    def _make(self, entry: str) -> None:
        word, _, rest = entry.partition(" ")
        live, die = self.live, self.waiting_for
        if entry == FINISH:
            live.finish()
            return
        if word == SKIP and rest.isdecimal():
            live.play_until(max(1, self.fight.turn) + int(rest))
            return
        if word == ROLL and isinstance(die, Die):
            roll_faces(live, read_faces(rest, die, False) or [])
            return
        self.require_decision()
        phase = self.guide.phase(self.fight)
        if word == SET:
            set_state(self.engagement, self.guide, self.fight, rest)
            self._pass_over_those_who_are_out()
        elif entry in (AUTO, AUTO_TURN):
            if entry == AUTO_TURN or self.guide.is_flying(self.fight):
                self._note(None if entry == AUTO_TURN else phase, Command.BY_TACTICS)
            live.follow_tactics()
        elif entry in (DONE, WAIT):
            self._note(phase, Command.DONE if entry == DONE else Command.BY_HAND)
            live.do_nothing()
        else:
            self.offers.of(entry)
            self._note(phase, Command.BY_HAND)
            live.give(plan_order(self.engagement, self.fight.actor.number, entry))

    def _pass_over_those_who_are_out(self) -> None:
        while isinstance(self.waiting_for, Decision) and (
            self.fight.actor.fate != Fate.ACTIVE or is_over(self.fight)
        ):
            self.live.do_nothing()

    def _note(self, phase: str | None, command: Command) -> None:
        turn = self.fight.turn
        kept = {when: given for when, given in self._commands.items() if when.turn == turn}
        self._commands = kept | {_When(turn, self.fight.actor.number, phase): command}

    def _command(self) -> Command | None:
        turn, ship, commands = self.fight.turn, self.fight.actor.number, self._commands
        phase = self.guide.phase(self.fight)
        return commands.get(_When(turn, ship, None)) or commands.get(_When(turn, ship, phase))

    def _play_to_a_question(self) -> None:
        """Tactics are followed even where they do nothing, since weighing them can draw a lot."""
        while True:
            self._offers = self._listed = None
            if not isinstance(decision := self.waiting_for, Decision):
                return
            command = self._command()
            if decision.side not in self.sides or command is Command.BY_TACTICS:
                self.live.follow_tactics()
            elif command is not Command.DONE and self.offers.exist():
                return
            elif command is not None:
                self.live.do_nothing()
            elif (usual := self.offers.by_tactics()) and usual.order != HOLD:
                # Tactics do not give up a ship without asking those who command it.
                return
            else:
                self.live.follow_tactics()

    def _go_back(self, before: _Before) -> None:
        self.live.go_back(before.bookmark)
        self._commands, self._offers, self._listed = before.commands, None, None

    def _check(self) -> str:
        """It leaves out the log, so that a release may reword that."""
        fight, waiting = self.fight, self.waiting_for
        states = {state.word: state for state in fight.game.states}
        facts: list[object] = [fight.turn, fight.round, fight.cup.state, waiting and waiting.ship]
        facts.append(waiting.sides if isinstance(waiting, Die) else 0)
        for ship in fight.ships:
            facts += (word_of(ship.fate), ship.hit_points)
            facts += (float(states[w].read(fight, ship)) for w in self.checked if w in states)
        return f"{zlib.crc32(' '.join(map(str, facts)).encode(errors='replace')):08x}"
