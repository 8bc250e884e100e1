"""The words and tables of a search's report, which the terminal and the page share."""

from shipctl.findings import plural
from shipctl.language.plain import Plain
from shipctl.language.secrets import masked
from shipctl.language.words import quote
from shipctl.output.figures import earned, measured, percent, shift, signed, span
from shipctl.output.tables import Table
from shipctl.output.terminal.file_changes import diff_lines
from shipctl.search.results import Change, Figures, SearchResult
from shipctl.trials.results import SideResult
from shipctl.trials.statistics import Estimate


def subtitle(result: SearchResult) -> str:
    tried = f"{plural(result.designs, 'design')} in {plural(result.trials, 'fight')}"
    return f"{tried}, seed {result.seed}"


def value(result: SearchResult, figures: Figures) -> str:
    if not result.is_rate:
        return measured(figures.value, figures.value_ci95)
    return percent(figures.value, min(1, earned([figures.value_ci95])))


def win_rate(side: SideResult) -> str:
    return percent(side.win_rate, min(1, earned([side.ci95])))


def conclusion(result: SearchResult) -> str:
    before, after = value(result, result.before), value(result, result.after)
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


def designs(result: SearchResult) -> list[tuple[str, Figures]]:
    new = "Nearest" if result.outcome == "unmet" else "Proposed"
    return [("As written", result.before), *([(new, result.after)] if result.changes else [])]


def figures(result: SearchResult) -> Table:
    rows = []
    for label, own in designs(result):
        decimals = min(1, earned([own.ci95]))
        rate = percent(own.win_rate, decimals), span(own.ci95, decimals)
        rows.append((label, f"{own.points:,}", *rate, value(result, own)))
    batches, (_, side) = result.before.batches, result.engagements[0]
    fresh = f"{plural(batches[0].trials, 'fight')}{' of each engagement' if batches[1:] else ''}"
    notes = [f"From {fresh}, on dice that the search never saw."]
    if result.command == "tune":
        wins = f">{batches[0].sides[side].name} win rate"
        return Table(["<", ">Points", wins, ">95% interval"], [row[:-1] for row in rows], notes)
    notes.insert(0, f"The score is {result.sought}.")
    return Table(["<", ">Points", ">Win rate", ">95% interval", ">Score"], rows, notes)


def engagements(result: SearchResult) -> Table:
    """The win rate in each."""
    rows = []
    for number, (name, side) in enumerate(
        result.engagements if result.command == "improve" else ()
    ):
        sides = [own.batches[number].sides[side] for _, own in designs(result)]
        rows.append([name, *map(win_rate, sides)])
    return Table(["<Win rate in", *(f">{label}" for label, _ in designs(result))], rows)


def changes(result: SearchResult) -> Table:
    rows = [
        (_key(result, c.key), *_values(c), signed(c.points, 0), _worth(result, c))
        for c in result.changes
    ]
    figure = "the score" if result.command == "improve" else result.sought
    unit = ", in percentage points" if result.is_rate else ""
    notes = [] if result.partial else [f"Worth is what it adds to {figure}, given the rest{unit}."]
    if result.command == "improve" and any(c.points < 0 and c.worth for c in result.changes):
        notes.append("A saving is worth little or less than nothing by itself: it pays for others.")
    return Table(["<Change", ">From", ">To", ">Points", ">Worth"], rows, notes).trimmed()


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
    rows = [
        (
            value(result, other.figures),
            f"{other.figures.points:,}",
            "; ".join(_in_words(result, change) for change in other.changes),
        )
        for other in result.alternatives
    ]
    if result.command == "tune":
        return Table([f">{result.sought}", ">Points", "<Other changes that would do"], rows)
    notes = []
    if any(other.figures.value > result.after.value for other in result.alternatives):
        notes.append("The search prefers fewer changes, so another design may score a little more.")
    return Table([">Score", ">Points", "<Other designs that came close"], rows, notes)


def _in_words(result: SearchResult, change: Change) -> str:
    key = _key(result, change.key)
    if change.after is None:
        return f"drop {quote(key)}"
    return f"add {change.after}" if change.before is None else f"{key} {change.after}"


def diff(result: SearchResult, secrets: bool) -> list[str]:
    return list(diff_lines(result.edits, secrets=secrets))


def source(result: SearchResult, secrets: bool) -> str:
    return result.text if secrets else masked(result.text)
