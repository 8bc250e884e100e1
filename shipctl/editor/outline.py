"""A file's named things, nested as they are written."""

from collections.abc import Iterable

from lsprotocol import types
from lsprotocol.types import SymbolKind

from shipctl.editor.buffers import Buffers
from shipctl.editor.lines import Line

_KINDS = {
    "ship": SymbolKind.Class,
    "tactics": SymbolKind.Function,
    "engagement": SymbolKind.Event,
    "campaign": SymbolKind.Package,
    "side": SymbolKind.Namespace,
}


def outline(siblings: Iterable[Line], buffers: Buffers) -> list[types.DocumentSymbol]:
    symbols = []
    for line in siblings:
        if not line.declares_name:
            continue
        name = line.names[-1] if line.places_ship else line.names[0]
        # Editors refuse a whole outline for one blank name.
        if name.name.strip():
            symbol = types.DocumentSymbol(
                name=name.name,
                detail=line.word,
                kind=_KINDS.get(line.word, SymbolKind.Field),
                range=buffers.range(line.extent),
                selection_range=buffers.range(name.place),
                children=outline(line.children, buffers),
            )
            symbols.append(symbol)
    return symbols


def flattened(
    symbols: Iterable[types.DocumentSymbol], uri: str, container: str | None = None
) -> list[types.SymbolInformation]:
    """For an editor that takes no nesting."""
    flat = []
    for symbol in symbols:
        location = types.Location(uri, symbol.range)
        flat.append(
            types.SymbolInformation(
                location=location, name=symbol.name, kind=symbol.kind, container_name=container
            )
        )
        flat += flattened(symbol.children or (), uri, symbol.name)
    return flat
