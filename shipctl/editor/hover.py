"""What a word means and costs, and what a name stands for."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from lsprotocol import types

from shipctl.editor.lines import Line, line_at, nodes_in, touches
from shipctl.editor.operands import operands
from shipctl.editor.points import costs_by_line, total
from shipctl.editor.projects import Check
from shipctl.editor.session import Session
from shipctl.editor.vocabulary import AnyRuleset
from shipctl.findings import Place
from shipctl.language.secrets import masked
from shipctl.language.syntax import place_of
from shipctl.language.words import plural, squash
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.symbols import Definition
from shipctl.output.markdown import escape
from shipctl.output.terminal import ships
from shipctl.output.text import Paint, inert

_MOST_QUOTED_LINES = 30


class _Answer(NamedTuple):
    about: Place
    paragraphs: list[str]


def hover(session: Session, path: Path, position: types.Position) -> types.Hover | None:
    check = session.check(path)
    document = check.document(path)
    offset = session.buffers.offset(document.source, position)
    line = line_at(check.lines(path), offset)
    if line is None:
        return None
    answer = (
        _about_name(session, check, line, offset)
        or (document.ruleset and _about_word(line, offset, document.ruleset))
        or _about_line(check, line)
    )
    if not answer:
        return None
    text = "\n\n".join(filter(None, answer.paragraphs))
    content = types.MarkupContent(types.MarkupKind.Markdown, text)
    return types.Hover(content, session.buffers.range(answer.about))


def _fenced(text: str, language: str) -> str:
    """With a fence that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{inert(text).rstrip()}\n{fence}"


def _about_name(session: Session, check: Check, line: Line, offset: int) -> _Answer | None:
    source, symbols = line.statement.source, check.fleet.symbols
    token = next((t for t in line.tokens if t.type == "STRING" and t.start <= offset < t.end), None)
    meant = symbols.at(source.path, offset) if token else []
    if token is None or not meant or meant[0].what == "file":
        return None
    place, definition = place_of(source, token), meant[0]
    if definition.what == "placed ship":
        placing = _defining_line(check, definition)
        ship = placing and symbols.references.get(placing.names[0].place)
        definition = ship[0] if ship else definition
    home = definition.place.source.path
    if definition.what == "ship":
        for vessel in session.check(home).vessels(home):
            if touches(vessel.design.place, definition.place.start):
                return _Answer(place, _stat_block(vessel))
    defining = _defining_line(check, definition)
    if defining is None or defining is line:
        return None
    extent = defining.extent
    indent = " " * (extent.column - 1)
    written = dedent(indent + masked(extent.source.text)[extent.start : extent.end]).split("\n")
    shown = written[:_MOST_QUOTED_LINES] + (["…"] if len(written) > _MOST_QUOTED_LINES else [])
    return _Answer(place, [_fenced("\n".join(shown), "ship"), *_price(check, defining)])


def _defining_line(check: Check, definition: Definition) -> Line | None:
    return line_at(check.lines(definition.place.source.path), definition.place.start)


def _stat_block(vessel: AnyVessel) -> list[str]:
    if vessel.design.doubts or any(breach.blocks_play for breach in vessel.breaches):
        return [f"{escape(vessel.name)}: {total(vessel)}", "Mend its errors for a stat block."]
    return [_fenced(ships.as_text([vessel], Paint()), "text")]


def _about_word(line: Line, offset: int, ruleset: AnyRuleset) -> _Answer | None:
    """A name in an expression, or a finding's code."""
    source = line.statement.source
    for node in nodes_in(line.statement.expression):
        place = Place(source, node.start, node.end)
        if node.kind == "name" and touches(place, offset):
            known = operands(line.word, ruleset)
            for name, operand in {**known.arguments, **known.names}.items():
                if squash(name) == squash(place.text):
                    return _Answer(place, [f"`{name}`: {operand.type}", operand.help])
    if line.term and line.term.arguments[0].startswith("CODE"):
        for token in line.statement.tokens[line.key_length :]:
            for code in ruleset.codes:
                place = place_of(source, token)
                if touches(place, offset) and squash(code.name) == squash(token):
                    return _Answer(place, [f"`{code.name}` ({code.severity})", code.rule])
    return None


def _about_line(check: Check, line: Line) -> _Answer | None:
    term = line.term
    if term is None:
        return None
    meaning = " ".join(f"{sentence}." for sentence in (term.help, term.default) if sentence)
    return _Answer(
        line.statement.place, [_fenced(term.form, "ship"), meaning, *_price(check, line)]
    )


def _price(check: Check, line: Line) -> Iterator[str]:
    """Of a ship's line, or of the part that the line is in."""
    own = [each.statement.place for each in (line, line.parent) if each]
    for vessel in check.vessels(line.statement.source.path):
        if vessel.design.place == line.declaration.statement.place:
            for cost in filter(None, map(costs_by_line(vessel).get, own)):
                working = f" ({cost.working})" if cost.working else ""
                yield escape(f"{cost.item}: {plural(cost.points, 'point')}{working}")
