"""No prefix of an example makes a request fail. SHIPCTL_EVERY_PREFIX=1 tries them all."""

import os
import random

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.workspace import Workspace
from support import ROOT

from shipctl.editor import server
from shipctl.editor.buffers import Buffer
from shipctl.editor.diagnostics import diagnostic

EXAMPLES = sorted((ROOT / "ships").rglob("*.ship"))
START = types.Position(0, 0)


def ask_everything(ls, path, text, cursor):
    """In this process, which is ten times as quick as through a pipe."""
    ls.session.put(path, Buffer(path.as_uri(), text, 1))
    document = types.TextDocumentIdentifier(path.as_uri())
    *above, line = text[:cursor].split("\n")
    at = types.Position(len(above), len(line))
    span = types.Range(START, at)
    tokens = server.semantic_tokens(ls, types.SemanticTokensParams(document))
    assert min(tokens.data, default=0) >= 0
    return [
        [diagnostic(f, ls.buffers) for f in ls.session.check(path).findings.get(path, [])],
        server.complete(ls, types.CompletionParams(document, at)),
        server.explain(ls, types.HoverParams(document, at)),
        server.definition(ls, types.DefinitionParams(document, at)),
        server.inlay_hints(ls, types.InlayHintParams(document, span)),
        server.symbols(ls, types.DocumentSymbolParams(document)),
        server.code_lenses(ls, types.CodeLensParams(document)),
        server.code_actions(
            ls, types.CodeActionParams(document, span, types.CodeActionContext([]))
        ),
        server.formatting(
            ls, types.DocumentFormattingParams(document, types.FormattingOptions(2, True))
        ),
        try_renaming(ls, document, at) if text[:cursor].endswith('"') else None,
    ]


def try_renaming(ls, document, at):
    try:
        return server.rename(ls, types.RenameParams(document, at, "New"))
    except JsonRpcException as refusal:
        return refusal.message


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_half_typed_text(path, write, tmp_path):
    for example in path.parent.glob("*.ship"):
        write(example.read_bytes(), example.name)
    ls = server.ShipServer()
    ls.protocol._workspace = Workspace(None)
    ls.protocol.client_capabilities = types.ClientCapabilities()
    converter = ls.protocol._converter
    text = path.read_text(encoding="utf-8")
    cuts = range(len(text) + 1)
    if not os.environ.get("SHIPCTL_EVERY_PREFIX"):
        cuts = random.Random(1).sample(cuts, 8)
    for cut in cuts:
        # Also as when a line is typed in the middle of a file.
        rest = text[cut:].partition("\n")[2]
        for typed in (text[:cut], f"{text[:cut]}\n{rest}")[: 2 if cut % 4 == 0 else 1]:
            assert converter.unstructure(ask_everything(ls, tmp_path / path.name, typed, cut))
