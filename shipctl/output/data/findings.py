"""What `validate` found, as JSON."""

from shipctl.findings import Finding, Severity
from shipctl.loading.fleet import Fleet
from shipctl.output.data.documents import json_document


def as_json(fleet: Fleet) -> str:
    return json_document(
        files=len(fleet.files),
        **{f"{severity}s": fleet.count(severity) for severity in Severity},
        ships=[
            {
                "name": ship.name,
                "rules": ship.rules,
                "file": ship.file,
                "points": ship.points,
                "budget": ship.budget,
            }
            for ship in fleet.all_ships
        ],
        findings=[_as_record(finding) for finding in fleet.findings],
        waivers=[
            {
                "ship": ship,
                "code": waived.code.name,
                "message": waived.message,
                "reason": waived.reason,
                "file": waived.place.file,
                "line": waived.place.line,
            }
            for ship, waived in fleet.waivers
        ],
    )


def _as_record(finding: Finding) -> dict[str, object]:
    end_line, end_column = finding.place.end_line_and_column
    return {
        "code": finding.code.name,
        "severity": finding.severity,
        "message": finding.message,
        "file": finding.place.file,
        "line": finding.place.line,
        "column": finding.place.column,
        "end_line": end_line,
        "end_column": end_column,
        "help": finding.help,
    }
