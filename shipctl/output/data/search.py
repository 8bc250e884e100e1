"""The result of `improve` or `tune` as JSON."""

from typing import Any

from shipctl.output import search_report
from shipctl.output.data.documents import json_document
from shipctl.search.results import Figures, SearchResult


def as_json(result: SearchResult, secrets: bool) -> str:
    changes = [
        change._asdict()
        | {"worth": change.worth and change.worth.value}
        | {"worth_ci95": change.worth and change.worth.ci95}
        for change in result.changes
    ]
    alternatives = [
        {"settings": other.settings, **_figures(result, other.figures)}
        for other in result.alternatives
    ]
    return json_document(
        **{"ship" if result.command == "improve" else "engagement": result.name},
        rules=result.rules,
        seed=result.seed,
        effort=result.effort,
        partial=result.partial,
        outcome=result.outcome,
        sought=result.sought,
        before=_figures(result, result.before),
        after=_figures(result, result.after),
        repaired=result.repaired and _figures(result, result.repaired),
        left_over=result.left_over,
        settings=result.settings,
        changes=changes,
        alternatives=alternatives,
        text=search_report.source(result, secrets),
        diff="".join(f"{line}\n" for line in search_report.diff(result, secrets)),
        designs=result.designs,
        trials=result.trials,
        notes=search_report.notes(result),
    )


def _figures(result: SearchResult, figures: Figures) -> dict[str, Any]:
    record = figures._asdict()
    batches = record.pop("batches")
    record["engagements"] = [
        {
            "name": name,
            "side": batch.sides[side].name,
            "seed": batch.seed,
            "trials": batch.trials,
            "win_rate": batch.sides[side].win_rate,
            "ci95": batch.sides[side].ci95,
        }
        for (name, side), batch in zip(result.engagements, batches, strict=True)
    ]
    if result.command == "tune":
        record["expectations"] = batches[0].expectations
        record["points_by_side"] = {side.name: side.points for side in batches[0].sides}
    return record
