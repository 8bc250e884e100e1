"""What differs between a design or an engagement and its changed form, as its files' new text.

Nothing is written here: a caller encodes the text as UTF-8 and gives it to `files.write_whole`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import past_key
from shipctl.experiments.source_edits import SourceEditor, SourceEditors
from shipctl.findings import NOWHERE, Refusal
from shipctl.language.schema import Block, Entries, Entry, Slot, keys_of
from shipctl.language.syntax import Statement
from shipctl.language.values import Sort
from shipctl.language.words import fold, quote
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.document import DeclaredShip
from shipctl.loading.imports import Imports
from shipctl.loading.inheritance import Inheritance, claims_of
from shipctl.loading.named_tactics import means_stock
from shipctl.loading.workspace import Workspace

Given = Mapping[Slot, Entry]

# Past this, a row of dots is harder to read than a number.
_MOST_DOTS = 10


def rewrite_ship(
    loaded: AnyVessel, refitted: AnyVessel, buffers: Mapping[Path, str] | None = None
) -> str:
    """The new text of the ship's file. Any ship that is `from` this one inherits the changes.

    `buffers` are those that the ship was loaded from, in place of the disk.
    """
    source = loaded.design.place.source
    editor = SourceEditor(source, (buffers or {}).get(source.path))
    _edit_ship(editor, loaded, refitted, Inheritance(Imports([], Workspace(buffers))))
    return editor.finish()


def rewrite_engagement(loaded: EditableEngagement, changed: EditableEngagement) -> dict[Path, str]:
    """The new text of each file that must change: the engagement's, its ships' and its house's."""
    editors = SourceEditors()
    for old, new in _blocks(loaded, changed):
        if _as_text(_entries_of(old)) == _as_text(_entries_of(new)):
            continue
        if old.place == NOWHERE:
            raise Refusal("house numbers need a campaign with a `house` block to be written in")
        if means_stock(getattr(new, "tactics", None), changed.named_tactics or {}):
            raise Refusal(f'a `ship` line cannot ask for stock tactics: drop "{new.name}"\'s own')
        _edit_block(editors[old.place.source], old, new)
    inheritance = Inheritance(Imports([]))
    for vessel, refitted in _refits(loaded, changed, inheritance).items():
        _edit_ship(editors[vessel.design.place.source], vessel, refitted, inheritance)
    return {source.path: editor.finish() for source, editor in editors.items()}


def _blocks(old: EditableEngagement, new: EditableEngagement) -> Iterator[tuple[Block, Block]]:
    yield old.house, new.house
    yield old.scenario.scene, new.scenario.scene
    for before, after in zip(old.scenario.written_sides, new.scenario.written_sides, strict=True):
        yield before.side, after.side
        for line, changed in zip(before.ship_lines, after.ship_lines, strict=True):
            yield line.placement, changed.placement


def _refits(
    loaded: EditableEngagement, changed: EditableEngagement, inheritance: Inheritance
) -> dict[AnyVessel, AnyVessel]:
    """Each design that must be written, if doing so changes no other ship of the engagement."""
    placed: dict[AnyVessel, AnyVessel] = {}
    for before, after in zip(loaded.vessels, changed.vessels, strict=True):
        old, new = before.vessel, after.vessel
        if new.design.place != old.design.place:
            raise Refusal(
                f'"{new.name}" is not a refit of "{old.name}", and cannot be written as it'
            )
        if design_text(placed.setdefault(old, new)) != design_text(new):
            raise Refusal(f'"{old.name}" is placed twice, and the two are no longer alike')
    redesigned = [old for old, new in placed.items() if design_text(old) != design_text(new)]
    for heir in placed:
        for vessel in redesigned:
            if is_from(heir, vessel, inheritance):
                raise Refusal(f'"{heir.name}" is from "{vessel.name}", and would change with it')
    # New house numbers can outdate the claims of a design that is itself unchanged.
    return {
        old: new
        for old, new in placed.items()
        if old in redesigned or _as_text(_claims(old, old)) != _as_text(_claims(old, new))
    }


def _claims(loaded: AnyVessel, refitted: AnyVessel) -> dict[Slot, Entry]:
    """The figures that the loaded ship claims, each as it truly is for the refitted one."""
    figures, given = {**refitted.stats, "cost": refitted.points}, loaded.origin.entries.given
    slots = [(word, "") for word in claims_of(type(loaded.design)) if (word, "") in given]
    return {slot: given[slot]._replace(value=figures[given[slot].key.word]) for slot in slots}


def _declaration(vessel: AnyVessel, imports: Imports) -> DeclaredShip:
    ships = imports.document(vessel.design.place.source.path).ships
    if fold(vessel.name) not in ships:
        raise Refusal(f"{vessel.file} has changed since it was loaded")
    return ships[fold(vessel.name)]


def is_from(heir: AnyVessel, vessel: AnyVessel, inheritance: Inheritance) -> bool:
    """Directly, or by way of other ships."""
    _, *ancestors = inheritance.with_ancestors([_declaration(heir, inheritance.imports)])
    return _declaration(vessel, inheritance.imports) in ancestors


def design_text(vessel: AnyVessel) -> list[str]:
    """Its statements, inherited ones included, which are equal for designs that are alike."""
    claims, given = claims_of(type(vessel.design)), vessel.origin.entries.given
    return _as_text({slot: entry for slot, entry in given.items() if entry.key.word not in claims})


def _as_text(given: Given) -> list[str]:
    """In an order that tells two apart only where the order of their parts differs."""
    entries = sorted(given.values(), key=lambda entry: entry.key.word)
    return [entry.key.write(entry.value) for entry in entries]


def _entries_of(block: Block) -> dict[Slot, Entry]:
    """Of the keys that it has written, and that are given once."""
    keys = [key for key in keys_of(type(block)).values() if key.most == 1 and block.wrote(key.word)]
    return {(k.word, ""): Entry(k, getattr(block, k.field), block.where(k.word)) for k in keys}


def _edit_ship(
    editor: SourceEditor, loaded: AnyVessel, refitted: AnyVessel, inheritance: Inheritance
) -> None:
    old, new = (
        loaded.origin.entries.given,
        _claims(loaded, refitted) | refitted.origin.entries.given,
    )
    # The same declaration with nothing in it but its `drop` lines gives what the ship inherits.
    declared_ship = _declaration(loaded, inheritance.imports)
    drops = {slot: e for slot, e in declared_ship.entries.given.items() if e.key.word == "drop"}
    bare = inheritance.entries(replace(declared_ship, entries=Entries(drops, set())))
    inherited = {slot: e for slot, e in bare.given.items() if slot not in drops}
    _edit_entries(editor, editor.statement_at(loaded.design.place), old, new, inherited)


def _edit_block(editor: SourceEditor, old: Block, new: Block) -> None:
    _edit_entries(editor, editor.statement_at(old.place), _entries_of(old), _entries_of(new), {})


def _edit_entries(
    editor: SourceEditor, outer: Statement, old: Given, new: Given, inherited: Given
) -> None:
    """Makes the block of `outer`, which with `inherited` gives `old`, give `new`."""
    own = {
        slot: editor.statement_at(entry.place)
        for slot, entry in old.items()
        if entry.place.source is outer.source and outer.start < entry.place.start < outer.end
    }
    kept = _kept(old, new, inherited)
    additions: dict[Statement | None, list[str]] = {}

    def add(entry: Entry, text: str) -> None:
        texts = additions.setdefault(_neighbor(entry, outer, old, own), [])
        texts += [] if text in texts else [text]

    for slot, entry in old.items():
        if slot in own and slot not in kept:
            editor.remove(own[slot])
        if slot in inherited and slot not in kept:
            nameless = (entry.key.word, "")
            named = nameless not in inherited or nameless in kept
            add(entry, f"drop {entry.key.word}" + (f" {quote(entry.value.name)}" if named else ""))
    for slot, entry in new.items():
        text = entry.key.write(entry.value)
        if slot in kept and text == entry.key.write(old[slot].value):
            continue
        if slot in kept and slot in own:
            _edit_value(editor, own[slot], old[slot], entry)
        else:
            add(entry, text)
    for after, texts in additions.items():
        editor.add(outer, after, texts)


def _kept(old: Given, new: Given, inherited: Given) -> set[Slot]:
    """The slots that can stay where they are, since new parts can only follow the old ones.

    The order matters: with no `station`, the first of the crew is the pilot.
    """
    kept: set[Slot] = set()
    for word in {word for word, _ in new}:
        remaining = iter([slot for slot, entry in old.items() if entry.key.word == word])
        # Each search uses up `remaining` as far as the slot, or wholly if the slot is not in it.
        staying = {
            slot for slot, entry in new.items() if entry.key.word == word and slot in remaining
        }
        # An inherited line without a name can only be dropped with all the others of its key.
        if (word, "") not in inherited or (word, "") in staying:
            kept |= staying
    return kept


def _neighbor(
    entry: Entry, outer: Statement, old: Given, own: Mapping[Slot, Statement]
) -> Statement | None:
    """The statement that a new one goes after: a part after its like, a key after the ratings."""
    if entry.key.most > 1 or entry.key.word == "tactics":
        alike = [own[slot] for slot in own if old[slot].key.word == entry.key.word]
    else:
        single = {slot: s for slot, s in own.items() if old[slot].key.most == 1 and s.block is None}
        ratings = [s for slot, s in single.items() if old[slot].key.kind.sort is not Sort.TEXT]
        alike = ratings or list(single.values())
    return max(alike or outer.block or (), key=lambda statement: statement.start, default=None)


def _same_parent(old: Block, new: Block) -> bool:
    return (old.parent and old.parent.folded) == (new.parent and new.parent.folded)


def _edit_value(editor: SourceEditor, statement: Statement, old: Entry, new: Entry) -> None:
    if (
        isinstance(old.value, Block)
        and isinstance(new.value, Block)
        and _same_parent(old.value, new.value)
    ):
        _edit_entries(editor, statement, _entries_of(old.value), _entries_of(new.value), {})
        return
    # The key stays as its author spelt it.
    cursor = past_key(statement, new.key, [])
    value = new.key.write(new.value).removeprefix(new.key.word)
    if cursor.next_type == "DOTS":
        number, space, rest = value.strip().partition(" ")
        if number.isdigit() and 0 < int(number) <= _MOST_DOTS:
            value = " " + cursor.here.text[0] * int(number) + space + rest
    if cursor.next_type and value:
        editor.replace(statement, cursor.here.start, value.lstrip())
    else:
        *_, key_end = (t.end for t in statement.tokens[: cursor.index] if t.type != "ASSIGN")
        editor.replace(statement, key_end, value)
