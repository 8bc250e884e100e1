"""Findings for CI services: GitHub's annotations, SARIF 2.1.0 and JUnit XML."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from shipctl.findings import Finding, Severity, Source
from shipctl.loading.fleet import Fleet
from shipctl.output.data.documents import json_text
from shipctl.output.terminal.findings import concise, full, summary
from shipctl.output.text import Paint, inert
from shipctl.version import VERSION

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})
# In any SARIF text `{0}` is a placeholder. In a result's message, `[text](target)` is also a link.
_IN_SARIF_TEXT = str.maketrans({"{": "{{", "}": "}}"})
_IN_SARIF_RESULTS = _IN_SARIF_TEXT | str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\"})


def _in_repository(path: Path) -> Path:
    """GitHub counts paths from the repository's root, whichever folder a step runs in."""
    workspace = os.environ.get("GITHUB_WORKSPACE")
    for root in (Path(workspace or ".").resolve(), Path.cwd().resolve()):
        if path.is_relative_to(root):
            return path.relative_to(root)
    return path


def as_github(fleet: Fleet) -> str:
    return "".join(map(_annotation, fleet.findings)) + summary(fleet, Paint())


def _annotation(finding: Finding) -> str:
    place = finding.place
    end_line, end_column = place.end_line_and_column
    properties = {
        "title": f"shipctl ({finding.code.name})",
        "file": os.fsencode(_in_repository(place.source.path).as_posix()).decode(errors="replace"),
        "line": place.line,
        "endLine": end_line,
    }
    # GitHub takes columns only for an annotation on one line.
    if end_line == place.line:
        properties |= {"col": place.column, "endColumn": end_column}
    listed = ",".join(
        f"{key}={inert(str(value)).translate(_IN_PROPERTIES)}" for key, value in properties.items()
    )
    # The log shows only the message, and it alone has the findings past GitHub's first ten.
    message = inert(f"{place}: {finding.message}\nhelp: {finding.help}").translate(_IN_MESSAGES)
    command = "notice" if finding.severity is Severity.NOTE else finding.severity
    return f"::{command} {listed}::{message}\n"


def as_sarif(fleet: Fleet) -> str:
    codes = {finding.code.name: finding.code for finding in fleet.findings}
    numbers = {name: number for number, name in enumerate(codes)}
    rules = [
        {
            "id": code.name,
            "shortDescription": {"text": code.name.replace("_", " ").capitalize()},
            "fullDescription": {"text": code.rule.translate(_IN_SARIF_TEXT)},
            "help": {"text": code.remedy.translate(_IN_SARIF_TEXT)},
            "defaultConfiguration": {"level": code.severity},
        }
        for code in codes.values()
    ]
    run = {
        "tool": {"driver": {"name": "shipctl", "version": VERSION, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, numbers[finding.code.name]) for finding in fleet.findings],
        "properties": {"files": len(fleet.files), "ships": len(fleet.all_ships)},
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json_text({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(finding: Finding, rule_number: int) -> dict[str, Any]:
    place = finding.place
    path = _in_repository(place.source.path)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    end_line, end_column = place.end_line_and_column
    message = inert(f"{finding.message} ({finding.help})").translate(_IN_SARIF_RESULTS)
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": end_line,
        "endColumn": end_column,
    }
    return {
        "ruleId": finding.code.name,
        "ruleIndex": rule_number,
        "level": finding.severity,
        "message": {"text": message},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }


def as_junit(fleet: Fleet, strict: bool) -> str:
    """A test case for each finding that fails the run, and one for each file that has none."""
    failures = dict.fromkeys(fleet.failures(strict))
    by_file: dict[Path, list[Finding]] = {path: [] for path in fleet.files}
    for finding in fleet.findings:
        by_file.setdefault(finding.place.source.path, []).append(finding)
    suites = Element("testsuites", name="shipctl")
    suite = SubElement(suites, "testsuite", name="shipctl validate")
    for path, findings in by_file.items():
        file = inert(Source(path, "").name)
        failed = [finding for finding in findings if finding in failures]
        for finding in failed:
            name = f"{finding.code.name} at {inert(str(finding.place))}"
            case = SubElement(suite, "testcase", classname=file, name=name)
            failure = SubElement(
                case, "failure", type=finding.code.name, message=inert(finding.message)
            )
            failure.text = full([finding], Paint())
        if not failed:
            case = SubElement(suite, "testcase", classname=file, name=file)
        if others := [finding for finding in findings if finding not in failures]:
            SubElement(case, "system-out").text = concise(others, Paint())
    for element in (suites, suite):
        element.attrib.update(tests=str(len(suite)), failures=str(len(failures)), errors="0")
    SubElement(suite, "system-out").text = summary(fleet, Paint())
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'
