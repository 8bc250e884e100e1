"""A turn in a line or two, to read aloud.

The first line is what the ships did, and the second any news, such as a ship's fate. It is made
from events alone, so a brief log of one side's view tells no more than that view.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from shipctl.combat.events import Arrives, Event, FateMet, Surrenders, class_of, facts_of
from shipctl.language.words import plural
from shipctl.model.engagement import Engagement

# In characters. A longer line drops its routine, and then speaks of sides in place of ships.
_LONGEST_LINE = 220
_MOST_NAMES = 5
_IRREGULAR = {"are": "is", "have": "has"}


class Summary(NamedTuple):
    action: str
    news: str

    def tell(self) -> str:
        return "\n".join(filter(None, self))


class _Weight(Enum):
    # Told only when it is new, or there is nothing else to tell.
    ROUTINE = auto()
    ACTION = auto()
    NEWS = auto()


@dataclass
class _Deed:
    weight: _Weight
    ship: str
    # As it is said of several ships, with a place for `{target}`, and for `{damage}` or `{wasps}`.
    phrase: str
    target: str = ""
    amount: int = 0


# What can come of one ship's attacks on another, from the least to the most.
_RESULTS = _MISS, _NO_EFFECT, _HIT, _HARM, _DAMAGE = (
    "miss {target}",
    "hit {target} to no effect",
    "hit {target}",
    "damage {target}",
    "hit {target} for {damage}",
)


class Account:
    """One turn so far. A game's `note` function adds each event to it."""

    def __init__(self) -> None:
        self.deeds: list[_Deed] = []
        self.attacks: dict[tuple[str, str], _Deed] = {}
        self._under_way: _Deed | None = None

    def routine(self, ship: str, phrase: str, target: str = "", amount: int = 0) -> None:
        self.deeds.append(_Deed(_Weight.ROUTINE, ship, phrase, target, amount))

    def action(self, ship: str, phrase: str, target: str = "", amount: int = 0) -> None:
        self.deeds.append(_Deed(_Weight.ACTION, ship, phrase, target, amount))

    def news(self, ship: str, phrase: str) -> None:
        self.deeds.append(_Deed(_Weight.NEWS, ship, phrase))

    def has_routine(self, ship: str) -> bool:
        return any(deed.weight is _Weight.ROUTINE and deed.ship == ship for deed in self.deeds)

    def attack(self, ship: str, target: str) -> None:
        """It is a miss, unless `hit` or `harm` follows."""
        if (ship, target) not in self.attacks:
            self.action(ship, _MISS, target)
            self.attacks[ship, target] = self.deeds[-1]
        self._under_way = self.attacks[ship, target]

    def end_attack(self) -> None:
        """Any harm that follows is nobody's doing."""
        self._under_way = None

    def hit(self, with_effect: bool) -> None:
        self._achieve(_HIT if with_effect else _NO_EFFECT)

    def harm(self, ship: str, damage: int | None) -> None:
        """`damage` is None if it was seen, but not how much."""
        if self._under_way is not None and self._under_way.target == ship:
            self._achieve(_HARM if damage is None else _DAMAGE if damage else _NO_EFFECT)
            self._under_way.amount += damage or 0
        elif damage != 0:
            self.action(
                ship, "take {damage} damage" if damage else "are damaged", ship, damage or 0
            )

    def _achieve(self, result: str) -> None:
        if self._under_way is not None:
            self._under_way.phrase = max(self._under_way.phrase, result, key=_RESULTS.index)


# Adds an event to the account, given its class and such of its fields as are known.
Note = Callable[[Account, type, Mapping[str, Any]], None]


class Briefing:
    """Give `add` the events of a turn, and then ask for its `summary`."""

    def __init__(self, engagement: Engagement, note: Note) -> None:
        self._note, self._account = note, Account()
        self._side_of = {ship.name: engagement.sides[ship.side].name for ship in engagement.ships}
        self._number_of = {ship.name: ship.number for ship in engagement.ships}
        self._last_routine: set[tuple[str, str, str]] = set()
        self._surrendered: set[str] = set()
        # The turn's events are told at its end, so these are the ships that were out at its start.
        self._out: set[str] = set()
        self._leaving: set[str] = set()

    def add(self, event: Event) -> None:
        kind, facts = class_of(event), facts_of(event)
        if kind is Arrives:
            self._account.action(facts["ship"], "arrive")
        elif kind is Surrenders:
            self._surrendered.add(facts["ship"])
            self._account.news(facts["ship"], "surrender")
        elif kind is FateMet:
            ship, fate = facts["ship"], facts["fate"]
            self._leaving.add(ship)
            if fate != "disabled" or ship not in self._surrendered:
                self._account.news(ship, "escape" if fate == "escaped" else f"are {fate}")
        else:
            self._note(self._account, kind, facts)

    def summary(self) -> Summary:
        """Of the events since the last one."""
        account, self._account = self._account, Account()
        for attack in account.attacks.values():
            if attack.ship in self._out:
                attack.phrase += " with a parting shot"
        self._out |= self._leaving
        routine, actions, news = (
            [deed for deed in account.deeds if deed.weight is weight] for weight in _Weight
        )
        fresh = [
            deed
            for deed in account.deeds
            if deed.weight is not _Weight.NEWS and _identity(deed) not in self._last_routine
        ]
        self._last_routine = set(map(_identity, routine))
        action = self._sentence(fresh or routine)
        if len(action) > _LONGEST_LINE:
            action = self._sentence(actions or routine)
        if len(action) > _LONGEST_LINE:
            action = self._sentence(actions or routine, by_sides=True)
        return Summary(action if action or news else "Nothing happens.", self._sentence(news))

    def _sentence(self, deeds: Iterable[_Deed], by_sides: bool = False) -> str:
        """Ships that did the same are told of together, with all else that they did."""
        alike: dict[tuple[str, str, str], list[_Deed]] = {}
        for deed in deeds:
            target = self._side_of.get(deed.target, "") if by_sides else deed.target
            side = self._side_of[deed.ship] if by_sides else ""
            alike.setdefault((deed.phrase, target, side), []).append(deed)
        predicates: dict[str, list[str]] = {}
        last_target: dict[str, str] = {}
        for same in alike.values():
            ships = {deed.ship for deed in same}
            subject = self._names(ships, by_sides)
            targets = self._names({deed.target for deed in same if deed.target}, by_sides)
            again, last_target[subject] = last_target.get(subject) == targets, targets
            if again:
                targets = "it" if len({deed.target for deed in same}) == 1 else "them"
            predicate = _predicate(same[0].phrase, len(ships), targets, sum(d.amount for d in same))
            predicates.setdefault(subject, []).append(predicate)
        text = "; ".join(f"{subject} {_listed(said)}" for subject, said in predicates.items())
        return f"{text}." if text else ""

    def _names(self, ships: set[str], by_sides: bool) -> str:
        names = sorted(ships, key=self._number_of.__getitem__)
        sides = {self._side_of[name] for name in names}
        if len(names) > (1 if by_sides else _MOST_NAMES):
            return f"{len(names):,} ships" + (f" of {sides.pop()}" if len(sides) == 1 else "")
        return _listed(names) if names else ""


def _identity(deed: _Deed) -> tuple[str, str, str]:
    return deed.ship, deed.phrase, deed.target


def _predicate(phrase: str, ships: int, target: str, amount: int) -> str:
    verb, space, rest = phrase.partition(" ")
    if ships == 1:
        verb = _IRREGULAR.get(verb) or verb + ("es" if verb.endswith(("s", "ch", "sh")) else "s")
    rest = rest.format(target=target, damage=f"{amount:,}", wasps=plural(amount, "wasp"))
    return verb + space + rest


def _listed(items: list[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
