"""Findings for people: each with its source line, a caret, a code and a remedy."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from shipctl.findings import Finding, Severity
from shipctl.language.secrets import masked_lines
from shipctl.language.words import plural
from shipctl.output.text import Paint, inert, width

if TYPE_CHECKING:
    from shipctl.loading.fleet import Fleet

_COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
# Of a very long line, only this much on each side of the caret is shown.
_CONTEXT = 70


def full(findings: Iterable[Finding], paint: Paint) -> str:
    return "".join(_in_full(finding, paint) for finding in findings)


def _in_full(finding: Finding, paint: Paint) -> str:
    place, color = finding.place, _COLORS[finding.severity]
    gutter = " " * len(str(place.line))
    lines = [
        paint(f"{finding.severity}[{finding.code.name}]", "bold", color)
        + paint(f": {finding.message}", "bold"),
        paint(f"{gutter}--> ", "blue") + paint(str(place)),
    ]
    if place.source.text:
        line, start = masked_lines(place.source.text)[place.line - 1], place.column - 1
        before, after = line[:start], line[start:]
        if len(before) > _CONTEXT:
            before = f"…{before[-_CONTEXT:]}"
        if len(after) > _CONTEXT:
            after = f"{after[:_CONTEXT]}…"
        before, after = (inert(part.replace("\t", "    ")) for part in (before, after))
        carets = "^" * max(1, width(after[: place.end - place.start]))
        lines += [
            paint(f"{gutter} |", "blue"),
            paint(f"{place.line} | ", "blue") + paint(before + after),
            paint(f"{gutter} | ", "blue") + " " * width(before) + paint(carets, "bold", color),
        ]
    lines.append(paint(f"{gutter} = help: ", "blue") + paint(finding.help))
    return "\n".join(lines) + "\n\n"


def concise(findings: Iterable[Finding], paint: Paint) -> str:
    return "".join(
        paint(f"{finding.place}: ")
        + paint(f"{finding.severity}[{finding.code.name}]", _COLORS[finding.severity])
        + paint(f" {finding.message} ({finding.help})")
        + "\n"
        for finding in findings
    )


def summary(fleet: "Fleet", paint: Paint) -> str:
    ships = len(fleet.all_ships)
    checked = f"Checked {plural(ships, 'ship')} in {plural(len(fleet.files), 'file')}: "
    counts = [
        paint(plural(count, severity), _COLORS[severity])
        for severity in Severity
        if (count := fleet.count(severity))
    ]
    if waived := len(fleet.waivers):
        counts.append(f"{plural(waived, 'finding')} waived")
    return checked + (", ".join(counts) or paint("all is well", "green")) + ".\n"
