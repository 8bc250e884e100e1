"""The grammar as an LALR(1) table, with a pattern for the tokens that each state accepts.

Lark works the table out. `parser.py` runs it, in a fraction of the time of Lark's general driver.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from shipctl.caching import Shelf

END = "$END"


class Reduction(NamedTuple):
    rule: str
    length: int
    # The kind of node that it makes; "" if its parts go straight into the rule around it.
    node: str
    # Whether a lone part stands for the whole, as the grammar's `?` asks.
    collapses: bool


class Table(NamedTuple):
    # For each state, by token type or rule: the state to go to, or the Reduction to make first.
    states: list[dict[str, Any]]
    start: int
    accept: int
    # The pattern of each token type, in the order in which they are tried.
    patterns: dict[str, str]
    ignored: str
    # Punctuation that is left out of the result.
    unkept: dict[str, None]


@cache
def table() -> Table:
    """Kept between runs, since working it out would be a third of a short command's time."""
    text = files("shipctl.grammar").joinpath("ship.lark").read_text(encoding="utf-8")
    shelf = Shelf("grammar", text.encode(), Path(__file__).read_bytes())
    kept = shelf.take()
    if kept is None:
        kept = json.dumps(_work_out(text)).encode()
        shelf.put(kept)
    return Table(*json.loads(kept))


def _work_out(text: str) -> Table:
    from lark import Lark

    lark = Lark(text, parser="lalr", lexer="basic")
    made = lark.parse_interactive("").parser_state.parse_conf
    reductions = {
        rule: Reduction(
            str(rule.origin.name),
            len(rule.expansion),
            "" if rule.origin.name.startswith("_") else str(rule.alias or rule.origin.name),
            rule.options.expand1 and not rule.alias,
        )
        for rule in lark.rules
    }
    states = [
        {str(symbol): reductions.get(to, to) for symbol, (_, to) in made.states[state].items()}
        for state in range(len(made.states))
    ]
    ranked = sorted(lark.terminals, key=lambda t: (-t.priority, -t.pattern.max_width, t.name))
    patterns = {str(terminal.name): terminal.pattern.to_regexp() for terminal in ranked}
    ignored = "|".join(patterns.pop(name) for name in lark.ignore_tokens)
    symbols = (symbol for rule in lark.rules for symbol in rule.expansion)
    unkept = dict.fromkeys(s.name for s in symbols if getattr(s, "filter_out", False))
    return Table(states, made.start_state, made.end_state, patterns, ignored, unkept)


Lexer = Callable[[str, int], re.Match[str]]


@cache
def lexer(state: int | None) -> Lexer:
    """Finds the next token that the state accepts, or with no state any token. Its type is the
    match's `lastgroup`: "end" at the end of the text, and "stray" for one character of no token.
    """
    states, _, _, patterns, ignored, _ = table()
    kinds = (kind for kind in patterns if state is None or kind in states[state])
    tokens = "|".join(f"(?P<{kind}>{patterns[kind]})" for kind in kinds)
    return re.compile(f"(?:{ignored})*+(?:{tokens}|(?P<end>\\Z)|(?P<stray>.|\n))").match  # type: ignore[return-value]
