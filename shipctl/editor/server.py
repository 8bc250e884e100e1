"""The protocol: which request goes to which function."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from shipctl.editor import highlighting, navigation, odds, outline, points, renaming
from shipctl.editor.buffers import Buffer, Buffers, path_of
from shipctl.editor.completion import completions
from shipctl.editor.diagnostics import quick_fixes
from shipctl.editor.hover import hover
from shipctl.editor.lines import share_a_line
from shipctl.editor.publisher import Publisher
from shipctl.editor.session import Session
from shipctl.findings import Place, Refusal
from shipctl.language.formatter import format_source
from shipctl.output.text import inert
from shipctl.version import VERSION


class ShipServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls applies a change by lines that are not always the editor's:
        # it also ends one at a form feed or at U+2028.
        super().__init__("shipctl", VERSION, types.TextDocumentSyncKind.Full)
        # The hints that the editor was last given, by file.
        self.hints: dict[Path, list[types.InlayHint]] = {}

    @cached_property
    def session(self) -> Session:
        return Session(Buffers(self.workspace.position_codec, self.folder_uris))

    @cached_property
    def publisher(self) -> Publisher:
        return Publisher(self.session, self.text_document_publish_diagnostics, self.redraw_hints)

    @cached_property
    def odds(self) -> odds.Odds:
        return odds.Odds(self.session, self.tell, self.redraw_lenses)

    @property
    def buffers(self) -> Buffers:
        return self.session.buffers

    @property
    def folder_uris(self) -> list[str]:
        root = self.workspace.root_uri
        return [folder.uri for folder in self.workspace.folders.values()] or (
            [root] if root else []
        )

    def editor_supports(self, capability: str) -> bool:
        found: object = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return bool(found)

    def tell(self, message: str, kind: types.MessageType) -> None:
        # VS Code would make a link of `[text](command:…)` in a ship's name.
        text = inert(message).replace("](", "]\u200b(")
        self.window_show_message(types.ShowMessageParams(kind, text))

    def redraw_lenses(self) -> None:
        if self.editor_supports("workspace.code_lens.refresh_support"):
            self.workspace_code_lens_refresh(None)

    def hints_of(self, path: Path) -> list[types.InlayHint]:
        return list(points.hints(self.session.check(path), path, self.buffers))

    def redraw_hints(self) -> None:
        """An editor asks again by itself only for the file that was typed in."""
        outdated = any(hints != self.hints_of(path) for path, hints in self.hints.items())
        if outdated and self.editor_supports("workspace.inlay_hint.refresh_support"):
            self.hints.clear()
            self.workspace_inlay_hint_refresh(None)

    def offset(self, path: Path, position: types.Position) -> int:
        return self.buffers.offset(self.session.check(path).document(path).source, position)

    def name_at(self, path: Path, position: types.Position) -> Place | None:
        return navigation.name_at(self.session.check(path), path, self.offset(path, position))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """A request's error is in its answer, and would otherwise be shown twice."""
        if not isinstance(error, JsonRpcException):
            super().report_server_error(error, source)


server = ShipServer()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None


@server.feature(types.INITIALIZED)
def initialized(ls: ShipServer, params: types.InitializedParams) -> None:
    _enter_folder(ls)
    if ls.editor_supports("workspace.did_change_watched_files.dynamic_registration"):
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watchers = [types.FileSystemWatcher("**/*.[sS][hH][iI][pP]")]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        ls.client_register_capability(
            types.RegistrationParams([types.Registration(method, method, options)])
        )


@server.feature(types.SHUTDOWN)
def shutdown(ls: ShipServer, params: None) -> None:
    ls.session.outdated.set()
    ls.publisher.stop()
    ls.odds.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(ls: ShipServer, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = path_of(document.uri)
    ls.publisher.withdraw(path)
    ls.session.put(path, Buffer(document.uri, document.text, document.version))
    ls.publisher.schedule(path)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(ls: ShipServer, params: types.DidChangeTextDocumentParams) -> None:
    uri, version = params.text_document.uri, params.text_document.version
    path = path_of(uri)
    ls.session.put(path, Buffer(uri, ls.workspace.get_text_document(uri).source, version))
    ls.publisher.schedule(path)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(ls: ShipServer, params: types.DidCloseTextDocumentParams) -> None:
    path = path_of(params.text_document.uri)
    ls.session.close(path)
    ls.hints.pop(path, None)
    ls.publisher.withdraw(path)
    ls.publisher.schedule()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(ls: ShipServer, params: types.DidSaveTextDocumentParams) -> None:
    _look_again(ls)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def files_changed(ls: ShipServer, params: types.DidChangeWatchedFilesParams) -> None:
    _look_again(ls)


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(ls: ShipServer, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.buffers.set_folders(ls.folder_uris)
    _enter_folder(ls)
    _look_again(ls)


def _enter_folder(ls: ShipServer) -> None:
    """A finding names other files by their paths from the current folder."""
    if ls.buffers.folders:
        with suppress(OSError):
            os.chdir(next(iter(ls.buffers.folders)))


def _look_again(ls: ShipServer) -> None:
    ls.session.files_changed()
    ls.publisher.schedule()


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
def code_actions(
    ls: ShipServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    path = path_of(params.text_document.uri)
    source = ls.session.check(path).document(path).source
    start, end = (ls.offset(path, at) for at in (params.range.start, params.range.end))
    chosen, only = Place(source, start, end), params.context.only
    actions: list[types.CodeAction | types.Command] = []
    if not only or types.CodeActionKind.QuickFix in only:
        actions += quick_fixes(ls.publisher.findings_near(chosen), ls.buffers)
    if not only:
        # For editors that have no code lenses.
        actions += (each for place, each in ls.odds.commands(path) if share_a_line(place, chosen))
    return actions


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
def inlay_hints(ls: ShipServer, params: types.InlayHintParams) -> list[types.InlayHint]:
    path = path_of(params.text_document.uri)
    hints = ls.hints_of(path)
    if path in ls.buffers.open:
        ls.hints[path] = hints
    return [hint for hint in hints if params.range.start <= hint.position <= params.range.end]


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', ".", "(", "/"])
)
def complete(ls: ShipServer, params: types.CompletionParams) -> types.CompletionList:
    path = path_of(params.text_document.uri)
    items = completions(ls.session, path, params.position)
    return types.CompletionList(is_incomplete=False, items=items)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def explain(ls: ShipServer, params: types.HoverParams) -> types.Hover | None:
    return hover(ls.session, path_of(params.text_document.uri), params.position)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(ls: ShipServer, params: types.DefinitionParams) -> list[types.Location] | None:
    name = ls.name_at(path_of(params.text_document.uri), params.position)
    meant = navigation.definitions(ls.session, name) if name else []
    return [ls.buffers.location(each.place) for each in meant] or None


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(ls: ShipServer, params: types.ReferenceParams) -> list[types.Location] | None:
    path = path_of(params.text_document.uri)
    check = ls.session.whole_check(path)
    name = navigation.name_at(check, path, ls.offset(path, params.position))
    symbols = check.fleet.symbols
    if name is None or not symbols.at(path, name.start):
        return None
    return [
        ls.buffers.location(place)
        for place in navigation.namesakes(check, name)
        if params.context.include_declaration or place in symbols.references
    ]


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(ls: ShipServer, params: types.PrepareRenameParams) -> types.Range | None:
    path = path_of(params.text_document.uri)
    check = ls.session.whole_check(path)
    name = navigation.name_at(check, path, ls.offset(path, params.position))
    renamed = renaming.renamed_part(check, name) if name else None
    return ls.buffers.range(renamed) if renamed else None


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(ls: ShipServer, params: types.RenameParams) -> types.WorkspaceEdit:
    path = path_of(params.text_document.uri)
    with _refusing():
        edits = renaming.rename(ls.session, path, ls.offset(path, params.position), params.new_name)
    changes: dict[str, list[types.TextEdit]] = {}
    for place, text in edits.items():
        edit = types.TextEdit(ls.buffers.range(place), text)
        changes.setdefault(ls.buffers.uri(place.source.path), []).append(edit)
    return types.WorkspaceEdit(changes)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def symbols(
    ls: ShipServer, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    path = path_of(params.text_document.uri)
    declarations = (line for line in ls.session.check(path).lines(path) if line.parent is None)
    nested = outline.outline(declarations, ls.buffers)
    if ls.editor_supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return nested
    return outline.flattened(nested, params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(ls: ShipServer, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """As with `fmt`, a file that does not parse is left alone."""
    path = path_of(params.text_document.uri)
    check = ls.session.check(path)
    document, buffer = check.document(path), ls.buffers.open.get(path)
    if document.unparsed or buffer is None:
        return []
    source = document.source
    laid_out = format_source(source, check.loader.notes.spellings[source])
    text = laid_out.replace("\n", "\r\n") if "\r\n" in buffer.text else laid_out
    whole = types.Range(types.Position(0, 0), ls.buffers.position(source, len(source.text)))
    return [] if text == buffer.text else [types.TextEdit(whole, text)]


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, highlighting.LEGEND)
def semantic_tokens(ls: ShipServer, params: types.SemanticTokensParams) -> types.SemanticTokens:
    path = path_of(params.text_document.uri)
    return highlighting.semantic_tokens(ls.session.check(path), path, ls.buffers)


@server.feature(types.TEXT_DOCUMENT_CODE_LENS)
def code_lenses(ls: ShipServer, params: types.CodeLensParams) -> list[types.CodeLens]:
    return [
        types.CodeLens(ls.buffers.range(place), command)
        for place, command in ls.odds.commands(path_of(params.text_document.uri))
    ]


@server.command(odds.COMMAND)
def play(ls: ShipServer, *arguments: Any) -> None:
    """Answers at once, since some editors do nothing else until a command has answered."""
    match arguments:
        case (str(uri), str(engagement)):
            ls.odds.start(path_of(uri), engagement, None)
        case (str(uri), str(engagement), int(trials)):
            ls.odds.start(path_of(uri), engagement, trials)
        case _:
            raise JsonRpcInvalidParams("give a file's URI, an engagement's name, and any count")
