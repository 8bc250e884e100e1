"""Reading a tactics block, and checking it as far as can be done without a ship."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Source, Unplayable
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.expressions import NUMBER, Call, Name, check
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement
from shipctl.language.values import read_whole
from shipctl.language.words import Reference, number, word_of
from shipctl.loading.reachability import check_reachable
from shipctl.model.tactics import (
    ALWAYS,
    Aim,
    Instruction,
    Order,
    Pick,
    Subject,
    Tactics,
)
from shipctl.rulesets.ruleset import Ruleset

_PICKS = spellings({word_of(pick): pick for pick in Pick})


class ConditionScope:
    """What an order's `if` sees."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        counts = [Subject.TURN, Subject.ENEMIES, Subject.ALLIES]
        counts += [Subject.ROUND] if ruleset.rounds else []
        self.names = {word_of(subject): Name(NUMBER, (subject, None)) for subject in counts}
        self.names["range"] = Name(ruleset.range_type, (Subject.RANGE, None))
        for subject in (Subject.SELF, Subject.TARGET):
            for state in ruleset.states:
                if subject == Subject.TARGET or not state.relative:
                    name = Name(state.type, (subject, state))
                    self.names[f"{word_of(subject)}.{state.word}"] = name

    def call(self, call: Call) -> Name:
        message = f"an order's condition has no function `{call.function.name}`"
        raise codes.UNKNOWN_NAME.mistake(call.function.place, message, "write self.X or target.X")


@cache
def _vocabulary(
    ruleset: Ruleset[Any, Any],
) -> tuple[Mapping[str, tuple[str, Order | str]], ConditionScope]:
    words: dict[str, Order | str] = {order.word: order for order in ruleset.orders}
    words |= {"turn": "turn", "round": "round"} if ruleset.rounds else {"turn": "turn"}
    return spellings(words), ConditionScope(ruleset)


def read_tactics(
    name: str, body: list[Statement], ruleset: Ruleset[Any, Any], findings: list[Finding]
) -> Tactics:
    rounds = range(1, max(1, ruleset.rounds) + 1)
    instructions: list[Instruction] = []
    for instruction in _read_lines(body, ruleset, ALWAYS, rounds, findings):
        if len(instructions) == limits.ORDER_LINES:
            message = f"the limit is {limits.ORDER_LINES} order lines a ship"
            findings.append(codes.TOO_LARGE.at(instruction.place, message))
            return Tactics(name, ())
        findings.extend(check_reachable(instruction, instructions))
        instructions.append(instruction)
    return Tactics(name, tuple(instructions))


@cache
def stock_tactics(ruleset: Ruleset[Any, Any]) -> Tactics:
    """What a ship does when it is given no tactics."""
    findings: list[Finding] = []
    *_, declaration = parse(Source(Path("stock tactics"), ruleset.stock_text), findings) or []
    tactics = read_tactics("Stock", declaration.block or [], ruleset, findings)
    if findings:
        raise Unplayable(findings)
    return tactics._replace(stock=True)


def _read_lines(
    body: list[Statement],
    ruleset: Ruleset[Any, Any],
    turns: range,
    rounds: range,
    findings: list[Finding],
) -> Iterator[Instruction]:
    verbs, scope = _vocabulary(ruleset)
    for statement in body:
        if statement.broken:
            continue
        cursor = Cursor(statement, findings)
        try:
            verb = cursor.guess(verbs, "order", key=True)
            cursor.skip("ASSIGN")
            if isinstance(verb, Order):
                yield _read_instruction(cursor, verb, scope, turns, rounds)
                continue
            cursor.form = f"{verb} N {{ … }} or {verb} N..N {{ … }}"
            if cursor.block is None:
                orders = ", ".join(order.word for order in ruleset.orders)
                message = f"`{verb}` is no order: it opens a block, as in {cursor.form}"
                raise codes.BAD_VALUE.mistake(statement.place, message, f"the orders: {orders}")
            most, outer = (limits.TURNS, turns) if verb == "turn" else (ruleset.rounds, rounds)
            span = _read_span(cursor, most)
            span = range(max(span.start, outer.start), min(span.stop, outer.stop))
            inner = cursor.take_block()
            cursor.finish()
            if not span and outer and inner:
                message = f"this {verb} is outside the block around it"
                findings.append(codes.UNREACHABLE.at(statement.place, message))
            window = (span, rounds) if verb == "turn" else (turns, span)
            yield from _read_lines(inner, ruleset, *window, findings)
        except Mistake as mistake:
            cursor.abandon(mistake)


def _read_span(cursor: Cursor, most: int) -> range:
    if cursor.next_type != "SPAN":
        only = read_whole(cursor, 1, most)
        if cursor.next_type == "SIGNED":
            raise cursor.mistake("a span is written with two dots, as in 1..3")
        return range(only, only + 1)
    place = cursor.here
    first, last = (int(number(end.strip(), place)) for end in cursor.take("", "SPAN").split(".."))
    if not 1 <= first <= last <= most:
        raise cursor.mistake(f"a span runs upward, within 1..{most}", place)
    return range(first, last + 1)


def _read_instruction(
    cursor: Cursor, order: Order, scope: ConditionScope, turns: range, rounds: range
) -> Instruction:
    cursor.form = f'{order.form} [by "Crew"] [if CONDITION]'
    arguments: dict[str, Any] = {}
    target: Pick | Reference | None = None
    by, aimed = None, order.aim != Aim.NOBODY
    while cursor.next_type:
        given = [a.name for a in order.arguments if a.labelled and a.name in arguments]
        given += ["by"] if by else []
        given += [] if target is None else [order.preposition or "at"]
        if cursor.tokens[cursor.index].lower() in given:
            raise cursor.mistake(f"`{cursor.tokens[cursor.index]}` is given twice")
        if cursor.word("by"):
            by = cursor.name("a crew member's name in quotes")
        elif aimed and target is None and cursor.word(order.preposition or "at"):
            target = _read_target(cursor)
        elif _read_argument(cursor, order, arguments):
            continue
        elif aimed and target is None and not order.preposition:
            target = _read_target(cursor)
        else:
            break
    condition = cursor.take_expression()
    cursor.finish()
    for argument in order.arguments:
        if argument.required and argument.name not in arguments:
            message = f"`{order.word}` needs its {argument.name}"
            raise cursor.mistake(message, cursor.statement.place)
    formula = check(cursor.statement.source, condition, scope) if condition else None
    return Instruction(order, arguments, target, by, formula, turns, rounds, cursor.statement.place)


def _read_target(cursor: Cursor) -> Pick | Reference:
    return cursor.name() if cursor.next_type == "STRING" else cursor.guess(_PICKS, "target")


def _read_argument(cursor: Cursor, order: Order, arguments: dict[str, Any]) -> bool:
    """Take whichever of the order's arguments comes next, if any does."""
    left = [argument for argument in order.arguments if argument.name not in arguments]
    for argument in left:
        if argument.labelled and cursor.word(argument.name):
            arguments[argument.name] = argument.kind.read(cursor) if argument.kind else True
            return True
    for argument in left:
        if not argument.labelled and argument.kind and cursor.next_type in argument.kind.starts:
            arguments[argument.name] = argument.kind.read(cursor)
            return True
    return False
