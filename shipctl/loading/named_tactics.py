"""Finding a ship's tactics once loading is over, as a changed design needs to."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference
from shipctl.loading.imports import Imports
from shipctl.loading.lazy_mapping import LazyMapping
from shipctl.loading.tactics import read_tactics, stock_tactics
from shipctl.model.tactics import Tactics
from shipctl.rulesets.ruleset import Ruleset
from shipctl.suggestions import suggest

# In a change, the name for a game's stock tactics, where no file has taken it.
STOCK = "stock"


class VisibleTactics(LazyMapping[str, Tactics]):
    """Those that one file can name, by folded name."""

    def __init__(self, imports: Imports, file: Path) -> None:
        self._imports, self._file = imports, file

    def work_out(self) -> dict[str, Tactics]:
        seen = self._imports.names(self._imports.document(self._file)).tactics
        return {folded: declared.tactics for folded, declared in seen.items()}


def find_tactics(
    written: Reference | Statement | None,
    named: Mapping[str, Tactics],
    ruleset: Ruleset[Any, Any],
    findings: list[Finding],
) -> Tactics | None:
    """What a `tactics` key means; None if it names none of `named`."""
    if written is None or means_stock(written, named):
        return stock_tactics(ruleset)
    if not isinstance(written, Reference):
        tactics, found = _read_block(written, ruleset)
        findings += found
        return tactics
    if written.folded not in named:
        names = {STOCK: STOCK} | {folded: tactics.name for folded, tactics in named.items()}
        message, help = (
            f'unknown tactics "{written.name}"',
            suggest(written.name, names.values(), '"'),
        )
        findings.append(codes.UNKNOWN_NAME.at(written.place, message, help))
    return named.get(written.folded)


def means_stock(written: object, named: Mapping[str, Tactics]) -> bool:
    return isinstance(written, Reference) and written.folded == STOCK and STOCK not in named


@lru_cache(maxsize=1024)
def _read_block(block: Statement, ruleset: Ruleset[Any, Any]) -> tuple[Tactics, list[Finding]]:
    findings: list[Finding] = []
    return read_tactics("", list(block.block or ()), ruleset, findings), findings
