"""The dimensions of a design, found from its keys and from what changing each does to its price."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from itertools import cycle, islice
from typing import Any

from shipctl.experiments.changes import AddPart, DesignChange, DropKey, DropPart, SetKey
from shipctl.experiments.refitting import parts_of, reassess
from shipctl.experiments.vary_values import plain_setting
from shipctl.findings import Refusal, Severity
from shipctl.language.dice import Dice
from shipctl.language.schema import Block, Key, keys_of
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.inheritance import claims_of
from shipctl.model.crew import CrewMember
from shipctl.model.design import Design
from shipctl.model.search_hints import Rating
from shipctl.search.dimensions import KeyDimension, Option
from shipctl.search.hints import hints_for
from shipctl.search.work import Work

# Past this many steps from 0, a number goes up in longer ones.
_FINE_STEPS = 24
_MOST_VALUES = 80
# `tune` takes a rating up to this many times what it is, and a few steps more.
_MOST_GROWTH = 4
_MOST_RATINGS = 200
# Each part of a catalogue may be added several times, if that makes about this many in all.
_NEW_PARTS, _MOST_COPIES = 16, 4
_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


class DesignDimensions:
    """For one ship of a space."""

    def __init__(
        self, vessel: AnyVessel, ship: int, work: Work, fixed: Collection[str] = ()
    ) -> None:
        """`fixed` has the folded words and names of what must not be taken out of the design."""
        self._vessel, self._ship, self._fixed = vessel, ship, fixed
        self._work = work
        self._hints = hints_for(vessel.rules)
        self._ratings = self._hints.ratings(vessel.house)

    def purchases(self, most_points: int) -> Iterator[KeyDimension]:
        """All that costs points, with the parts that could be added or dropped."""
        vessel = self._vessel
        yield from self._priced(vessel, vessel.design, None, most_points)
        for holder, part in self._parts():
            fitted = self._dropping(holder, part)
            yield from filter(None, [fitted])
            for dimension in self._priced(vessel, part, holder, most_points):
                yield replace(dimension, fitted_by=fitted)
        for addition in self._additions():
            larger, _, _ = reassess(vessel, [addition])
            if not 0 < larger.points - vessel.points <= most_points:
                continue
            name = addition.part or addition.parent
            holder, part = next(
                (key, each)
                for key, each in parts_of(larger.design)
                if key.word == addition.part_key and each.name == name
            )
            if not self._valued(holder, part):
                continue
            options = (Option(None), Option(holder.write(part), (addition,)))
            fitted = self._fitting(holder, part, options, written=0)
            fitted.copy_of = addition.parent and f"{holder.word} {addition.parent}"
            yield fitted
            for dimension in self._priced(larger, part, holder, most_points):
                yield replace(dimension, fitted_by=fitted, weight=0.7)

    def ratings(self) -> Iterator[KeyDimension]:
        """The numbers that the ship has, whether or not they cost points."""
        parts = ((key, part) for key, part in self._parts() if not isinstance(part, CrewMember))
        for holder, block in ((None, self._vessel.design), *parts):
            for key in self._keys(block):
                if not (amount := _amount(getattr(block, key.field))):
                    continue
                step, _ = self._ratings.get(key.word, Rating())
                most = _MOST_GROWTH * (amount + step)
                # A narrow window may call for a number between the round ones.
                every = range(step, most + 1, step * (1 + most // step // _MOST_RATINGS))
                values = self._values(block, key, every)
                values = [value for value in values if 0 < (_amount(value) or 0) <= most]
                prices = self._prices(self._vessel, block, holder, key, values, None)
                if len(prices) > 1 and (key.word in self._ratings or len({*prices.values()}) > 1):
                    yield self._dimension(block, holder, key, list(prices))

    def _parts(self) -> list[tuple[Key, Block]]:
        return [each for each in parts_of(self._vessel.design) if self._valued(*each)]

    def _valued(self, holder: Key, part: Block) -> bool:
        return holder.word not in self._hints.unvalued and self._hints.values_part(part)

    def _additions(self) -> Iterator[AddPart]:
        taken = {(holder.word, fold(part.name)) for holder, part in parts_of(self._vessel.design)}

        def unused(part_key: str, name: str) -> Iterator[str]:
            for each in (name, *(f"{ordinal} {name}" for ordinal in _ORDINALS)):
                if (part_key, fold(each)) not in taken:
                    yield each

        catalogue = [
            each
            for each in self._vessel.catalogue
            if self._valued(each.key, each.part) and not isinstance(each.part, CrewMember)
        ]
        copies = min(_MOST_COPIES, 1 + _NEW_PARTS // (len(catalogue) + 1))
        for each in catalogue:
            for name in islice(unused(each.key.word, each.name), copies):
                yield AddPart(each.key.word, "" if name == each.name else name, parent=each.name)
        for part_key, plain_name, keys in () if catalogue else self._hints.new_parts:
            for name in islice(unused(part_key, plain_name), 1):
                yield AddPart(part_key, name, keys)

    def _dropping(self, holder: Key, part: Block) -> KeyDimension | None:
        if isinstance(part, CrewMember) or holder.word in self._fixed:
            return None
        drop = DropPart(part.name or holder.word, holder.word)
        smaller, _, _ = reassess(self._vessel, [drop])
        if smaller.points >= self._vessel.points or fold(part.name) in self._fixed:
            return None
        options = (Option(None, (drop,)), Option(holder.write(part)))
        fitted = self._fitting(holder, part, options, written=1)
        entry = self._vessel.origin.entries.given.get((holder.word, fold(part.name)))
        # With no keys of its own it is the first copy, and is not dropped for a second.
        if part.parent and entry and not entry.value.places:
            fitted.copy_of = f"{holder.word} {part.parent.name}"
        return fitted

    def _fitting(
        self, holder: Key, part: Block, options: Sequence[Option], written: int
    ) -> KeyDimension:
        return KeyDimension(
            name=f"{self._vessel.name}.{part.name or holder.word}",
            written=written,
            ship=self._ship,
            words=(holder.word,),
            weight=0.5,
            count=len(options),
            options=options.__getitem__,
        )

    def _keys(self, block: Block) -> Iterator[Key]:
        # A part from a catalogue comes as it is: changed, it would lose its list price.
        if block.parent:
            return
        passed_over = {*keys_of(Design), *claims_of(type(self._vessel.design))}
        for key in keys_of(type(block)).values():
            value = getattr(block, key.field)
            if key.word in passed_over or key.word in self._hints.unvalued:
                continue
            # A decisive choice, such as being a voidhawk, makes another ship of it.
            if key.most > 1 or key.kind.inner or (key.decisive and isinstance(value, Enum)):
                continue
            if value is not None and (value or key.word not in self._hints.defining):
                yield key

    def _priced(
        self, vessel: AnyVessel, block: Block, holder: Key | None, most_points: int
    ) -> Iterator[KeyDimension]:
        for key in self._keys(block):
            written = getattr(block, key.field)
            prices = self._prices(vessel, block, holder, key, self._values(block, key), most_points)
            if len({*prices.values()}) < 2:
                continue
            values = sorted(prices, key=prices.__getitem__)
            if _amount(written) is not None:
                # Of the numbers that cost the same, only the greatest is worth having.
                greatest = {price: value for value, price in prices.items()}
                values = [v for v, price in prices.items() if v in (greatest[price], written)]
            yield self._dimension(block, holder, key, values)

    def _values(self, block: Block, key: Key, more: Iterable[int] = ()) -> list[Any]:
        """Those worth trying, with the written one. Numbers are round, or in `more`, and rise."""
        written = getattr(block, key.field)
        if isinstance(written, bool):
            return [False, True]
        if isinstance(written, Enum):
            return list(type(written))
        if (amount := _amount(written)) is None:
            return list(dict.fromkeys([written, *self._hints.choices.get(key.word, ())]))
        step, least = self._ratings.get(key.word, Rating())
        # Crew do not unlearn what they know.
        least = amount if isinstance(block, CrewMember) else max(key.kind.least, min(least, amount))
        amounts = (n for n in (*_round_numbers(step, amount), *more) if least <= n <= key.kind.most)
        return [_with_amount(written, n) for n in sorted({amount, *amounts})]

    def _prices(
        self,
        vessel: AnyVessel,
        block: Block,
        holder: Key | None,
        key: Key,
        values: Sequence[Any],
        most_points: int | None,
    ) -> dict[Any, int]:
        """The ship's points with each value, but for those that no other change could allow."""
        written, prices = getattr(block, key.field), dict[Any, int]()
        for value in values:
            try:
                changed, findings, _ = reassess(vessel, self._setting(block, holder, key, value))
            except Refusal:
                continue
            self._work.assessed(changed)
            barred = any(
                f.severity != Severity.NOTE and f.rests_on == (key.word,) for f in findings
            )
            dear = most_points is not None and changed.points - vessel.points > most_points
            if value == written or not (barred or dear):
                prices[value] = changed.points
            elif written in prices and _amount(value) is not None:
                break
        return prices

    def _setting(
        self, block: Block, holder: Key | None, key: Key, value: Any
    ) -> list[DesignChange]:
        where = (block.name or holder.word, holder.word) if holder else ("", "")
        if value == getattr(block, key.field):
            return []
        nothing = not value and value == key.default and not isinstance(value, Enum)
        if nothing and not key.required and key.word not in self._fixed:
            return [DropKey(key.word, *where)]
        return [SetKey(key.word, value, *where)]

    def _dimension(
        self, block: Block, holder: Key | None, key: Key, values: Sequence[Any]
    ) -> KeyDimension:
        options = [
            Option(
                plain_setting(key.kind.write(value)),
                tuple(self._setting(block, holder, key, value)),
            )
            for value in values
        ]
        path = [self._vessel.name, *([block.name or holder.word] if holder else []), key.word]
        return KeyDimension(
            name=".".join(path),
            written=values.index(getattr(block, key.field)),
            ship=self._ship,
            words=(key.word, holder.word) if holder else (key.word,),
            count=len(options),
            options=options.__getitem__,
            amounts=[amount for amount in map(_amount, values) if amount is not None],
        )


def _round_numbers(step: int, written: int) -> Iterator[int]:
    """Multiples of the step, further apart as they grow, and closer around a large written one."""
    number, stride = 0, step
    growth = cycle((2, 2.5, 2))
    for _ in range(_MOST_VALUES):
        yield number
        if number >= _FINE_STEPS * stride:
            stride = int(stride * next(growth))
        number += stride - number % stride
    if 2 * written > number:
        yield from (written * tenths // 10 // step * step for tenths in range(1, 41))


def _amount(value: Any) -> int | None:
    """The number in a value, such as the 6 of `6 antimatter` or of `6d10`."""
    if isinstance(value, Dice):
        return value.terms[0].number if value.terms else value.bonus
    if hasattr(value, "_fields"):
        value, *_ = value
    return value if type(value) is int else None


def _with_amount(value: Any, amount: int) -> Any:
    if isinstance(value, Dice):
        if not value.terms:
            return Dice(bonus=amount)
        first, *rest = value.terms
        return replace(value, terms=(replace(first, number=amount), *rest))
    return value._replace(**{value._fields[0]: amount}) if hasattr(value, "_fields") else amount
