"""What a ship can do at a decision, and at what cost: found by trying orders on a copy."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from shipctl.combat.actions import can_act, carry_out
from shipctl.combat.copying import Snapshot, copy_of
from shipctl.combat.dice import StoppedAtDie
from shipctl.combat.events import Event
from shipctl.combat.fight import NOBODY, AnyFight, Fate, Stage
from shipctl.combat.guide import Guide
from shipctl.combat.live import choose_among, for_trials, given_lines
from shipctl.combat.targets import rank_by_promise
from shipctl.findings import Refusal
from shipctl.language.values import Sort
from shipctl.language.words import quote, word_of
from shipctl.model.engagement import Engagement, PlannedLine
from shipctl.model.tactics import GIVING_UP, POSSIBLE, Aim, Order, Pick
from shipctl.table.orders import part_names, plan_order

# `done` takes its place among the offers.
HOLD = "hold"
# An attack is offered at so many targets, and any other order at one. The rest can be named.
MOST_TARGETS = 3
_ATTACKS = ("fire", "launch")


class Offer(NamedTuple):
    """An order that is possible now."""

    order: str
    # Who would do it, and what it would use up.
    cost: str
    # What may come of it, or where it would leave the ship.
    effect: str

    @property
    def word(self) -> str:
        word, _, _ = self.order.partition(" ")
        return word


class Offers:
    """For one decision. The fight that it is given is left as it is, and no die is rolled."""

    def __init__(self, engagement: Engagement, guide: Guide[Any, Any], fight: AnyFight) -> None:
        self._engagement, self._guide = engagement, guide
        self._fight = copy_of(fight)
        self._fight.cup.stops_at = lambda die: True
        self._start = Snapshot(self._fight)
        self._ship = self._fight.actor
        self._placed = engagement.ships[self._ship.number]
        self.tells_prospects = True

    def exist(self) -> bool:
        return any(
            self._is_possible(text)
            for order in self._orders()
            for arguments in self._arguments(order)
            for text in self._at_each_target(order, arguments)
        )

    def listed(self) -> list[Offer]:
        return [self.of(text) for order in self._orders() for text in self._best_ways(order)]

    def of(self, text: str) -> Offer:
        """A Refusal says why the order is not possible."""
        self._choose(text)
        return Offer(text, *self._try_out())

    def by_tactics(self) -> Offer | None:
        """What the ship's tactics would do, if anything. In flying, that is all of this round's."""
        fight, ship = self._reset(), self._ship
        fight.game.follow_tactics(fight, ship)
        if not fight.acts:
            return None
        if not self._guide.is_flying(fight):
            return Offer(self._chosen_line(), *self._try_out())
        before, orders = self._stores(), []
        while fight.acts:
            orders.append(self._chosen_line())
            carry_out(fight)
            fight.acts = False
            if can_act(fight, ship):
                fight.game.follow_tactics(fight, ship)
        return Offer("; ".join(orders), ", ".join(self._spent(before)), self._guide.outlook(fight))

    def is_an_order(self, text: str) -> bool:
        """Whether it is written as it should be, possible or not."""
        try:
            self._planned(text)
        except Refusal:
            return False
        return True

    def outlook(self) -> str:
        """If the ship does no more."""
        return self._guide.outlook(self._reset())

    def position_after(self, text: str | None) -> AnyFight:
        """For trials, with the order decided on and its dice unrolled. None is to do nothing."""
        self._reset()
        if text is not None:
            self._choose(text)
        self._fight.stage = Stage.DECIDED
        return for_trials(self._fight)

    def parts(self, order: Order) -> list[str]:
        """The names of the weapons or other parts that the order could be given for."""
        if not any(a.kind and a.kind.sort is Sort.TEXT for a in order.arguments):
            return []
        named = {name: f"{order.word} {quote(name)}" for name in part_names(self._placed)}
        return [
            name for name, text in named.items() if self.is_an_order(text) and self._planned(text)
        ]

    def _reset(self) -> AnyFight:
        self._start.restore()
        return self._fight

    def _planned(self, text: str) -> tuple[PlannedLine, ...]:
        return plan_order(self._engagement, self._ship.number, text)

    def _is_possible(self, text: str) -> bool:
        if not self.is_an_order(text):
            return False
        lines = given_lines(self._engagement, self._reset(), self._planned(text))
        return choose_among(self._fight, lines) is POSSIBLE

    def _choose(self, text: str) -> None:
        fight, planned = self._reset(), self._planned(text)
        reasons: list[tuple[int, Event]] = []
        fight.events, fight.explained = reasons, {}
        obstacle = choose_among(fight, given_lines(self._engagement, fight, planned))
        fight.events = None
        if obstacle is POSSIBLE:
            return
        if reasons:
            raise Refusal(" ".join(event.tell().strip() for _, event in reasons))
        word, _, _ = text.partition(" ")
        needs = {order.word: order.needs for order in fight.game.orders}.get(word)
        lack = f"it needs {needs}" if needs else "it has nothing to do that with"
        if " by " in text:
            lack = f"that member of the crew cannot do it, or {lack}"
        raise Refusal(f"{self._ship.name} cannot {text}: {obstacle.words if planned else lack}.")

    def _rank(self) -> int:
        fight = self._fight
        aimed = fight.chosen.aimed
        return rank_by_promise(fight, self._ship, fight.chosen, fight.target) if aimed else 0

    def _chosen_line(self) -> str:
        fight = self._fight
        target = fight.target.name if fight.chosen.aimed else None
        return _as_chosen(self._placed.lines[fight.chosen.planned_number], target)

    def _try_out(self) -> tuple[str, str]:
        """The cost and effect of what has been chosen. It is carried out up to its first die."""
        fight, guide, before = self._fight, self._guide, self._stores()
        prospect = guide.prospect(fight) if self.tells_prospects else ""
        member = [] if fight.member == NOBODY else [self._ship.crew_names[fight.member]]
        with suppress(StoppedAtDie):
            carry_out(fight)
        return ", ".join([*member, *self._spent(before)]), prospect or guide.outlook(fight)

    def _stores(self) -> dict[str, float]:
        """By what a cost calls them."""
        states = {state.word: state for state in self._fight.game.states}
        stores = self._guide.stores
        return {called: states[word].read(self._fight, self._ship) for word, called in stores}

    def _spent(self, before: dict[str, float]) -> Iterator[str]:
        for called, left in self._stores().items():
            if (spent := before[called] - left) > 0:
                yield f"{spent:,} {called.removesuffix('s') if spent == 1 else called}"

    def _orders(self) -> list[Order]:
        """Giving up is never offered by number, since a slip would end the fight."""
        orders = [o for o in self._fight.game.orders if o.word not in (HOLD, *GIVING_UP)]
        places = {word: place for place, word in enumerate(self._guide.first)}
        return sorted(orders, key=lambda order: (places.get(order.word, len(places)), order.word))

    def _best_ways(self, order: Order) -> list[str]:
        """Without arguments only if it has no other way, as when just an unnamed weapon is left."""
        ways: list[str] = []
        targets = MOST_TARGETS if order.word in _ATTACKS else 1
        for arguments in self._arguments(order):
            if arguments or not ways:
                texts = filter(self._is_possible, self._at_each_target(order, arguments))
                ranked = sorted((self._rank(), text) for text in texts)
                ways += (text for _, text in ranked[:targets])
        return ways

    def _arguments(self, order: Order) -> list[str]:
        if (chosen := self._guide.arguments(self._reset(), order)) is not None:
            return list(chosen)
        for argument in order.arguments:
            if argument.kind and argument.kind.choices and not argument.labelled:
                return [word_of(choice) for choice in argument.kind.choices]
        return [*map(quote, self.parts(order)), ""]

    def _at_each_target(self, order: Order, arguments: str) -> list[str]:
        text = f"{order.word} {arguments}".strip()
        planned = self._planned(text) if self.is_an_order(text) else None
        if order.aim == Aim.NOBODY or (planned and planned[0].plan.aimed is False) or planned == ():
            return [text]
        friendly, ship = order.aim == Aim.ALLY, self._ship
        return [
            " ".join(filter(None, (text, order.preposition, quote(other.name))))
            for other in self._reset().ships
            if (other.side is ship.side) == friendly
            and other is not ship
            and other.fate == Fate.ACTIVE
        ]


def _as_chosen(line: PlannedLine, target: str | None) -> str:
    """A line of tactics without its condition, and with the weapon and target that it came to."""
    instruction, part = line.instruction, line.plan.part
    order = instruction.order
    written, *_ = re.split(r"\s+if\b", instruction.place.text)
    _, _, rest = written.partition(" ")
    if target and isinstance(instruction.target, Pick | None):
        if instruction.target:
            rest = re.sub(
                rf"{order.preposition}\s*{word_of(instruction.target)}", "", rest, count=1
            )
        rest = f"{order.preposition} {quote(target)} {rest}"
    return " ".join(f"{order.word} {quote(part) if part else ''} {rest}".split())
