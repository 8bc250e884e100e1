"""Findings as an editor shows them, and their quick fixes."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from shipctl.editor.buffers import Buffers
from shipctl.findings import Finding, Severity
from shipctl.language.words import quote
from shipctl.suggestions import Suggestion

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.NOTE: types.DiagnosticSeverity.Information,
}


def diagnostic(finding: Finding, buffers: Buffers) -> types.Diagnostic:
    return types.Diagnostic(
        range=buffers.range(finding.place),
        message="\n".join(filter(None, (finding.message, finding.help))),
        severity=_SEVERITIES[finding.severity],
        code=finding.code.name,
        source="shipctl",
    )


def quick_fixes(findings: Iterable[Finding], buffers: Buffers) -> Iterator[types.CodeAction]:
    for finding in findings:
        if isinstance(suggestion := finding.help, Suggestion):
            text = quote(suggestion.meant) if suggestion.quoted else suggestion.meant
            edit = types.TextEdit(buffers.range(finding.place), text)
            yield types.CodeAction(
                title=f"Change to {text}",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[diagnostic(finding, buffers)],
                is_preferred=True,
                edit=types.WorkspaceEdit({buffers.uri(finding.place.source.path): [edit]}),
            )
