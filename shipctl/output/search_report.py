"""The words and tables of a search's report, which the terminal and the page share."""

from collections.abc import Sequence

from shipctl.language.plain import Plain
from shipctl.language.secrets import masked
from shipctl.language.words import plural, quote
from shipctl.output.figures import earned, measured, percent, shift, signed, span
from shipctl.output.tables import Table
from shipctl.output.terminal.file_changes import diff_lines
from shipctl.search.measuring import gain
from shipctl.search.results import Change, Figures, SearchResult
from shipctl.trials.statistics import Estimate, half_width

_MASKED = "# The stars hide a secret, which pasting this would lose. Use --write, or --secrets."


def subtitle(result: SearchResult) -> str:
    tried = f"{plural(result.designs, 'design')} in {plural(result.trials, 'fight')}"
    return f"{tried}, seed {result.seed}"


def _decimals(result: SearchResult, table: Sequence[Figures]) -> int:
    """For the rates of a table with a row for each of these."""
    values = [own.value_ci95 for own in table if result.is_rate]
    return earned([*values, *(own.ci95 for own in table)])


def _value(result: SearchResult, own: Figures, table: Sequence[Figures]) -> str:
    if result.is_rate:
        return percent(own.value, _decimals(result, table))
    return measured(own.value, max((each.value_ci95 for each in table), key=half_width))


def _score(result: SearchResult, own: Figures) -> str:
    """As the first table gives it."""
    return _value(result, own, [each for _, each in designs(result)])


def win_rate(result: SearchResult, own: Figures, engagement: int) -> str:
    """With the same digits for every design and engagement."""
    sides = [side for _, side in result.engagements]
    intervals = (
        batch.sides[side].ci95
        for _, each in designs(result)
        for batch, side in zip(each.batches, sides, strict=True)
    )
    return percent(own.batches[engagement].sides[sides[engagement]].win_rate, earned(intervals))


def conclusion(result: SearchResult) -> str:
    before, after = _score(result, result.before), _score(result, result.after)
    changes = plural(len(result.changes), "change")
    if result.command == "tune":
        return {
            "changed": f"With {changes}, every expectation holds.",
            "kept": "Every expectation holds already, so nothing is proposed.",
            "unmet": "Nothing that was tried makes every expectation hold. This is the nearest.",
        }[result.outcome]
    if result.outcome == "unmet":
        return "No legal design was found."
    if result.outcome == "kept":
        return f"It scores {before}. Any gain is within sampling error, so nothing is proposed."
    return f"With {changes}, its score goes from {before} to {after}. {_cost(result)}"


def _cost(result: SearchResult) -> str:
    cost, more = plural(result.after.points, "point"), result.after.points - result.before.points
    if result.left_over is not None:
        left = f"with {result.left_over:,} left over" if result.left_over else "its whole budget"
        return f"It costs {cost}, {left}."
    if not more:
        return f"It costs {cost}, as before."
    return f"It costs {cost}, {abs(more):,} {'more' if more > 0 else 'fewer'} than before."


def notes(result: SearchResult) -> list[str]:
    if result.repaired is None:
        return list(result.notes)
    score = _score(result, result.repaired)
    return [*result.notes, f"Repaired, and with no other change, it scores {score}."]


def designs(result: SearchResult) -> list[tuple[str, Figures]]:
    rows = [("As written", result.before)]
    if result.changes:
        rows.append(("Nearest" if result.outcome == "unmet" else "Proposed", result.after))
    if result.repaired:
        rows.append(("Only repaired", result.repaired))
    return rows


def _points_headings(result: SearchResult) -> list[str]:
    sides = result.before.batches[0].sides
    return [f">{sides[side].name} points" for side in result.changed_sides] or [">Points"]


def _points(result: SearchResult, own: Figures) -> list[str]:
    by_side = [own.batches[0].sides[side].points for side in result.changed_sides]
    return [f"{points:,}" for points in by_side or [own.points]]


def figures(result: SearchResult) -> Table:
    decimals = _decimals(result, [own for _, own in designs(result)])
    rows = []
    for label, own in designs(result):
        rate = percent(own.win_rate, decimals), span(own.ci95, decimals)
        rows.append((label, *_points(result, own), *rate, _score(result, own)))
    batches, (name, side) = result.before.batches, result.engagements[0]
    where = "each engagement" if batches[1:] else quote(name)
    fights = plural(batches[0].trials, "fight")
    source = f"From {fights} of {where}, on dice that the search never saw."
    headings = ["<", *_points_headings(result)]
    if result.command == "tune":
        headings += [f">{batches[0].sides[side].name} win rate", ">95% interval"]
        return Table(headings, [row[:-1] for row in rows], [source])
    headings += [">Win rate", ">95% interval", ">Score"]
    return Table(headings, rows, [f"The score is {result.sought}.", source])


def engagements(result: SearchResult) -> Table:
    """The win rate in each, if there are several."""
    rows = [
        [name, *(win_rate(result, own, number) for _, own in designs(result))]
        for number, (name, _) in enumerate(result.engagements)
    ]
    headings = ["<Win rate in", *(f">{label}" for label, _ in designs(result))]
    return Table(headings, rows if len(rows) > 1 else [])


def changes(result: SearchResult) -> Table:
    rows = [
        (_key(result, c.key), *_values(c), signed(c.points, 0), _worth(result, c))
        for c in result.changes
    ]
    figure = "the score" if result.command == "improve" else result.sought
    unit = ", in percentage points" if result.is_rate else ""
    below = [] if result.partial else [f"Worth is what it adds to {figure}, given the rest{unit}."]
    if result.command == "improve" and any(c.points < 0 and c.worth for c in result.changes):
        below.append("A saving is worth little or less than nothing by itself: it pays for others.")
    return Table(["<Change", ">From", ">To", ">Points", ">Worth"], rows, below).trimmed()


def _key(result: SearchResult, key: str) -> str:
    return key.removeprefix(f"{result.name}.") if result.command == "improve" else key


def _values(change: Change) -> tuple[str, str]:
    """A part or a block of tactics is too long for a table, and is left to the diff."""
    if change.before is None or change.after is None:
        return "", "added" if change.after else "dropped"
    return ("", "rewritten") if _is_block(change.after) else (str(change.before), str(change.after))


def _is_block(setting: Plain) -> bool:
    return str(setting).startswith("{")


def _worth(result: SearchResult, change: Change) -> str:
    if change.worth is None:
        return "" if result.partial else "needed by the rest"
    return shift(change.worth if result.is_rate else Estimate(*(n / 100 for n in change.worth)))


def alternatives(result: SearchResult) -> Table:
    compared = [result.after, *(other.figures for other in result.alternatives)]
    rows = [
        (
            _value(result, other.figures, compared),
            *_points(result, other.figures),
            "; ".join(_in_words(result, change) for change in other.changes),
        )
        for other in result.alternatives
    ]
    points = _points_headings(result)
    if result.command == "tune":
        return Table([f">{result.sought}", *points, "<Other changes that would do"], rows)
    return Table([">Score", *points, "<Other designs that came close"], rows, _on_leads(result))


def _on_leads(result: SearchResult) -> list[str]:
    """Why an alternative that scores more is not the one proposed."""
    leads = [gain(result.after, other.figures) for other in result.alternatives]
    if any(lead.low > 0 for lead in leads):
        return [
            "The search gives up a little score for fewer changes or points.",
            "It chose on other dice than these, and chooses better with more --effort.",
        ]
    if any(lead.value > 0 for lead in leads):
        return ["None scores more than the proposal by more than sampling error."]
    return []


def _in_words(result: SearchResult, change: Change) -> str:
    key = _key(result, change.key)
    if change.after is None:
        return f"drop {quote(key)}"
    return f"add {change.after}" if change.before is None else f"{key} {change.after}"


def diff(result: SearchResult, secrets: bool) -> list[str]:
    return list(diff_lines(result.edits, secrets=secrets))


def source(result: SearchResult, secrets: bool) -> str:
    if secrets or masked(result.text) == result.text:
        return result.text
    return f"{_MASKED}\n{masked(result.text)}"
