"""Renaming, which is tried out first and refused if it would change what the files mean."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from shipctl.editor.loose_tokens import loose_tokens
from shipctl.editor.navigation import name_at, namesakes
from shipctl.editor.projects import Check
from shipctl.editor.session import Session
from shipctl.findings import Finding, Place, Refusal, Severity
from shipctl.language.syntax import place_of
from shipctl.language.words import fold, quote, unquote


def renamed_part(check: Check, name: Place) -> Place | None:
    """What is inside the quotes, without the number of a name such as "Jackal 2"."""
    meant = check.fleet.symbols.at(name.source.path, name.start)
    if not meant or meant[0].what == "file":
        return None
    written = unquote(name.text)
    start = name.start + (len(name.text) - len(written)) // 2
    number = _number(written, meant[0].name)
    return Place(name.source, start, start + len(written) - len(number))


def _number(written: str, declared: str) -> str:
    """The " 2" of "Jackal 2", if the name that is declared is "Jackal"."""
    stem, *_ = written.rsplit(maxsplit=1) or [""]
    return "" if fold(written) == fold(declared) else written.removeprefix(stem)


def rename(session: Session, path: Path, offset: int, typed: str) -> dict[Place, str]:
    """The text to put at each place."""
    new_name = typed.strip()
    if len(new_name) > 1 and new_name[0] == new_name[-1] == '"' and new_name.count('"') == 2:
        new_name = unquote(new_name)
    if not new_name.strip() or new_name.splitlines() != [new_name]:
        raise Refusal("a name is one line, and not empty")
    before = session.whole_check(path)
    name = name_at(before, path, offset)
    old = renamed_part(before, name) if name else None
    if name is None or old is None:
        raise Refusal("this is not the name of a ship, a part, tactics, a side or an engagement")
    old_name = old.text
    places = namesakes(before, name)
    if unsure := next(_unread_mentions(before, old_name, places), None):
        raise Refusal(f"mend the errors first: they leave it unclear what {unsure} refers to")
    edits = {place: quote(new_name + _number(unquote(place.text), old_name)) for place in places}

    after = session.whole_check(path, _edited_texts(edits))
    if fault := _new_fault(before, after):
        raise Refusal(f"with that name, {fault.message}")
    first = places[0]
    renamed = name_at(after, first.source.path, first.start)
    if renamed is None or len(namesakes(after, renamed)) != len(places):
        raise Refusal(f"{quote(new_name)} already means something else here")
    return edits


def _unread_mentions(check: Check, name: str, places: list[Place]) -> Iterator[Place]:
    """An error can keep a line from being read, and a name in it would be left behind."""
    faulty = {f.place.source for f in check.fleet.findings if f.blocks_play}
    if not faulty:
        return
    symbols = check.fleet.symbols
    concerned = {place.source for place in places}
    imports = check.loader.imports
    for source in sorted(faulty | concerned, key=lambda source: source.path):
        document = imports.documents.get(source.path)
        if document is None:
            continue
        seen = {used.source for used in imports.among(imports.view(document).files)} | {source}
        related = not seen.isdisjoint(faulty) and not seen.isdisjoint(concerned)
        for token in loose_tokens(source.text) if related or document.damaged else ():
            place = place_of(source, token)
            if (
                token.type != "STRING"
                or place in symbols.references
                or place in symbols.definitions
            ):
                continue
            if fold(name) in (fold(unquote(token)), fold(unquote(token).rstrip("0123456789"))):
                yield place


def _edited_texts(edits: Mapping[Place, str]) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    for place in sorted(edits, key=lambda place: place.start, reverse=True):
        text = texts.get(place.source.path, place.source.text)
        texts[place.source.path] = text[: place.start] + edits[place] + text[place.end :]
    return texts


def _new_fault(before: Check, after: Check) -> Finding | None:
    def mark(finding: Finding) -> tuple[str, Path, int]:
        return finding.code.name, finding.place.source.path, finding.place.line

    errors = [finding for finding in after.fleet.findings if finding.severity is Severity.ERROR]
    added = Counter(map(mark, errors)) - Counter(map(mark, before.fleet.findings))
    return next((finding for finding in errors if mark(finding) in added), None)
