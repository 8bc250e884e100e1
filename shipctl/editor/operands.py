"""The names that each kind of expression can use, with their help."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from shipctl.editor.vocabulary import AnyRuleset
from shipctl.language.expressions import NUMBER, Type
from shipctl.language.schema import keys_of, part_keys
from shipctl.language.words import word_of
from shipctl.loading.expectations import ExpectationScope
from shipctl.loading.requirements import FOLDS, requirement_scope
from shipctl.loading.ship_names import ShipNames
from shipctl.loading.tactics import ConditionScope
from shipctl.model.engagement import Measure


class Operand(NamedTuple):
    """A name in an expression."""

    type: Type
    help: str = ""


class Operands(NamedTuple):
    """What one kind of expression can use."""

    names: Mapping[str, Operand]
    functions: Iterable[str] = ()
    # The bare names that a function takes, and those that can follow its `)`.
    arguments: Mapping[str, Operand] = {}
    attributes: Mapping[str, Operand] = {}


@cache
def operands(word: str, ruleset: AnyRuleset) -> Operands:
    """For the expression of a line that starts with this word."""
    if word == "require":
        return _requirement_operands(ruleset)
    if word == "expect":
        measures = ExpectationScope((), ShipNames([], []), ruleset).names
        return Operands(
            {name: Operand(measure.type) for name, measure in measures.items()},
            [word_of(measure) for measure in Measure if word_of(measure) not in measures],
            attributes={s.word: Operand(s.type, s.help) for s in ruleset.states if not s.relative},
        )
    helps = {state.word: state.help for state in ruleset.states}
    names = {}
    for name, meaning in ConditionScope(ruleset).names.items():
        _subject, _, state = name.partition(".")
        names[name] = Operand(meaning.type, helps.get(state, ""))
    return Operands(names)


def _requirement_operands(ruleset: AnyRuleset) -> Operands:
    scope = requirement_scope(ruleset)
    helps = {stat.word: stat.help for stat in ruleset.stats} | {"points": "Its total cost"}
    helps |= {f"points.{word}": f"The points spent on {word}" for word in keys_of(ruleset.design)}
    for word, part in part_keys(ruleset.design).items():
        helps |= {f"{word}.{key.word}": key.help for key in keys_of(part.kind.inner).values()}
    return Operands(
        {name: Operand(each.type, helps.get(name, "")) for name, each in scope.names.items()},
        list(FOLDS),
        {
            name: Operand(scope.ranked.get(name, NUMBER), helps.get(name, ""))
            for name in scope.lists
        },
    )
