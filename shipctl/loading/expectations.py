"""What an engagement's `expect` can ask about a batch."""

from collections.abc import Sequence
from typing import Any

from shipctl import codes
from shipctl.findings import Finding, reporting
from shipctl.language.expressions import NUMBER, SHARE, Call, Name, check, look_up
from shipctl.language.words import fold, unquote, word_of
from shipctl.loading.ship_names import ShipNames
from shipctl.model.engagement import Expectation, Measure, Question, Scene, Side
from shipctl.rulesets.ruleset import Ruleset
from shipctl.suggestions import suggest

_PLAIN = {Measure.DRAWS: SHARE, Measure.TIMEOUTS: SHARE, Measure.MEAN_TURNS: NUMBER}
_FUNCTIONS = {word_of(measure): measure for measure in Measure if measure not in _PLAIN}


class ExpectationScope:
    def __init__(
        self, sides: Sequence[Side], ship_names: ShipNames, ruleset: Ruleset[Any, Any]
    ) -> None:
        self.names = {word_of(m): Name(kind, Question(m)) for m, kind in _PLAIN.items()}
        self.sides = [side.name for side in sides]
        self.ship_names = ship_names
        self.ruleset = ruleset

    def call(self, call: Call) -> Name:
        word = look_up(_FUNCTIONS, call.function, "function")
        measure = _FUNCTIONS[word]
        if (measure == Measure.FINAL) != (call.attribute is not None):
            form = 'final("Ship").integrity' if measure == Measure.FINAL else f'{word}("Name")'
            message = "`final`, and only `final`, is followed by a state"
            raise codes.WRONG_TYPE.mistake(call.function.place, message, f"write it as {form}")
        if measure == Measure.WIN:
            return Name(SHARE, Question(measure, (self.side(call),)))
        ships = self.ship_names.find(call.argument)
        if call.attribute is None:
            return Name(SHARE, Question(measure, ships))
        states = {state.word: state for state in self.ruleset.states if not state.relative}
        state = states[look_up(states, call.attribute, "state")]
        # The mean of a flag is a rate, and no longer true or false.
        return Name(state.type._replace(truth=False), Question(measure, ships, state))

    def side(self, call: Call) -> int:
        for number, name in enumerate(self.sides):
            if fold(name) == call.argument.folded:
                call.argument.resolved_to(name)
                return number
        help = suggest(call.argument.name, self.sides, '"')
        message = f'no side is called "{call.argument.name}"'
        raise codes.UNKNOWN_NAME.mistake(call.argument.place, message, help)


def read_expectations(
    scene: Scene,
    sides: Sequence[Side],
    ship_names: ShipNames,
    ruleset: Ruleset[Any, Any],
    findings: list[Finding],
) -> tuple[Expectation, ...]:
    scope = ExpectationScope(sides, ship_names, ruleset)
    expectations = []
    for statement in scene.expectations:
        with reporting(findings):
            if statement.expression is not None:
                last = statement.tokens[-1]
                reason = unquote(last) if last.type == "STRING" else ""
                formula = check(statement.source, statement.expression, scope)
                expectations.append(Expectation(formula, reason))
    return tuple(expectations)
