"""What a line that a person types asks for. Reading one changes nothing."""

import re
from collections.abc import Collection
from typing import NamedTuple

from shipctl.combat.dice import Die
from shipctl.combat.live import Decision
from shipctl.findings import Refusal
from shipctl.language.words import fold, quote, squash
from shipctl.model.tactics import GIVING_UP, Aim, Order
from shipctl.suggestions import closest
from shipctl.table.orders import part_names
from shipctl.table.referee import settable, setting_in_full
from shipctl.table.sitting import AUTO, AUTO_TURN, DONE, FINISH, ROLL, SET, SKIP, WAIT, Sitting
from shipctl.table.spelling import Names, in_full, keywords_of, only, tokens_in, words_starting
from shipctl.table.typed_dice import read_faces

UNDO, STATUS, ORDERS, HELP, ODDS, HINT, TRY, QUIT = (
    "undo", "status", "orders", "help", "odds", "hint", "try", "quit",
)  # fmt: skip
MOVE = "move"
_MOVES = (AUTO, DONE, WAIT, FINISH)
_WORDS = (*_MOVES, SKIP, SET, UNDO, STATUS, ORDERS, HELP, ODDS, HINT, TRY, QUIT)
_ALIASES = {"?": HELP, "exit": QUIT}
# These are not taken from a few letters, since a slip could end the fight.
_ONLY_IN_FULL = (FINISH, SKIP, *GIVING_UP)
# Enough for the largest roll.
LONGEST_ENTRY = 8_000
_MOST_TOKENS = 60


class Entry(NamedTuple):
    # MOVE, the word of an entry that is no move, or "" for a line that asks for nothing.
    kind: str
    # The move in full, or the order to be tried.
    text: str = ""


class EntryReader:
    """For one question. It knows nothing of the ships `unknown`."""

    def __init__(self, sitting: Sitting, unknown: Collection[str]) -> None:
        self._sitting = sitting
        self._ships = [ship for ship in sitting.engagement.ships if ship.name not in unknown]
        self._orders = {order.word: order for order in sitting.fight.game.orders}

    def read(self, line: str) -> Entry:
        """A Refusal says what is wrong with it."""
        sitting, text = self._sitting, " ".join(line.split())
        if len(text) > LONGEST_ENTRY:
            raise Refusal(f"the limit is {LONGEST_ENTRY:,} characters an entry")
        if isinstance(die := sitting.waiting_for, Die):
            faces = read_faces(text, die, sitting.guide.adds_dice) if text else []
            if faces is not None:
                return Entry(MOVE, " ".join([ROLL, *map(str, faces)]))
        if not text or text.startswith("#"):
            return Entry("")
        first, *rest = tokens_in(text)
        if len(rest) > _MOST_TOKENS:
            raise Refusal(f"the limit is {_MOST_TOKENS} words an entry")
        word = self._word(first, bool(rest))
        if word == TRY:
            return Entry(TRY, self._order(rest))
        if word == SET:
            sitting.require_decision()
            parts = {ship.name: part_names(ship) for ship in self._ships}
            return Entry(MOVE, f"{SET} {setting_in_full(sitting.fight, rest, parts)}")
        if word == SKIP:
            turns = " ".join(rest) or "1"
            if not re.fullmatch("[1-9][0-9]{0,4}", turns):
                raise Refusal("write it as: skip, or skip N for that many turns")
            return Entry(MOVE, f"{SKIP} {turns}")
        if word not in _WORDS:
            return Entry(MOVE, self._order([first, *rest]))
        if word == AUTO and len(rest) == 1 and words_starting(rest[0], ["turn"]):
            return Entry(MOVE, AUTO_TURN)
        if rest:
            raise Refusal(f"`{word}` takes nothing after it")
        if word == AUTO and isinstance(die, Die):
            return Entry(MOVE, ROLL)
        return Entry(MOVE, word) if word in _MOVES else Entry(word)

    def completions(self, before: str) -> list[str]:
        """What could come next, after the whole words that have been typed."""
        tokens = tokens_in(before)
        deciding = isinstance(self._sitting.waiting_for, Decision)
        if not tokens:
            return [*(self._orders if deciding else ()), *_WORDS]
        try:
            word = self._word(tokens[0])
        except Refusal:
            return []
        if word == TRY:
            return self.completions(" ".join(tokens[1:]))
        if word == SET:
            ships = [quote(ship.name) for ship in self._ships]
            return settable(self._sitting.fight) if tokens[1:] else ships
        if word not in self._orders or not deciding:
            return ["turn"] if word == AUTO else []
        order = self._orders[word]
        names = self._names(order)
        if tokens[-1] == "by":
            return list(map(quote, names.crew))
        return [*map(quote, (*names.ships, *names.parts)), *keywords_of(order)]

    def _word(self, typed: str, more_follows: bool = True) -> str:
        """An entry's or an order's. A short one is first taken for an order that is possible."""
        if typed.isascii() and typed.isdigit():
            return typed
        every = [*_WORDS, *self._orders]
        for word in every:
            if squash(word) == squash(_ALIASES.get(typed.lower(), typed)):
                return word
        offered = [offer.word for offer in self._sitting.numbered_offers]
        entries = (SET, TRY) if more_follows else set(_WORDS) - {SET, TRY}
        for words in ([*offered, *sorted(entries)], every):
            if found := words_starting(typed, (w for w in words if w not in _ONLY_IN_FULL)):
                return only(typed, found)
        near = closest(typed, every)
        help = f"did you mean `{near}`?" if near else "`help` lists the entries"
        raise Refusal(f"`{typed[:40]}` is no entry or order: {help}")

    def _order(self, tokens: list[str]) -> str:
        self._sitting.require_decision()
        offers = {str(n): offer for n, offer in enumerate(self._sitting.numbered_offers, 1)}
        word = self._word(tokens[0]) if tokens else ""
        if word in offers and len(tokens) == 1:
            return offers[word].order
        if word.isdigit():
            raise Refusal(
                f"give one number, from 1 to {len(offers)}"
                if offers
                else "no order has a number now"
            )
        if word not in self._orders:
            raise Refusal("write it as: try ORDER")
        return in_full(self._orders[word], tokens[1:], self._names(self._orders[word]))

    def _names(self, order: Order) -> Names:
        sitting = self._sitting
        actor, friendly = sitting.fight.actor, order.aim == Aim.ALLY
        ships = [
            ship.name
            for ship in self._ships
            if order.aim != Aim.NOBODY and (ship.side == actor.side.number) == friendly
        ]
        bases = (name.rpartition(" ")[0] for name in ships)
        groups = [base for base in bases if len(sitting.engagement.groups.get(fold(base), ())) > 1]
        return Names(
            list(dict.fromkeys([*ships, *groups])), sitting.offers.parts(order), actor.crew_names
        )
