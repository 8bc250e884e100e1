"""Checking an expression's names and types, and turning it into steps for the evaluator."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import Enum
from typing import Any, NamedTuple, Protocol, cast

from shipctl import codes, limits
from shipctl.findings import Mistake, Place, Source
from shipctl.language.evaluation import Operation, Step, holds
from shipctl.language.notes import respell
from shipctl.language.syntax import Node, Token, place_of
from shipctl.language.syntax_errors import too_deep
from shipctl.language.values import MOST_DOLLARS
from shipctl.language.words import Reference, number, squash, unquote, word_of
from shipctl.suggestions import did_you_mean, suggest_keyword

_HYPHENATED = re.compile(r"[\w.]+(-\w+)+")


class Type(NamedTuple):
    """What a name or an expression yields."""

    number: bool = False
    truth: bool = False
    # None fits any unit, as a bare number does.
    unit: str | None = ""
    choices: type[Enum] | None = None
    # Whether it runs from 0% to 100%.
    share: bool = False

    def __str__(self) -> str:
        if self.choices:
            return f"one of {', '.join(word_of(member) for member in self.choices)}"
        if not self.number:
            return "true or false"
        return f"a number in {self.unit}" if self.unit else "a number"


NUMBER = Type(number=True)
SHARE = Type(number=True, share=True)
TRUTH = Type(truth=True)
# A count that also reads well as a condition: `if self.offline`, `if self.offline > 1`.
EITHER = Type(number=True, truth=True)
_LITERAL = Type(number=True, unit=None)


class Name(NamedTuple):
    """A name's type, and whatever its scope needs to find the value later."""

    type: Type
    reading: Hashable


class Call(NamedTuple):
    """`function("argument").attribute`, or `function(dotted.argument)`."""

    function: Reference
    argument: Reference
    quoted: bool
    attribute: Reference | None


class Scope(Protocol):
    """The names that one kind of expression sees."""

    @property
    def names(self) -> Mapping[str, Name]: ...

    def call(self, call: Call) -> Name:
        """Raises a Mistake for a function or an argument that is not known here."""


class Formula(NamedTuple):
    """A checked expression that is true or false."""

    place: Place
    steps: tuple[Step, ...]
    # The registers' first values, which hold the constants.
    registers: tuple[float, ...]
    # The register that each name's value goes in, with its reading and its text.
    inputs: tuple[tuple[int, Any, str], ...]

    @property
    def text(self) -> str:
        return self.place.text

    def holds(self, read: Callable[[Any], float]) -> bool:
        registers = list(self.registers)
        for register, reading, _ in self.inputs:
            registers[register] = float(read(reading))
        return holds(self.steps, registers)


def look_up(known: Iterable[str], word: Reference, what: str = "name") -> str:
    """The known word that `word` spells, or a Mistake with a suggestion."""
    options = list(known)
    for option in options:
        if squash(option) == squash(word.name):
            respell(word.place, option)
            return option
    message = f"unknown {what} `{word.name[:60]}`"
    typed = _HYPHENATED.match(word.place.source.text, word.place.start)
    meant = [option for option in options if typed and squash(option) == squash(typed[0])]
    help = f"`-` subtracts: write `{meant[0]}`" if meant else suggest_keyword(word.name, options)
    raise codes.UNKNOWN_NAME.mistake(word.place, message, help)


def check(source: Source, node: Node, scope: Scope) -> Formula:
    """Raises a Mistake at the first unknown name or wrong type."""
    checker = _Checker(source, scope)
    result = checker.truth(node)
    if not checker.steps or checker.steps[-1].result != result:
        checker.step(Operation.OR, result, result)
    inputs = tuple(checker.inputs.values())
    return Formula(checker.place(node), tuple(checker.steps), tuple(checker.registers), inputs)


_OPERATIONS = {
    "or": Operation.OR,
    "and": Operation.AND,
    "+": Operation.ADD,
    **dict.fromkeys("-−", Operation.SUBTRACT),
    **dict.fromkeys("*×", Operation.MULTIPLY),
    "/": Operation.DIVIDE,
    **dict.fromkeys(("<", ">"), Operation.LESS),
    **dict.fromkeys(("<=", ">=", "≤", "≥"), Operation.AT_MOST),
    **dict.fromkeys(("==", "="), Operation.EQUAL),
    **dict.fromkeys(("!=", "≠"), Operation.UNEQUAL),
}
_Value = tuple[int, Type]
# Leaves room for an operator inside each pair of brackets, and stays within Python's stack.
_DEEPEST_NODE = 2 * limits.DEPTH + 8


class _Checker:
    def __init__(self, source: Source, scope: Scope) -> None:
        self.source = source
        self.scope = scope
        self.depth = 0
        self.steps: list[Step] = []
        self.registers: list[float] = []
        self.inputs: dict[Hashable, tuple[int, Any, str]] = {}

    def place(self, node: Node) -> Place:
        return Place(self.source, node.start, node.end)

    def constant(self, value: float) -> int:
        self.registers.append(value)
        return len(self.registers) - 1

    def step(self, operation: Operation, left: int, right: int) -> int:
        self.steps.append(Step(operation, left, right, self.constant(0.0)))
        return self.steps[-1].result

    def wrong(self, node: Node, found: Type, wanted: object, help: str = "") -> Mistake:
        place = self.place(node)
        message = f"`{place.text[:60]}` is {found}, where {wanted} is needed"
        return codes.WRONG_TYPE.mistake(place, message, help)

    def truth(self, node: Node) -> int:
        register, found = self.value(node)
        if not found.truth:
            raise self.wrong(node, found, TRUTH, "compare it with something, as in `… > 0`")
        return register

    def number(self, node: Node) -> _Value:
        register, found = self.value(node)
        if not found.number:
            raise self.wrong(node, found, NUMBER, "only numbers can be added or multiplied")
        return register, found

    def value(self, node: Node) -> _Value:
        self.depth += 1
        if self.depth > _DEEPEST_NODE:
            raise too_deep(self.place(node))
        found = self.work_out(node)
        self.depth -= 1
        return found

    def work_out(self, node: Node) -> _Value:
        operands = cast(list[Node], node.parts[::2])
        signs = cast(list[Token], node.parts[1::2])
        match node.kind:
            case "expression" | "conjunction":
                result = self.truth(operands[0])
                for sign, operand in zip(signs, operands[1:], strict=True):
                    result = self.step(_OPERATIONS[sign.lower()], result, self.truth(operand))
                return result, TRUTH
            case "comparison":
                return self.comparison(operands, signs), TRUTH
            case "sum" | "product":
                return self.arithmetic(operands, signs, same_unit=node.kind == "sum")
            case "prefixed":
                sign, operand = cast(tuple[Token, Node], node.parts)
                if sign.type == "NOT":
                    result = self.truth(operand)
                    return self.step(Operation.NOT, result, result), TRUTH
                result, found = self.number(operand)
                negated = self.step(Operation.SUBTRACT, self.constant(0.0), result)
                return negated, found._replace(truth=False)
            case "group":
                return self.value(cast(Node, node.parts[1]))
            case "quantity":
                return self.quantity(node)
            case "call":
                return self.input(self.scope.call(self.call(node)), node)
        return self.input(self.scope.names[look_up(self.scope.names, self.dotted(node))], node)

    def input(self, name: Name, node: Node) -> _Value:
        if name.reading not in self.inputs:
            self.inputs[name.reading] = (self.constant(0.0), name.reading, self.place(node).text)
        register, _, _ = self.inputs[name.reading]
        return register, name.type

    def dotted(self, node: Node) -> Reference:
        return Reference(".".join(cast(list[Token], node.parts)), self.place(node))

    def call(self, node: Node) -> Call:
        function, _, argument, _, *rest = cast(list[Any], node.parts)
        quoted = isinstance(argument, Token)
        return Call(
            Reference(str(function), place_of(self.source, function)),
            Reference(unquote(argument), place_of(self.source, argument))
            if quoted
            else self.dotted(argument),
            quoted,
            Reference(str(rest[0]), place_of(self.source, rest[0])) if rest else None,
        )

    def quantity(self, node: Node) -> _Value:
        digits, *suffix = cast(list[Token], node.parts)
        value = number(digits, self.place(node), MOST_DOLLARS)
        unit = "$" if digits.type == "MONEY" else suffix[0].lower() if suffix else None
        if unit == "%":
            return self.constant(float(value / 100)), _LITERAL
        return self.constant(float(value)), Type(number=True, unit=unit)

    def arithmetic(self, operands: list[Node], signs: list[Token], same_unit: bool) -> _Value:
        result, so_far = self.number(operands[0])
        for sign, operand in zip(signs, operands[1:], strict=True):
            register, found = self.number(operand)
            if same_unit and not _units_agree(so_far, found):
                raise self.wrong(operand, found, so_far)
            result = self.step(_OPERATIONS[sign], result, register)
            unit = found.unit if so_far.unit is None else so_far.unit
            so_far = Type(number=True, unit=unit if same_unit else None)
        return result, so_far

    def comparison(self, operands: list[Node], signs: list[Token]) -> int:
        values = self.comparands(operands)
        result = None
        for index, sign in enumerate(signs):
            (left, left_type), (right, right_type) = values[index : index + 2]
            operation = _OPERATIONS[sign]
            if not _comparable(left_type, right_type, operation):
                raise self.wrong(operands[index + 1], right_type, left_type)
            if left_type.share:
                self.check_share(operands[index + 1], right)
            if right_type.share:
                self.check_share(operands[index], left)
            if sign[0] in ">≥":
                left, right = right, left
            link = self.step(operation, left, right)
            result = link if result is None else self.step(Operation.AND, result, link)
        return cast(int, result)

    def check_share(self, node: Node, register: int) -> None:
        """`win("Navy") < 65` could never fail, and was surely meant as a percentage."""
        if node.kind == "quantity" and len(node.parts) == 1 and self.registers[register] > 1:
            place = self.place(node)
            message = f"`{place.text}` is compared with a share, which runs from 0% to 100%"
            raise codes.WRONG_TYPE.mistake(place, message, did_you_mean(f"{place.text}%"))

    def comparands(self, operands: list[Node]) -> list[_Value]:
        """A bare word, as in `kind == adamist`, takes its meaning from what it is compared with."""
        known = set(map(squash, self.scope.names))
        values = {
            index: self.value(node)
            for index, node in enumerate(operands)
            if node.kind != "name" or squash(self.dotted(node).name) in known
        }
        types = [found for _, found in values.values()]
        words = {word_of(m): (m.value, t) for t in types if t.choices for m in t.choices}
        if any(found.truth for found in types):
            words |= {"yes": (1, TRUTH), "no": (0, TRUTH), "true": (1, TRUTH), "false": (0, TRUTH)}
        for index, node in enumerate(operands):
            if index not in values:
                value, found = words[look_up([*words, *self.scope.names], self.dotted(node))]
                values[index] = self.constant(float(value)), found
        return [values[index] for index in range(len(operands))]


def _units_agree(left: Type, right: Type) -> bool:
    return left.unit is None or right.unit is None or left.unit == right.unit


def _comparable(left: Type, right: Type, operation: Operation) -> bool:
    if left.choices or right.choices:
        return left.choices is right.choices
    if left.number and right.number:
        return _units_agree(left, right)
    return left.truth and right.truth and operation in (Operation.EQUAL, Operation.UNEQUAL)
