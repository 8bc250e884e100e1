"""What a campaign's `require` can ask about a ship."""

from enum import Enum
from functools import cache
from typing import Any

from shipctl import codes
from shipctl.language.expressions import NUMBER, Call, Name, Type, look_up
from shipctl.language.schema import Key, keys_of
from shipctl.language.values import Sort
from shipctl.language.words import word_of
from shipctl.model.design import Design
from shipctl.model.vessel import Vessel
from shipctl.rulesets.ruleset import Ruleset

# Of no parts at all, the largest and the smallest are both 0.
FOLDS: dict[str, Any] = {
    "max": lambda values: max(values, default=0),
    "min": lambda values: min(values, default=0),
    "sum": sum,
    "count": lambda values: sum(map(bool, values)),
}


def _can_be_required(key: Key) -> bool:
    """Of a part's keys. A `cost` that may be left out is not: a part without one would pass."""
    if key.word == "cost" and key.default is None:
        return False
    return key.kind.sort in (Sort.NUMBER, Sort.COMPOUND, Sort.CHOICE, Sort.FLAG)


class RequirementScope:
    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        own = {w: key for w, key in keys_of(ruleset.design).items() if w not in keys_of(Design)}
        self.names = {stat.word: Name(stat.type, ("stat", stat.word)) for stat in ruleset.stats}
        self.names["points"] = Name(NUMBER, ("points", ""))
        self.names |= {f"points.{word}": Name(NUMBER, ("points", word)) for word in own}
        # `crew.gunnery` and the like: one number for each part. `crew` alone counts them.
        self.lists: dict[str, tuple[str, str]] = {}
        # Those that are words, which rank in their declared order: `max(wasps.payload) < nuke`.
        self.ranked: dict[str, Type] = {}
        for word, key in own.items():
            if key.kind.inner and key.most > 1:
                self.lists[word] = (key.field, "")
                for inner in keys_of(key.kind.inner).values():
                    name, choices = f"{word}.{inner.word}", inner.kind.choices
                    if _can_be_required(inner):
                        self.lists[name] = (key.field, inner.field)
                    if choices:
                        self.ranked[name] = Type(choices=choices)

    def call(self, call: Call) -> Name:
        fold = look_up(FOLDS, call.function, "function")
        if call.quoted or call.attribute:
            message = f"`{fold}` takes a key of the ship's parts, and gives a number"
            example = next(word for word in self.lists if "." in word)
            raise codes.WRONG_TYPE.mistake(call.argument.place, message, f"as in {fold}({example})")
        name = look_up(self.lists, call.argument)
        if name in self.ranked and fold not in ("max", "min"):
            message = f"`{name}` is a word, which only `max` and `min` take"
            raise codes.WRONG_TYPE.mistake(call.function.place, message, f"as in max({name})")
        return Name(self.ranked.get(name, NUMBER), (fold, self.lists[name]))


@cache
def requirement_scope(ruleset: Ruleset[Any, Any]) -> RequirementScope:
    return RequirementScope(ruleset)


def answer(vessel: Vessel[Any, Any], reading: tuple[str, Any]) -> Any:
    """The value of one of the scope's names."""
    question, about = reading
    if question == "stat":
        return vessel.stats[about]
    if question == "points":
        return sum(cost.points for cost in vessel.ledger if about in ("", cost.key))
    parts, field = about
    values = []
    for part in getattr(vessel.design, parts):
        # A `count` already says how many there are.
        copies = 1 if field == "count" else part.copies
        values += [getattr(part, field) if field else 1] * copies
    # A rating that carries a word, as `damage 3 critical` does, has its number first.
    numbers = (value[0] if isinstance(value, tuple) else value for value in values)
    return FOLDS[question]([0 if number is None else number for number in numbers])


def spell(value: Any) -> str:
    if isinstance(value, Enum):
        return word_of(value)
    return ("yes" if value else "no") if isinstance(value, bool) else f"{float(value):,.10g}"
