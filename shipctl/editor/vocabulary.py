"""What can start a line in each kind of block, gathered from the games' declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from shipctl.language.cursor import spellings
from shipctl.language.schema import Block, Key, keys_of, part_keys
from shipctl.language.words import squash
from shipctl.loading.document import FORMS
from shipctl.model.campaign import campaign_block
from shipctl.model.design import TACTICS
from shipctl.model.engagement import SideBlock
from shipctl.model.tactics import Aim, Order
from shipctl.rulesets.ruleset import Ruleset

AnyRuleset = Ruleset[Any, Any]

_DECLARATION_HELP = {
    "rules": "The game that this file is for",
    "use": "Brings in the ships, parts and tactics of a file or a folder",
    "ship": "A ship, which inherits the keys of the one that it is `from`",
    "tactics": "Orders by priority: a ship takes the first that it can",
    "engagement": "A fight between sides",
    "campaign": "A referee's limits and prices, for this folder and those below it",
}


class Role(Enum):
    DECLARATION = auto()
    KEY = auto()
    ORDER = auto()
    STATE = auto()


@dataclass(frozen=True, eq=False)
class Term:
    """A word that can start a line."""

    word: str
    role: Role
    # The whole line, as the reference shows it.
    form: str
    help: str
    # The forms of what follows the word. An order has several, which come in any sequence.
    arguments: tuple[str, ...]
    default: str = ""
    # Another word for it.
    also: str = ""
    repeatable: bool = True
    # The ship's key for it, if it declares or fits a part.
    part: Key | None = None
    # The class that declares the keys inside its block.
    inner: type[Block] | None = None
    order: Order | None = None


@dataclass(frozen=True, eq=False)
class Vocabulary:
    terms: tuple[Term, ...] = ()

    @cached_property
    def spellings(self) -> Mapping[str, tuple[str, Term]]:
        """For `Cursor.match`."""
        others = {squash(term.also): (term.word, term) for term in self.terms if term.also}
        return spellings({term.word: term for term in self.terms}) | others


def _plain_term(word: str, role: Role, form: str, help: str, repeatable: bool = True) -> Term:
    return Term(word, role, form, help, (form.removeprefix(word),), repeatable=repeatable)


@cache
def declarations(ruleset: AnyRuleset | None) -> Vocabulary:
    """What the top of a file takes."""
    terms = {
        word: _plain_term(word, Role.DECLARATION, form, _DECLARATION_HELP.get(word, ""))
        for word, form in FORMS.items()
    }
    rules = replace(terms.pop("rules"), repeatable=False)
    if ruleset is None:
        return Vocabulary((rules,))
    inner = {
        "ship": ruleset.design,
        "engagement": ruleset.scene,
        "campaign": campaign_block(ruleset.design),
    }
    own = (replace(term, inner=inner.get(word)) for word, term in terms.items())
    parts = (
        replace(_key_term(key, ruleset), role=Role.DECLARATION)
        for key in part_keys(ruleset.design).values()
    )
    return Vocabulary((rules, *own, *parts))


@cache
def inside(term: Term, ruleset: AnyRuleset, in_campaign: bool) -> Vocabulary:
    """What the block of a line takes."""
    if term.inner:
        terms = {word: _key_term(key, ruleset) for word, key in keys_of(term.inner).items()}
        if term.part and in_campaign:
            terms["cost"] = _plain_term("cost", Role.KEY, "cost N", "Its list price", False)
        return Vocabulary(tuple(terms.values()))
    if term.role is Role.ORDER or term.word == "tactics":
        return _orders(ruleset)
    return _states(ruleset) if term.word == "state" else Vocabulary()


def _key_term(key: Key, ruleset: AnyRuleset) -> Term:
    part = part_keys(ruleset.design).get(key.word) if key.most > 1 else None
    # The loader reads these blocks later, so their keys do not say what is inside.
    read_later = {"house": ruleset.house, "side": SideBlock, "ship": ruleset.placement}
    form = '"Tactics" | { … }' if key.kind is TACTICS else key.kind.form
    if part and key.kind.inner:
        form = '["Name"] [from "Name"]'
    return Term(
        key.word,
        Role.KEY,
        key.form,
        key.help,
        (form,),
        _default(key),
        key.also,
        repeatable=key.most > 1,
        part=part,
        inner=(part or key).kind.inner or read_later.get(key.word),
    )


def _default(key: Key) -> str:
    if key.required:
        return "Required"
    plain = isinstance(key.default, Enum) or (
        isinstance(key.default, int | Fraction) and key.default
    )
    return f"By default {key.kind.write(key.default)}" if plain else ""


@cache
def _orders(ruleset: AnyRuleset) -> Vocabulary:
    spans = (
        _plain_term(word, Role.ORDER, f"{word} N..N {{ … }}", f"Keeps its lines to those {word}s")
        for word in (("turn", "round") if ruleset.rounds else ("turn",))
    )
    return Vocabulary((*map(_order_term, ruleset.orders), *spans))


def _order_term(order: Order) -> Term:
    target = [] if order.aim == Aim.NOBODY else [f"{order.preposition} TARGET"]
    arguments = (*(each.form for each in order.arguments), *target, 'by "Crew"', "if CONDITION")
    return Term(order.word, Role.ORDER, order.form, order.help, arguments, order=order)


@cache
def _states(ruleset: AnyRuleset) -> Vocabulary:
    return Vocabulary(
        tuple(
            _plain_term(state.word, Role.STATE, state.form, state.help, state.by_part)
            for state in ruleset.states
            if state.kind
        )
    )
