"""Giving ships a new `state` in their files' text, line by line."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from shipctl import rulesets
from shipctl.experiments.file_changes import FileChange, change_to
from shipctl.experiments.source_edits import SourceEditor, SourceEditors
from shipctl.language.formatter import INDENT
from shipctl.language.syntax import Statement
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.imports import Imports
from shipctl.loading.inheritance import STATE_SLOT, Inheritance, InheritedState
from shipctl.model.engagement import Placed
from shipctl.model.state import StartingState, State
from shipctl.model.state_reading import read_state

# A new block that is longer than this has a line for each state.
_LONGEST_LINE = 90


class StateEditor:
    def __init__(self, rules: str) -> None:
        self._states: Mapping[str, State] = {s.word: s for s in rulesets.ruleset(rules).states}
        self._editors = SourceEditors()
        self._inheritance = Inheritance(Imports([]))
        # The file and name of each ship that has been given a state.
        self._restated: set[tuple[Path, str]] = set()

    def set_state(self, vessel: AnyVessel, wanted: StartingState) -> None:
        """The ship's own block will say this, in place of any that it inherits."""
        editor, written = self._editors[vessel.design.place.source], vessel.design.state
        ship = editor.statement_at(vessel.design.place)
        self._restated.add((vessel.design.place.source.path, fold(vessel.name)))
        if written is None or isinstance(written, InheritedState):
            lines = [self._states[line.word].write(line) for line in wanted.values()]
            editor.add(ship, ship.block[-1] if ship.block else None, [_block(lines)])
            return
        block = editor.statement_at(written.place)
        if wanted:
            self._edit_lines(editor, block, vessel.state, wanted)
        elif any(token.type == "WORD" and token.lower() == "from" for token in ship.tokens):
            # Without a block of its own, it would have its parent's state.
            editor.replace(block, block.place.end, " {}")
        else:
            editor.remove(block)

    def _edit_lines(
        self, editor: SourceEditor, block: Statement, old: StartingState, wanted: StartingState
    ) -> None:
        for slot, line in old.items():
            statement, new = editor.statement_at(line.place), wanted.get(slot)
            if new is None:
                editor.remove(statement)
            elif new.value != line.value or (line.lost is None and new.lost is not None):
                editor.replace(statement, statement.start, self._states[new.word].write(new))
        added = [self._states[s.word].write(s) for slot, s in wanted.items() if slot not in old]
        if added:
            editor.add(block, block.block[-1] if block.block else None, added)

    def clear_placed_damage(self, placed: Placed) -> bool:
        """Removes its `damage`, and the lasting lines of its `state`. Whether it had any."""
        placement, vessel = placed.placement, placed.vessel
        own = read_state(placement.state, self._states.values(), [], vessel)
        lasting = [line.place for line in own.values() if self._states[line.word].lasts]
        places = [placement.state.place] if lasting and len(lasting) == len(own) else lasting
        if placement.damage:
            places.append(placement.where("damage"))
        if places:
            editor = self._editors[placement.place.source]
            ship, removed = editor.statement_at(placement.place), map(editor.statement_at, places)
            _remove_from(editor, ship, list(removed))
        return bool(places)

    def heirs(self, vessels: Iterable[AnyVessel]) -> Iterator[AnyVessel]:
        """Those that would inherit a state which has been set here."""
        for vessel in vessels:
            document = self._inheritance.imports.document(vessel.design.place.source.path)
            declared = document.ships.get(fold(vessel.name))
            for ship in self._inheritance.with_ancestors([declared]) if declared else ():
                if (ship.place.source.path, fold(ship.name)) in self._restated:
                    if ship is not declared:
                        yield vessel
                    break
                drops = (e.value for e in ship.entries.given.values() if e.key.word == "drop")
                dropped = any(drop.word and drop.word.folded == "state" for drop in drops)
                if dropped or STATE_SLOT in ship.entries.given:
                    break

    def finish(self) -> list[FileChange]:
        changes = (change_to(source, editor.finish()) for source, editor in self._editors.items())
        return [change for change in changes if change.after != change.before]


def _block(lines: Collection[str]) -> str:
    one_line = f"state {{ {'; '.join(lines)} }}" if lines else "state {}"
    if len(one_line) <= _LONGEST_LINE:
        return one_line
    return "\n".join(["state {", *(INDENT + line for line in lines), "}"])


def _remove_from(editor: SourceEditor, outer: Statement, removed: Collection[Statement]) -> None:
    """A block that would be left empty goes too."""
    if set(removed) == set(outer.block or ()):
        editor.replace(outer, outer.place.end, "")
    else:
        for statement in removed:
            editor.remove(statement)
