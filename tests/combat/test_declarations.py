"""What every game's rules have to keep to."""

import ast
import inspect
from functools import cache
from textwrap import dedent

import pytest

from shipctl import rulesets
from shipctl.portable import LOG_ONLY, RULES

# The fields that only the log reads, and the methods that would change a list or a dict.
LOG_FIELDS = {"events", "explained", "drawn", "roller", "faces"}
CHANGING = {"append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}


def tree_of(function):
    return ast.parse(dedent(inspect.getsource(function)))


def fields_in(node):
    return {inner.attr for inner in ast.walk(node) if isinstance(inner, ast.Attribute)}


def changes_fight(tree, names, inside=()):
    """Whether the code, or any function of shipctl's that it calls by name, writes to a field."""
    for node in ast.walk(tree):
        stored = isinstance(getattr(node, "ctx", None), ast.Store) and fields_in(node)
        called = getattr(node, "func", None)
        if isinstance(called, ast.Attribute) and called.attr in CHANGING:
            stored = fields_in(called.value)
        if stored and not stored & LOG_FIELDS:
            return True
        function = inspect.unwrap(names.get(getattr(called, "id", ""), None))
        ours = inspect.isfunction(function) and function.__module__.startswith("shipctl.")
        if (
            ours
            and function not in inside
            and function_changes_fight(function, (*inside, function))
        ):
            return True
    return False


@cache
def function_changes_fight(function, inside=()):
    return changes_fight(tree_of(function), function.__globals__, inside)


def test_nothing_that_is_left_out_when_compiled_changes_a_fight():
    from shipctl.combat.dice import roll

    assert function_changes_fight(roll)
    for game in rulesets.NAMES:
        assert rulesets.ruleset(game).orders
    dropped = [
        (rule, node)
        for rule in RULES
        for node in ast.walk(tree_of(rule))
        if isinstance(node, ast.Call)
        and rule.__globals__.get(getattr(node.func, "id", "")) in LOG_ONLY
    ]
    assert len(dropped) > 80
    guilty = [ast.unparse(call) for rule, call in dropped if changes_fight(call, rule.__globals__)]
    assert guilty == []


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_each_order_state_and_obstacle_has_its_own_words(game):
    rules = rulesets.ruleset(game).game
    for words in (
        [order.word for order in rules.orders],
        [state.word for state in rules.states],
        [obstacle.words for obstacle in rules.obstacles],
    ):
        assert len(set(words)) == len(words)
