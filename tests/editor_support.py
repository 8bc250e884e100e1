"""An editor for tests: pytest-lsp's client, joined to a real `shipctl lsp`."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from textwrap import dedent

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "shipctl", "lsp"])
CURSOR = "‸"
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@asynccontextmanager
async def started(encoding="utf-16"):
    client, asked = await SERVER.start(), []
    for method in (
        types.CLIENT_REGISTER_CAPABILITY,
        types.WORKSPACE_CODE_LENS_REFRESH,
        types.WORKSPACE_INLAY_HINT_REFRESH,
    ):
        client.feature(method)(_recording(asked, method))
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    capabilities.workspace.inlay_hint = types.InlayHintWorkspaceClientCapabilities(True)
    answer = await client.initialize_session(types.InitializeParams(capabilities))
    assert answer.capabilities.position_encoding == encoding
    try:
        yield Editor(client, encoding, asked)
    finally:
        await client.shutdown_session()
        await client.stop()


def _recording(asked, method):
    return lambda params: asked.append(method)


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.002)
    return result


class Editor:
    """It counts columns by encoding the text, and so shares no arithmetic with the server."""

    def __init__(self, client, encoding, asked):
        self.client, self.encoding, self.asked = client, encoding, asked
        self.texts, self.folders, self.version = {}, [], 0

    def type(self, file, text=None):
        """Opens or changes a file. Returns the arguments of a request at the text's cursor."""
        uri = file if isinstance(file, str) else file.as_uri()
        marked = file.read_bytes().decode() if text is None else dedent(text).lstrip("\n")
        text = marked.replace(CURSOR, "")
        self.version += 1
        self.client.diagnostics.pop(uri, None)
        if uri in self.texts:
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(
                    types.VersionedTextDocumentIdentifier(version=self.version, uri=uri),
                    [types.TextDocumentContentChangeWholeDocument(text)],
                )
            )
        else:
            item = types.TextDocumentItem(uri, "ship", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        lines = re.split("\r\n|\r|\n", marked.partition(CURSOR)[0])
        codec, width = _UNITS[self.encoding]
        position = types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)
        return {"text_document": types.TextDocumentIdentifier(uri), "position": position}

    def open_folder(self, folder):
        """In place of any other."""
        removed, self.folders = self.folders, [types.WorkspaceFolder(folder.as_uri(), folder.name)]
        event = types.WorkspaceFoldersChangeEvent(self.folders, removed)
        self.client.workspace_did_change_workspace_folders(
            types.DidChangeWorkspaceFoldersParams(event)
        )

    def close_all(self):
        for uri in self.texts:
            closed = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
            self.client.text_document_did_close(closed)
        self.texts.clear()

    async def ask(self, method, **arguments):
        method = f"textDocument/{method}"
        _, _, parameters, _ = types.METHOD_TO_TYPES[method]
        wanted = {field.name for field in parameters.__attrs_attrs__}
        everything = types.Range(types.Position(0, 0), types.Position(10**6, 0))
        arguments = {"range": everything, **arguments}
        request = parameters(**{name: arguments[name] for name in wanted & arguments.keys()})
        return await self.client.protocol.send_request_async(method, request)

    async def findings(self, file, codes=None):
        """Waits for a file's findings, and if `codes` are given, for exactly those."""
        uri, shown = file if isinstance(file, str) else file.as_uri(), self.client.diagnostics
        await until(lambda: uri in shown and codes in (None, [d.code for d in shown[uri]]), 20)
        return shown[uri]

    def text(self, uri):
        if uri in self.texts:
            return self.texts[uri]
        with open(to_fs_path(uri), encoding="utf-8", newline="") as file:
            return file.read()

    def offset(self, uri, position):
        lines = re.split("(?<=\n)|(?<=\r)(?!\n)", self.text(uri))
        codec, width = _UNITS[self.encoding]
        before = lines[position.line].encode(codec)[: position.character * width].decode(codec)
        return sum(map(len, lines[: position.line])) + len(before)

    def covered(self, uri, span):
        return self.text(uri)[self.offset(uri, span.start) : self.offset(uri, span.end)]

    def edited(self, uri, edits):
        text = self.text(uri)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = (self.offset(uri, at) for at in (edit.range.start, edit.range.end))
            text = text[:start] + edit.new_text + text[end:]
        return text
