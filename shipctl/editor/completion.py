"""What fits at the cursor."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from shipctl import rulesets
from shipctl.editor import forms
from shipctl.editor.buffers import Buffers
from shipctl.editor.lines import Line
from shipctl.editor.names import NamesInSight
from shipctl.editor.operands import Operand, Operands, operands
from shipctl.editor.session import Session
from shipctl.editor.typing_place import TypingPlace, typing_place
from shipctl.editor.vocabulary import AnyRuleset, Role, Term
from shipctl.language.schema import Block
from shipctl.language.syntax import Token
from shipctl.language.words import quote, squash, word_of
from shipctl.model.engagement import GoalKind, Measure
from shipctl.model.tactics import Aim, Pick

_ICONS = {
    Role.DECLARATION: Icon.Keyword,
    Role.KEY: Icon.Property,
    Role.ORDER: Icon.Function,
    Role.STATE: Icon.Variable,
}
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff")
_CONNECTIVES = ("and", "or", "not")


class Candidate(NamedTuple):
    text: str
    icon: Icon
    detail: str = ""
    help: str = ""
    # Whether it is written in quotes.
    quoted: bool = False


def completions(
    session: Session, path: Path, position: types.Position
) -> list[types.CompletionItem]:
    check, buffers = session.check(path), session.buffers
    document = check.document(path)
    offset = buffers.offset(document.source, position)
    if document.unparsed and not document.statements:
        # A `}` too many leaves the whole file without a shape, but not the part above it.
        end = max(offset, document.unparsed[-1].place.start)
        check = session.check_as(path, document.source.text[:end])
        document = check.document(path)
    place = typing_place(document.source, offset, document.ruleset)
    if place is None:
        return []
    candidates = _candidates(place, NamesInSight(check, place), document.ruleset)
    fitting = {(o.text, o.quoted): o for o in candidates if o.quoted or not place.quoted}
    return [_item(candidate, place, buffers) for candidate in fitting.values()]


def _item(candidate: Candidate, place: TypingPlace, buffers: Buffers) -> types.CompletionItem:
    replaced = place.replaced
    text = quote(candidate.text) if candidate.quoted else candidate.text
    # Editors match against the text that is replaced, so the opening quote is kept out of it.
    if replaced.text.startswith('"') and '"' not in candidate.text:
        replaced = replaced._replace(
            start=replaced.start + 1, end=replaced.end - 1 if place.closed else replaced.end
        )
        text = (
            candidate.text
            if place.closed or candidate.icon is Icon.Folder
            else f'{candidate.text}"'
        )
    return types.CompletionItem(
        label=candidate.text,
        kind=candidate.icon,
        detail=candidate.detail or None,
        documentation=candidate.help or None,
        text_edit=types.TextEdit(buffers.range(replaced), text),
    )


def _candidates(
    place: TypingPlace, names: NamesInSight, ruleset: AnyRuleset | None
) -> Iterator[Candidate]:
    line = place.line
    if line is None:
        given = {sibling.word for sibling in place.stand_in.siblings}
        for term in place.stand_in.vocabulary.terms:
            if term.repeatable or term.word not in given:
                yield Candidate(term.word, _ICONS[term.role], term.form, term.help)
        return
    if line.term is None:
        return
    typed = line.statement.tokens[line.key_length :]
    if typed and typed[0] in (":", "="):
        typed = typed[1:]
    expression = _expression(line.term, typed)
    if expression is not None and ruleset:
        if expression and expression[-1].lower() == "for":
            yield from _paths(place, names, (".ship",))
        else:
            yield from _in_expression(expression, place, operands(line.word, ruleset), names)
        return
    for piece in forms.following(line.term.arguments, typed):
        if forms.is_keyword(piece):
            yield Candidate(piece, Icon.EnumMember, line.term.form)
        elif piece == '"path"':
            yield from _paths(place, names, (".ship",))
        elif line.word == "image":
            yield from _paths(place, names, _PICTURES)
        else:
            yield from _words(piece, names, ruleset)
            yield from _quoted(_names(piece, line, line.term, typed, names))


def _quoted(names: Iterable[str]) -> Iterator[Candidate]:
    return (Candidate(str(name), Icon.Reference, quoted=True) for name in names)


def _paths(
    place: TypingPlace, names: NamesInSight, suffixes: tuple[str, ...]
) -> Iterator[Candidate]:
    typed = place.replaced.text[1 : -1 if place.closed else None] if place.quoted else ""
    for path in names.paths(typed, suffixes):
        yield Candidate(path, Icon.Folder if path.endswith("/") else Icon.File, quoted=True)


def _words(piece: str, names: NamesInSight, ruleset: AnyRuleset | None) -> Iterable[Candidate]:
    """The words that a piece of a form stands for."""
    match piece:
        case "SYSTEM":
            return (Candidate(name, Icon.Module) for name in rulesets.NAMES)
        case "TARGET":
            return (Candidate(word_of(pick), Icon.EnumMember) for pick in Pick)
        case "CODE" if ruleset:
            return (Candidate(c.name, Icon.Constant, c.severity, c.rule) for c in ruleset.codes)
        case "KEY":
            keys = (entry.key for entry in names.inherited())
            return (Candidate(key.word, Icon.Property, key.form, key.help) for key in keys)
    return ()


def _names(
    piece: str, line: Line, term: Term, typed: Sequence[Token], names: NamesInSight
) -> Iterable[str]:
    """The names that a piece of a form stands for. None is offered where one is being given."""
    previous = squash(typed[-1]) if typed else ""
    if piece == "TARGET" and term.order:
        return names.placed_ships(term.order.aim)
    if not piece.startswith('"'):
        return ()
    if previous == "from":
        offered = names.shared_parts(term.part) if term.part else names.ships()
        is_declared = term.role is Role.DECLARATION and line.names
        return [name for name in offered if not (is_declared and name == line.names[0].name)]
    if piece == '"Tactics"':
        return names.tactics()
    if piece == '"Crew"':
        return names.crew()
    if term.role in (Role.ORDER, Role.STATE):
        return names.parts(term.word, piece.strip('"'))
    if term.word == "goal":
        destroying = squash(typed[0]) == word_of(GoalKind.DESTROY)
        return names.placed_ships(Aim.ENEMY if destroying else Aim.ALLY)
    if term.word == "drop":
        inherited = (entry.value for entry in names.inherited())
        return [part.name for part in inherited if isinstance(part, Block) and part.name]
    return names.ships() if term.word == "ship" and line.parent and not typed else ()


def _expression(term: Term, typed: list[Token]) -> list[Token] | None:
    """As much of the line's expression as has been typed; None if the cursor is not in one."""
    if term.arguments[0].startswith("CONDITION"):
        return typed
    words = [token.lower() for token in typed]
    return typed[words.index("if") + 1 :] if term.order and "if" in words else None


def _in_expression(
    typed: list[Token], place: TypingPlace, known: Operands, names: NamesInSight
) -> Iterable[Candidate]:
    before_last, last = ["", "", *(token.lower() for token in typed)][-2:]
    if last == "(" and before_last in known.functions:
        if known.arguments:
            return _operands(known.arguments)
        asks_of_side = before_last == word_of(Measure.WIN)
        return _quoted(names.sides() if asks_of_side else names.placed_ships())
    if last == ")" and place.replaced.text.startswith("."):
        return _operands({f".{word}": each for word, each in known.attributes.items()})
    if last == ")" or (typed and typed[-1].type != "SIGN" and last not in _CONNECTIVES):
        return [Candidate("and", Icon.Keyword), Candidate("or", Icon.Keyword)]
    if typed and typed[-1].type == "SIGN" and last != "(":
        # As in `kind == adamist`, or `max(wasps.payload) < nuke`.
        compared = next((t.lower() for t in reversed(typed) if t.type != "SIGN"), "")
        operand = {**known.attributes, **known.arguments, **known.names}.get(compared.lstrip("."))
        if operand and operand.type.choices:
            return [Candidate(word_of(member), Icon.EnumMember) for member in operand.type.choices]
    functions = (Candidate(word, Icon.Function) for word in known.functions)
    return [*_operands(known.names), *functions, Candidate("not", Icon.Keyword)]


def _operands(known: Mapping[str, Operand]) -> Iterator[Candidate]:
    return (
        Candidate(name, Icon.Variable, str(each.type), each.help) for name, each in known.items()
    )
