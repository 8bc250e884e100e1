"""The very functions that `fight` runs, handed to Numba without their log."""

import ast
import inspect
import sys
from collections.abc import Callable
from enum import IntEnum
from types import FunctionType
from typing import Any

import numba
from numba.extending import register_jitable

from shipctl.combat import dice
from shipctl.combat.game import Game
from shipctl.portable import LOG_ONLY, RULES, Declaration, u64
from shipctl.trials import series
from shipctl.trials.native import numba_types
from shipctl.trials.native.layout import Record, numbers_of
from shipctl.trials.native.linking import linked, rules_left_unlinked

# No rule needs reference counting or divides by zero, and leaving out both makes them faster.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
RARE = "_rare_rule"
# What stands in, when compiled, for the few things that Python has to do differently.
_STAND_INS: dict[Any, Any] = {
    u64: numba.uint64,
    int: numba.int64,
    series.rewind: numba_types.rewind,
}


def _last_name(node: ast.AST) -> str:
    """`order`, of both `order` and `line.order`."""
    return getattr(node, "attr", "") or getattr(node, "id", "")


class _Rewriter(ast.NodeTransformer):
    """Rewrites one module's rules into what Numba can compile.

    What it needs beyond the module's own names it adds to `names`, under names with a dot.
    """

    def __init__(self, names: dict[str, Any], game: Game[Any, Any]) -> None:
        self.names, self.game = names, game

    def named(self, node: ast.AST) -> Any:
        return self.names.get(node.id) if isinstance(node, ast.Name) else None

    def stand_for(self, name: str, value: Any) -> ast.Name:
        self.names[name] = value
        return ast.Name(name, ast.Load())

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.decorator_list, node.returns = [], None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Drop the log."""
        if isinstance(node.value, ast.Call) and self.named(node.value.func) in LOG_ONLY:
            return ast.Pass()
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        called = node.func
        if self.named(called) is dice.roll:
            # Drop the die's label.
            node = ast.Call(self.stand_for("dice.face", dice.face), node.args[:2], [])
        elif isinstance(called, ast.Attribute) and _last_name(called.value) == "obstacles":
            # An obstacle is already its index in the game's list.
            return self.visit(node.args[0])  # type: ignore[no-any-return]
        elif isinstance(called, ast.Attribute) and _last_name(called.value) in ("order", "state"):
            node = self.dispatch(called, node.args)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self.named(node.value)
        if _last_name(node.value) == "game":
            return self.stand_for(f"game.{node.attr}", getattr(self.game, node.attr))
        if _last_name(node.value) == "order":
            return self.generic_visit(self.dispatch(node, None))
        if isinstance(owner, type) and issubclass(owner, IntEnum):
            return ast.Constant(int(owner[node.attr]))
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id.isupper() and isinstance(declared := self.named(node), Declaration):
            return ast.Constant(numbers_of(self.game).get(declared, -1))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Declarations are numbers when compiled, so `is` becomes `==` for them."""
        if any(
            isinstance(self.named(side), Declaration) for side in (node.left, *node.comparators)
        ):
            equals = {ast.Is: ast.Eq(), ast.IsNot: ast.NotEq()}
            node.ops = [equals.get(type(operator), operator) for operator in node.ops]
        return self.generic_visit(node)

    def dispatch(self, member: ast.Attribute, arguments: list[ast.expr] | None) -> ast.Call:
        """`line.order.perform(…)` as a call to a function that switches on the order's number."""
        kind = _last_name(member.value)
        table = self.game.orders if kind == "order" else self.game.states
        values = [getattr(declared, member.attr) for declared in table]
        switch = _Switch(
            f"{kind}_{member.attr}", values, None if arguments is None else len(arguments)
        )
        name = self.stand_for(f"{kind}.{member.attr}", switch)
        return ast.Call(name, [member.value, *(arguments or ())], [])


class _Switch:
    """One field of every order, or of every state: a rule to call, or a plain value to return."""

    def __init__(self, name: str, values: list[Any], arguments: int | None) -> None:
        self.name, self.values, self.arguments = name, values, arguments

    def function(self, copies: dict[Any, Any]) -> Any:
        numbers: dict[Any, list[int]] = {}
        for number, value in enumerate(self.values):
            numbers.setdefault(value, []).append(number)
        parameters = "".join(f"argument{n}, " for n in range(self.arguments or 0))
        lines, names = [f"def {self.name}(number, {parameters}):"], {}
        # The commonest value comes last, and needs no test.
        for at, value in enumerate(sorted(numbers, key=lambda value: len(numbers[value])), 1):
            test = " or ".join(f"number == {number}" for number in numbers[value])
            names[f"case{at}"] = copies.get(
                value, int(value) if isinstance(value, IntEnum) else value
            )
            result = f"case{at}" if self.arguments is None else f"case{at}({parameters})"
            lines.append(
                f"    return {result}" if at == len(numbers) else f"    if {test}: return {result}"
            )
        exec("\n".join(lines), names)
        return register_jitable(**_OPTIONS)(names[self.name])


def _copy_rules(game: Game[Any, Any]) -> dict[Any, Any]:
    """A rewritten copy of each rule, which calls only the other copies."""
    copies: dict[Any, Any] = dict(_STAND_INS)
    by_module: dict[str, dict[str, Callable[..., Any]]] = {}
    for function in RULES:
        by_module.setdefault(function.__module__, {})[function.__name__] = function
    namespaces = []
    for module_name, rules in by_module.items():
        if ".rulesets." in module_name and f".{game.name}." not in module_name:
            continue
        module = sys.modules[module_name]
        names = {**vars(module), "int": int}
        tree = ast.parse(inspect.getsource(module))
        tree.body = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name in rules]
        tree = ast.fix_missing_locations(_Rewriter(names, game).visit(tree))
        defined: dict[str, Any] = {}
        exec(compile(tree, inspect.getfile(module), "exec"), names, defined)
        for word, copy in defined.items():
            copy.__qualname__ += "" if RULES[rules[word]] else RARE
            copies[rules[word]] = register_jitable(**_OPTIONS)(copy)
        namespaces.append(names)

    switches: dict[str, Any] = {}
    for names in namespaces:
        for word, value in names.items():
            if isinstance(value, _Switch):
                if word not in switches:
                    switches[word] = value.function(copies)
                names[word] = switches[word]
            elif isinstance(value, type) and issubclass(value, IntEnum):
                names[word] = numba.int64
            elif isinstance(value, FunctionType | type) and value in copies:
                names[word] = copies[value]
    return copies


def translate(game: Game[Any, Any]) -> tuple[str, str]:
    """The game's rules as unoptimised LLVM IR, and the name of the function that plays trials."""
    play_trials = _copy_rules(game)[series.play_trials]
    series_at = numba_types.record_at(Record(series.Series, game))

    def play_at(address: int, seed: int, first: int, count: int) -> None:
        play_trials(series_at(address), seed, first, count)

    signature = numba.void(*[numba.int64] * 4)
    with rules_left_unlinked() as rules:
        compiled = numba.njit(signature, **_OPTIONS)(play_at).overloads[signature.args]
    return linked(compiled.library, *rules), compiled.fndesc.mangled_name
