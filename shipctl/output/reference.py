"""The declarations of a rule system and of the finding codes, as sections of a reference."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

from shipctl import rulesets
from shipctl.codes import SHARED
from shipctl.findings import Code
from shipctl.language.dice import Dice
from shipctl.language.schema import Block, Key, keys_of, part_keys
from shipctl.language.words import word_of
from shipctl.loading.requirements import requirement_scope, spell
from shipctl.model.campaign import campaign_block
from shipctl.model.engagement import Goal, SideBlock
from shipctl.rulesets.ruleset import Ruleset


class Entry(NamedTuple):
    name: str
    form: str
    help: str
    # A default, a type or a severity: whichever its section's `detail` says.
    detail: str = ""


class Section(NamedTuple):
    # Its key in JSON.
    name: str
    title: str
    detail: str
    entries: list[Entry]
    # Text in the language, for a section that has no entries.
    source: str = ""


def sections(ruleset: Ruleset[Any, Any]) -> list[Section]:
    orders = [
        Entry(o.word, o.form, o.help) for o in sorted(ruleset.orders, key=lambda order: order.word)
    ]
    found = [
        *_key_sections("ship", "Keys of a ship", ruleset.design),
        Section("catalogue", "Parts to declare at the top of a file", "", list(_parts(ruleset))),
        Section("orders", "Orders", "", orders),
        Section("states", "States, for conditions and `state`", "type", list(_states(ruleset))),
        Section("stats", "Stats, for `require`", "type", list(_stats(ruleset))),
        *_key_sections("house", "Prices and other house numbers", ruleset.house),
        *_key_sections("engagement", "Keys of an engagement", ruleset.scene),
        *_key_sections("side", "Keys of a side", SideBlock),
        *_key_sections("placement", "Keys of a ship placed on a side", ruleset.placement),
        *_key_sections("campaign", "Keys of a campaign", campaign_block(ruleset.design)),
        Section("stock_tactics", "Stock tactics", "", [], ruleset.stock_text),
        code_section("Its own finding codes", ruleset.own_codes),
    ]
    return [section for section in found if section.entries or section.source]


def _key_sections(name: str, title: str, cls: type[Block]) -> Iterator[Section]:
    keys = keys_of(cls).values()
    yield Section(
        name, title, "default", [Entry(k.word, k.form, k.help, _default(k)) for k in keys]
    )
    for key in keys:
        if key.kind.inner:
            yield from _key_sections(f"{name}.{key.word}", f"Inside `{key.word}`", key.kind.inner)


def _parts(ruleset: Ruleset[Any, Any]) -> Iterator[Entry]:
    for word, key in part_keys(ruleset.design).items():
        help = f'Shared by `use`, and fitted with `{word} ["Name"] from "Name"`; keys override'
        yield Entry(word, key.form, help)


def _default(key: Key) -> str:
    value = key.default
    if key.required:
        return "required"
    if isinstance(value, Goal):
        return word_of(value.kind)
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, Enum | bool):
        return spell(value)
    return spell(value / key.kind.scale) if isinstance(value, int | float) else ""


def _states(ruleset: Ruleset[Any, Any]) -> Iterator[Entry]:
    for state in ruleset.states:
        settable = " (cannot be set)" if state.kind is None and not state.relative else ""
        form = f"target.{state.word}" if state.relative else state.form
        yield Entry(state.word, form, state.help + settable, str(state.type))


def _stats(ruleset: Ruleset[Any, Any]) -> Iterator[Entry]:
    for stat in ruleset.stats:
        yield Entry(stat.word, stat.word, stat.help, str(stat.type))
    yield Entry("points", "points", "Its total cost", "a number")
    yield Entry("points.KEY", "points.KEY", "The points that one key costs", "a number")
    lists = requirement_scope(ruleset).lists
    for part in (word for word in lists if "." not in word):
        help = "Over all such parts; also `min`, `sum`, and `count` of those above 0"
        yield Entry(f"{part}.KEY", f"max({part}.KEY)", help, "a number")


def code_section(title: str, codes: Iterable[Code]) -> Section:
    entries = [Entry(c.name, c.name, f"{c.rule} Remedy: {c.remedy}.", c.severity) for c in codes]
    return Section("codes", title, "severity", entries)


def codes_by_game() -> dict[str, Sequence[Code]]:
    games = map(rulesets.ruleset, rulesets.NAMES)
    return {"Every game": SHARED} | {game.title: game.own_codes for game in games if game.own_codes}


def code_sections() -> list[Section]:
    return [code_section(title, codes) for title, codes in codes_by_game().items()]
