"""The very functions that `fight` runs, handed to Numba without their log."""

import ast
import inspect
import sys
from enum import IntEnum
from types import FunctionType
from typing import Any

import numba
from numba.extending import register_jitable

from shipctl.combat.fight import Game
from shipctl.portable import RULES, u64
from shipctl.trials import series
from shipctl.trials.native import numba_types as native_types
from shipctl.trials.native.layout import Record

# Without reference counting, which no rule needs, they compile sooner and run faster.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
RARE = "_rare_rule"
# What stands in, when compiled, for the few things that Python has to do differently.
_STAND_INS: dict[Any, Any] = {
    u64: numba.uint64,
    int: numba.int64,
    series.rewind: native_types.rewind,
}


class _Trimmer(ast.NodeTransformer):
    """Drops the log, binds the game's hooks, and turns enum members into plain numbers."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        called = getattr(getattr(node.value, "func", None), "id", "")
        if called == "log" or called.startswith("log_"):
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = node.value
        if isinstance(owner, ast.Attribute) and owner.attr == "game":
            return ast.copy_location(ast.Name(f"game.{node.attr}", ast.Load()), node)
        enum = self.names.get(owner.id) if isinstance(owner, ast.Name) else None
        if isinstance(enum, type) and issubclass(enum, IntEnum):
            return ast.copy_location(ast.Constant(int(enum[node.attr])), node)
        return self.generic_visit(node)


def _copy_rules(game: Game[Any, Any]) -> dict[Any, Any]:
    """A trimmed copy of each rule, which calls only the other copies."""
    copies: dict[Any, Any] = dict(_STAND_INS)
    namespaces = []
    for name in dict.fromkeys(function.__module__ for function in RULES):
        module = sys.modules[name]
        names = {**vars(module), "int": int}
        tree = ast.parse(inspect.getsource(module))
        rules = [
            node
            for node in tree.body
            if isinstance(node, ast.FunctionDef) and names[node.name] in RULES
        ]
        for node in rules:
            node.decorator_list = []
        trimmed = _Trimmer(names).visit(ast.Module(list(rules), []))
        defined: dict[str, Any] = {}
        exec(compile(trimmed, inspect.getfile(module), "exec"), names, defined)
        for word, copy in defined.items():
            copy.__qualname__ += "" if RULES[names[word]] else RARE
            copies[names[word]] = register_jitable(**_OPTIONS)(copy)
        namespaces.append(names)

    hooks = {f"game.{word}": hook for word, hook in vars(game).items()}
    for names in namespaces:
        for word, value in (names | hooks).items():
            if isinstance(value, type) and issubclass(value, IntEnum):
                names[word] = numba.int64
            elif isinstance(value, FunctionType | type) and value in copies:
                names[word] = copies[value]
    return copies


def translate(game: Game[Any, Any]) -> tuple[str, str]:
    """The game's rules as unoptimised LLVM IR, and the name of the function that plays trials."""
    play_trials = _copy_rules(game)[series.play_trials]
    series_at = native_types.record_at(Record(series.Series, game))

    def play_at(address: int, seed: int, first: int, count: int) -> None:
        play_trials(series_at(address), seed, first, count)

    signature = numba.void(*[numba.int64] * 4)
    compiled = numba.njit(signature, **_OPTIONS)(play_at).overloads[signature.args]
    return compiled.library.get_llvm_str(), compiled.fndesc.mangled_name
