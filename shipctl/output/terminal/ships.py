"""`show`: a ship's stat block, ledger, power budget and repair bill."""

from collections.abc import Iterator, Sequence
from typing import Any

from shipctl.language.plain import plain_keys
from shipctl.language.schema import part_keys
from shipctl.language.words import fold, plural
from shipctl.model.statblock import table
from shipctl.model.vessel import Vessel
from shipctl.output.data.documents import csv_document, json_document
from shipctl.output.directions import MARKED, marked
from shipctl.output.profile import listing, profile_of
from shipctl.output.profile_text import with_directions_contained
from shipctl.output.terminal import bills
from shipctl.output.text import Paint, columns
from shipctl.rulesets.bills import bill_for

Ships = Sequence[Vessel[Any, Any]]


def as_text(ships: Ships, paint: Paint, secrets: bool = False) -> str:
    return "\n".join("\n".join(_lines(ship, paint, secrets)) + "\n" for ship in ships)


def _lines(ship: Vessel[Any, Any], paint: Paint, secrets: bool) -> Iterator[str]:
    profile = profile_of(ship)._replace(secret=ship.design.secret if secrets else "")
    profile = with_directions_contained(profile, ship, MARKED)
    cost = plural(profile.points, "point") + (
        "" if profile.budget is None else f" of {profile.budget:,}"
    )
    yield paint(marked(profile.name), "bold", "cyan") + "  " + paint(cost, "bold")
    yield paint(
        " · ".join(filter(None, [profile.ship_class, profile.summary, profile.game])), "dim"
    )
    yield from (paint(f"! {breach}", "red") for breach in profile.breaches)
    for waived, waiver in zip(profile.waivers, ship.waivers, strict=True):
        yield paint(f"Waived {waived.code}: {waived.message}", "yellow")
        yield paint(f"  Reason: {waived.reason} ({waiver.place})")
    ratings = [(rating.label, rating.value, rating.note) for rating in profile.ratings]
    tracks = [(track.label, track.note) for track in profile.tracks if track.note]
    for rows, align in ((ratings, "<><"), (profile.facts, "<<"), (tracks, "<<")):
        if rows:
            yield ""
            yield from columns(rows, align, paint)
    state = ((line.label, line.value) for line in ship.state.values())
    state_table = listing(table("State", ("Key", "Now"), state))
    for each in (*profile.tables, state_table, profile.crew, profile.power, profile.ledger):
        if each.rows:
            titles = [column.title for column in each.columns]
            align = "".join(">" if column.numeric else "<" for column in each.columns)
            yield from ("", paint(each.title, "bold"))
            yield from columns([titles, *each.rows], align, paint, header=True)
    if (bill := bill_for(ship)).lines:
        yield from ("", *bills.as_lines(bill, paint))
    for title, text in (("Notes", profile.notes), ("Secret", profile.secret)):
        if text:
            yield from ("", paint(title, "bold"))
            yield from (paint(f"  {line}".rstrip()) for line in text.split("\n"))


def _parts(ship: Vessel[Any, Any]) -> Iterator[dict[str, Any]]:
    points = {cost.item: cost.points for cost in ship.ledger}
    for word, key in part_keys(type(ship.design)).items():
        for part in getattr(ship.design, key.field):
            parent = ship.origin.parents.get((word, fold(part.name)))
            yield {
                "kind": word,
                "name": part.name,
                "from": parent.name if parent else None,
                "points": points.get(f'{word} "{part.name}"', 0),
                **plain_keys(part),
            }


def _secret(ship: Vessel[Any, Any], wanted: bool) -> dict[str, str]:
    return {"secret": ship.design.secret} if wanted else {}


def as_json(ships: Ships, secrets: bool = False) -> str:
    return json_document(
        ships=[
            {
                "name": ship.name,
                "rules": ship.rules,
                "file": ship.file,
                "class": ship.design.ship_class,
                "notes": ship.design.notes,
                **_secret(ship, secrets),
                "points": ship.points,
                "budget": ship.budget,
                "breaches": [{"code": b.code.name, "message": b.message} for b in ship.breaches],
                "waivers": [
                    {
                        "code": waiver.code.name,
                        "message": waiver.message,
                        "reason": waiver.reason,
                        "file": waiver.place.file,
                        "line": waiver.place.line,
                        "column": waiver.place.column,
                    }
                    for waiver in ship.waivers
                ],
                "ledger": ship.ledger,
                "parts": list(_parts(ship)),
                "stats": ship.stats,
                "state": [
                    {"name": s.word, "part": s.part.name if s.part else None, "value": s.value}
                    for s in ship.state.values()
                ],
                "bill": bills.as_data(bill_for(ship)),
            }
            for ship in ships
        ]
    )


def as_csv(ships: Ships, secrets: bool = False) -> str:
    """A row for each ship, and a column for each stat and for the points spent on each key."""
    rows = []
    for ship in ships:
        row = {"name": ship.name, "rules": ship.rules, "points": ship.points, "budget": ship.budget}
        spent: dict[str, int] = {}
        for cost in ship.ledger:
            spent[f"points.{cost.key}"] = spent.get(f"points.{cost.key}", 0) + cost.points
        rows.append(
            row
            | {"class": ship.design.ship_class, "file": ship.file, **ship.stats}
            | _secret(ship, secrets)
            | spent
        )
    header = sorted({word: None for row in rows for word in row}, key=lambda word: "." in word)
    return csv_document(header, ([row.get(word) for word in header] for row in rows))
