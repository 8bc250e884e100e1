"""One file's declarations, before any name in them is resolved."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes, rulesets
from shipctl.caching import cache
from shipctl.findings import Finding, Mistake, Place, Source
from shipctl.language.advice import advised
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.schema import Entries, Key, part_keys, read_entries
from shipctl.language.secrets import without_secrets
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference
from shipctl.loading.rule_systems import SYSTEMS, misnamed_system, system_meant
from shipctl.loading.tactics import read_tactics
from shipctl.model.catalogue import DeclaredPart, read_declared_part
from shipctl.model.design import Design
from shipctl.model.tactics import Tactics
from shipctl.rulesets.ruleset import Ruleset

FORMS = {
    "rules": "rules SYSTEM",
    "use": 'use "path"',
    "ship": 'ship "Name" [from "Name"] { … }',
    "tactics": 'tactics "Name" { … }',
    "engagement": 'engagement "Name" { … }',
    "campaign": 'campaign "Name" { … }',
}


@cache
def _declarations(ruleset: Ruleset[Any, Any] | None) -> dict[str, tuple[str, str]]:
    parts = part_keys(ruleset.design) if ruleset else {}
    return spellings({word: word for word in (*FORMS, *parts)})


@dataclass(frozen=True, eq=False)
class DeclaredShip:
    """A ship's declaration."""

    name: str
    parent: Reference | None
    entries: Entries
    statement: Statement
    # The class that declares its game's keys.
    design: type[Design]

    @property
    def place(self) -> Place:
        return self.statement.place


class NamedTactics(NamedTuple):
    name: str
    tactics: Tactics
    place: Place


class Declared(NamedTuple):
    """An engagement or a campaign, whose block is read once its surroundings are known."""

    name: str
    statement: Statement

    @property
    def place(self) -> Place:
        return self.statement.place


class Parse(NamedTuple):
    source: Source
    # None if the text has no shape that can be read.
    statements: list[Statement] | None
    syntax_errors: tuple[Finding, ...]


@dataclass(eq=False)
class Document:
    """Once read it is never changed, and so it can serve many loads."""

    source: Source
    statements: list[Statement] = field(default_factory=list)
    ruleset: Ruleset[Any, Any] | None = None
    rules_place: Place | None = None
    uses: list[Reference] = field(default_factory=list)
    # By folded name.
    ships: dict[str, DeclaredShip] = field(default_factory=dict)
    tactics: dict[str, NamedTactics] = field(default_factory=dict)
    engagements: dict[str, Declared] = field(default_factory=dict)
    # By key, such as "wasps", and then by folded name.
    parts: dict[str, dict[str, DeclaredPart]] = field(default_factory=dict)
    campaign: Declared | None = None
    # Whether a declaration was lost to a mistake, which may be why a name is unknown.
    damaged: bool = False
    # What kept the text itself from being read or parsed.
    unparsed: list[Finding] = field(default_factory=list)
    # The declarations that lack a `}`, and so were read by a guess at their shape.
    unclosed: list[Place] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def declared_parts(self) -> list[DeclaredPart]:
        return [part for of_one_kind in self.parts.values() for part in of_one_kind.values()]


def read_document(parse: Parse, findings: list[Finding]) -> Document:
    source, statements, syntax_errors = parse
    document = Document(source, statements or [], unparsed=list(without_secrets(syntax_errors)))
    if statements and (name := _system_by_title(statements[0])):
        # The rest of the file is read as was meant.
        first, *statements = statements
        document.ruleset, document.rules_place = rulesets.ruleset(name), first.place
        if first.broken:
            later = (error for error in syntax_errors if error.place.start > first.end)
            document.unparsed = [misnamed_system(first, name), *without_secrets(later)]
        else:
            findings.append(misnamed_system(first, name))
    findings += document.unparsed
    if statements is None:
        document.damaged = True
        return document
    if not statements and document.ruleset is None:
        findings.append(_no_rules(Place(source, 0, 0)).finding)
        document.damaged = True
    for statement in statements:
        if statement.unclosed:
            document.unclosed.append(Place(source, statement.start, statement.end))
            document.damaged = True
        cursor = Cursor(statement, findings)
        try:
            if statement.broken:
                document.damaged = True
            else:
                _declare(document, cursor)
        except Mistake as mistake:
            cursor.abandon(mistake)
            document.damaged = True
        if document.ruleset is None:
            break
    return document


def _system_by_title(first: Statement) -> str | None:
    """The rule system that a file's first line means, if it does not name it as it should."""
    cursor = Cursor(first, [])
    if cursor.word("rules"):
        cursor.skip("ASSIGN")
        if cursor.match(SYSTEMS) and not cursor.next_type:
            return None
    cursor.forget_spellings()
    return system_meant(first)


def _no_rules(place: Place) -> Mistake:
    lines = " or ".join(f"`rules {name}`" for name in rulesets.NAMES)
    message = "a file opens with its rule system"
    return codes.MISSING_KEY.mistake(place, message, f"start it with {lines}")


def _declare(document: Document, cursor: Cursor) -> None:
    word = cursor.guess(_declarations(document.ruleset), "declaration", key=True)
    cursor.skip("ASSIGN")
    statement, findings, ruleset = cursor.statement, cursor.findings, document.ruleset
    if ruleset and word not in FORMS:
        _declare_part(document, part_keys(ruleset.design)[word], cursor)
        return
    cursor.form = FORMS[word]
    if word == "rules":
        if ruleset is not None:
            raise codes.DUPLICATE.mistake(statement.place, "a file has one `rules` line")
        cursor.form = " or ".join(f"rules {name}" for name in rulesets.NAMES)
        name = cursor.guess(SYSTEMS, "rule system")
        cursor.finish()
        document.ruleset, document.rules_place = rulesets.ruleset(name), statement.place
        return
    if ruleset is None:
        raise _no_rules(statement.place)

    reference = cursor.name("a path in quotes" if word == "use" else "a name in quotes")
    parent = cursor.name() if word == "ship" and cursor.word("from") else None
    body = [] if word == "use" else cursor.take_block()
    cursor.finish()
    if word == "use":
        document.uses.append(reference)
    elif word == "ship":
        entries = read_entries(ruleset.design, advised(ruleset.design, body, findings), findings)
        declared_ship = DeclaredShip(reference.name, parent, entries, statement, ruleset.design)
        _add(document.ships, reference, declared_ship, word)
    elif word == "tactics":
        tactics = read_tactics(reference.name, body, ruleset, findings)
        named = NamedTactics(reference.name, tactics, statement.place)
        _add(document.tactics, reference, named, word)
    elif word == "engagement":
        _add(document.engagements, reference, Declared(reference.name, statement), word)
    elif document.campaign is not None:
        raise codes.DUPLICATE.mistake(statement.place, "a file has one campaign")
    else:
        document.campaign = Declared(reference.name, statement)


def _declare_part(document: Document, key: Key, cursor: Cursor) -> None:
    cursor.form, place = key.form, cursor.here
    declared = read_declared_part(key, cursor)
    cursor.finish()
    of_its_kind = document.parts.setdefault(key.word, {})
    _add(of_its_kind, Reference(declared.name, place), declared, key.word)


def _add(declared: dict[str, Any], name: Reference, value: object, word: str) -> None:
    if earlier := declared.get(name.folded):
        raise codes.DUPLICATE.mistake(
            name.place,
            f'{word} "{name.name}" is declared twice',
            f"it is also on line {earlier.place.line}; rename one",
        )
    declared[name.folded] = value
