"""The results of `batch` and `tournament` as JSON, and the same records as the rows of a CSV."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from shipctl.experiments.ranking import TournamentResult
from shipctl.output.data.documents import csv_document, json_document, plain
from shipctl.trials.results import BatchResult, VariantResult
from shipctl.trials.statistics import Estimate
from shipctl.version import VERSION

Record = dict[str, Any]


def as_json(results: Sequence[BatchResult | TournamentResult]) -> str:
    return json_document(results=[_record(result) for result in results])


def _record(result: BatchResult | TournamentResult) -> Record:
    if isinstance(result, TournamentResult):
        return _without(result._asdict(), "curve", "final")
    studied = None if result.studied is None else result.sides[result.studied].name
    return _without(result._asdict(), "totals") | {
        "engagement": result.engagement.name,
        "rules": result.engagement.rules,
        "file": result.engagement.place.file,
        "studied": studied,
        "variants": [_variant(row, result.studied or 0) for row in result.variants],
    }


def _variant(row: VariantResult, side: int) -> Record:
    own = row.result.sides[side] if row.result else None
    rate = Estimate(own.win_rate, *own.ci95) if own else None
    record = _without(row._asdict(), "result", "change", "gain_per_point")
    for name, interval, found in (
        ("win_rate", "ci95", rate),
        ("change", "change_ci95", row.change),
        ("gain_per_point", "gain_per_point_ci95", row.gain_per_point),
    ):
        record |= {name: found and found.value, interval: found and found.ci95}
    record["passed"] = row.result.passed if row.result and row.result.expectations else None
    return record | {"result": row.result and _without(_record(row.result), "studied", "variants")}


def _without(record: Mapping[str, Any], *names: str) -> Record:
    return {name: value for name, value in record.items() if name not in names}


def as_csv(results: Sequence[BatchResult | TournamentResult]) -> str:
    """One table, in which `record` says what each row is about."""
    rows = []
    for result in results:
        record = plain(_record(result))
        batch = isinstance(result, BatchResult)
        shared = ("engagement", "file") if batch else ("rules", "house", "engagement", "settings")
        context = {name: record[name] for name in (*shared, "seed", "trials", "partial")}
        for kind, own in _batch_rows(record) if batch else _tournament_rows(record):
            rows.append(dict(_flat({"record": kind, "version": VERSION, **context, **own})))
    header = list(dict.fromkeys(name for row in rows for name in row))
    return csv_document(header, ([row.get(name) for name in header] for row in rows))


def _batch_rows(record: Record) -> Iterator[tuple[str, Record]]:
    yield from (("side", side) for side in record["sides"])
    summary = ("draws", "timeouts", "mean_turns", "turns", "typical_trial", "ammunition")
    yield "engagement", {n: v for n, v in record.items() if n.removesuffix("_ci95") in summary}
    yield from (("length", {"length": n, "fights": c}) for n, c in record["lengths"].items())
    yield from (("ship", ship) for ship in record["ships"])
    for review in record["tactics"]:
        whose = {"ships": review["ships"], "name": review["name"]}
        for line in review["lines"]:
            yield "line", whose | _without(line, "passed_over")
            about = whose | {name: line[name] for name in ("text", "part", "place")}
            for reason, times in line["passed_over"].items():
                yield "passed_over", about | {"reason": reason, "times": times}
    yield from (("warning", {"text": text}) for text in record["warnings"])
    for verdict in record["expectations"]:
        yield "expectation", _without(verdict, "values", "ci95")
        yield from (("estimate", estimate) for estimate in _estimates(verdict))
    for number, row in enumerate(record["variants"]):
        yield "variant", {"row": number, "side": record["studied"], **_without(row, "result")}
        for verdict in row["result"]["expectations"] if row["result"] else ():
            yield from (("variant_estimate", {"row": number, **e}) for e in _estimates(verdict))


def _estimates(verdict: Record) -> Iterator[Record]:
    for name, value in verdict["values"].items():
        yield {"text": verdict["text"], "name": name, "value": value, "ci95": verdict["ci95"][name]}


def _tournament_rows(record: Record) -> Iterator[tuple[str, Record]]:
    yield from (("ship", row) for row in record["ranking"])
    for pair in record["pairs"]:
        yield (
            "pair",
            {"name": pair["ship"], "pair_seed": pair["seed"]} | _without(pair, "ship", "seed"),
        )
    yield from (("note", {"text": text}) for text in record["notes"])


def _flat(record: Record) -> Iterable[tuple[str, Any]]:
    for name, value in record.items():
        if name.endswith("ci95"):
            yield from zip((f"{name}_low", f"{name}_high"), value or (None, None), strict=True)
        elif isinstance(value, dict):
            yield from ((f"{name}.{inner}", each) for inner, each in value.items())
        else:
            yield name, "; ".join(value) if isinstance(value, list) else value
