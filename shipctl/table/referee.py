"""`set SHIP STATE VALUE`: the referee changes a ship's state or fate."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from shipctl.combat.events import log
from shipctl.combat.fight import AnyFight, AnyShip, Fate, is_present
from shipctl.combat.guide import Guide
from shipctl.combat.outcomes import escape, meet_fate
from shipctl.findings import Finding, Mistake, Refusal
from shipctl.language.syntax import Statement
from shipctl.language.words import quote, word_of
from shipctl.model.engagement import Engagement
from shipctl.model.state import StateLine
from shipctl.model.state_reading import read_state
from shipctl.rulesets import ruleset
from shipctl.suggestions import suggest
from shipctl.table.orders import read_statement, refuse_errors
from shipctl.table.spelling import only, required_name, take_name, tokens_in, words_starting

FATE = "fate"
_FATES = {word_of(fate): fate for fate in (Fate.DISABLED, Fate.DESTROYED, Fate.ESCAPED)}


class StateSet(NamedTuple):
    ship: str
    state: str
    part: str | None
    value: int | str

    def tell(self) -> str:
        part = f" ({self.part})" if self.part else ""
        state = self.state.replace("_", " ")
        return f"The referee sets {self.ship}'s {state}{part} to {self.value}."


def settable(fight: AnyFight) -> list[str]:
    states = fight.game.states
    return [*(state.word for state in states if state.kind and not state.only_at_start), FATE]


def setting_in_full(fight: AnyFight, typed: list[str], parts: Mapping[str, Collection[str]]) -> str:
    """What follows `set`, with whole words and quoted names. `parts` is by ship."""
    if len(typed) < 2:
        raise Refusal(
            f"write it as: set SHIP STATE VALUE; the states: {', '.join(settable(fight))}"
        )
    tokens = list(typed)
    ship = required_name(tokens, parts, "ship")
    for length in (2, 1):
        word = "_".join(tokens[:length])
        if found := words_starting(word, settable(fight)):
            rest = tokens[length:]
            part = take_name(rest, parts[ship]) if len(rest) > 1 else None
            return " ".join(
                [quote(ship), only(word, found), *([quote(part)] if part else []), *rest]
            )
    raise Refusal(f"`{word}` is no state that can be set: {suggest(word, settable(fight))}")


def set_state(engagement: Engagement, guide: Guide[Any, Any], fight: AnyFight, text: str) -> None:
    """`text` is as `setting_in_full` gives it. After a Refusal, nothing has changed."""
    tokens, ships = tokens_in(text), {ship.name: ship for ship in fight.ships}
    ship = ships[required_name(tokens, ships, "ship")]
    if not is_present(ship):
        raise Refusal(f"{ship.name} is not on the field")
    if tokens[:1] == [FATE]:
        _set_fate(fight, ship, " ".join(tokens[1:]))
        guide.note_fates(fight)
        return
    line = _checked_line(engagement, guide, fight, ship, " ".join(tokens))
    log(fight, StateSet(ship.name, line.word, line.part and line.part.name, line.value))
    guide.set_state(engagement, fight, ship, line)
    if line.word == guide.hit_points and line.value == 0:
        meet_fate(fight, ship, Fate.DESTROYED)


def _set_fate(fight: AnyFight, ship: AnyShip, typed: str) -> None:
    if not (found := words_starting(typed, _FATES)):
        raise Refusal(f"a fate is {' or '.join(_FATES)}")
    word = only(typed, found)
    if ship.fate != Fate.ACTIVE and _FATES[word] != Fate.DESTROYED:
        raise Refusal(f"{ship.name} is out of the fight already")
    log(fight, StateSet(ship.name, FATE, None, word))
    if _FATES[word] == Fate.ESCAPED:
        escape(fight, ship, True)
    else:
        meet_fate(fight, ship, _FATES[word])


def _checked_line(
    engagement: Engagement, guide: Guide[Any, Any], fight: AnyFight, ship: AnyShip, text: str
) -> StateLine:
    """It is read and checked as a line of a `state` block is."""
    findings: list[Finding] = []
    written = read_statement(text)
    block = Statement(written.source, written.tokens, block=[written])
    state = read_state(block, fight.game.states, findings)
    refuse_errors(findings)
    [line] = state.values()
    if line.word == guide.hit_points:
        # A file cannot start a ship with none, but the referee can leave it so.
        findings += line.within(ship.full_hit_points)
    else:
        vessel = engagement.ships[ship.number].vessel
        try:
            findings += ruleset(engagement.rules).check_state(vessel, state)
        except Mistake as mistake:
            findings.append(mistake.finding)
    try:
        refuse_errors(findings)
    except Refusal as refusal:
        reason = str(refusal).removeprefix("its state's ")
        raise Refusal(f"{ship.name} is unchanged: {reason}") from None
    return line
