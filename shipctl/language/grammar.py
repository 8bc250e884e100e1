"""Lark's parser for grammar/ship.lark, and what it makes of each rule."""

import io
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import lark

from shipctl.caching import CacheFile
from shipctl.language.syntax import Braces, Node, own_token

_EXPRESSION_RULES = (
    *("expression", "conjunction", "comparison", "sum", "product", "prefixed"),
    *("quantity", "name", "call", "group"),
)


class _Builder(lark.Transformer[lark.Token, list[Any]]):
    """Called by the parser as it completes each rule, so that no tree is built in between."""

    start = line = check = broken = list

    def block(self, parts: list[Any]) -> Braces:
        opening, *statements, closing = parts
        return Braces(statements, opening.start_pos, closing.end_pos, unclosed=not closing)

    def condition(self, parts: list[Any]) -> Any:
        _if, expression = parts
        return expression

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Node]:
        if rule not in _EXPRESSION_RULES:
            raise AttributeError(rule)
        return partial(_node, rule)


def _node(rule: str, children: list[Any]) -> Node:
    parts = [part if isinstance(part, Node) else own_token(part) for part in children]
    return Node(str(rule), parts, parts[0].start, parts[-1].end)


@cache
def lark_parser() -> lark.Lark:
    """Kept between runs, since building it would be a third of a short command's time.

    Lark's own `cache` option is not used, as it unpickles from the shared temporary folder.
    """
    grammar = files("shipctl.grammar").joinpath("ship.lark").read_bytes()
    versions = f"{lark.__version__} {sys.version}".encode()
    cached = CacheFile("grammar", grammar, versions, Path(__file__).read_bytes())
    if kept := cached.read():
        return lark.Lark.load(io.BytesIO(kept))
    parser = lark.Lark(grammar.decode(), parser="lalr", transformer=_Builder())
    saved = io.BytesIO()
    parser.save(saved)
    cached.write(saved.getvalue())
    return parser
