"""The words and tables of a batch's report, which the terminal and the page share."""

from collections.abc import Iterator, Sequence
from math import ceil

from shipctl.findings import plural
from shipctl.model.campaign import FILE_NAME
from shipctl.output.figures import earned, mean, measured, percent, shift, span
from shipctl.output.tables import Table
from shipctl.shell import command_line
from shipctl.trials.line_results import LineResult
from shipctl.trials.results import BatchResult, VariantResult, Verdict
from shipctl.trials.statistics import Interval, wilson


def subtitle(result: BatchResult) -> str:
    each = " of each variant" if result.variants else ""
    return f"{plural(result.trials, 'fight')}{each}, seed {result.seed}"


def endings(result: BatchResult) -> list[tuple[str, int, Interval]]:
    return [
        *((side.name, side.wins, side.ci95) for side in result.sides),
        ("Draw", result.draws, result.draws_ci95),
        ("Timeout", result.timeouts, result.timeouts_ci95),
    ]


def outcomes(result: BatchResult) -> Table:
    decimals = earned(interval for _, _, interval in endings(result))
    sides = [(f"{side.points:,}", str(side.best_trial)) for side in result.sides] + [("", "")] * 2
    rows = [
        (name, points, percent(count / result.trials, decimals), span(interval, decimals), best)
        for (name, count, interval), (points, best) in zip(endings(result), sides, strict=True)
    ]
    return Table(["<Winner", ">Points", ">Rate", ">95% interval", ">Best trial"], rows)


def length(result: BatchResult) -> str:
    shortest, p5, median, p95, longest = result.turns
    if shortest == longest:
        return f"Every fight takes {plural(longest, 'turn')}."
    average = measured(result.mean_turns, result.mean_turns_ci95)
    return f"Turns: mean {average}, median {median:,}, 90% from {p5:,} to {p95:,}."


def histogram(result: BatchResult, most_bins: int) -> dict[range, int]:
    """Fights by length, in equal bins from the shortest to the longest."""
    first, last = result.turns.shortest, result.turns.longest
    width = ceil((last - first + 1) / most_bins)
    bins = (range(start, start + width) for start in range(first, last + 1, width))
    return {turns: sum(result.lengths.get(turn, 0) for turn in turns) for turns in bins}


def replay_command(result: BatchResult) -> str:
    """The command that plays its typical fight."""
    engagement = result.engagement
    words = ["shipctl", "fight", engagement.place.file, "--engagement", engagement.name]
    house = engagement.house.place.source.path
    found = house.name == FILE_NAME and engagement.place.source.path.is_relative_to(house.parent)
    if engagement.house.places and not found:
        words += ["--campaign", engagement.house.place.file]
    return f"{command_line(*words)} --seed {result.seed} --trial {result.typical_trial}"


def ships(result: BatchResult) -> Table:
    trials = result.trials
    fates = [(ship.active, ship.disabled, ship.destroyed, ship.escaped) for ship in result.ships]
    decimals = earned(wilson(count, trials) for counts in fates for count in counts)
    rows = [
        (
            ship.name,
            ship.side,
            *(percent(count / trials, decimals) for count in counts),
            *(mean(n, trials) for n in (ship.damage_dealt, ship.damage_taken)),
            mean(ship.ammunition_spent, trials) if result.ammunition else "",
        )
        for ship, counts in zip(result.ships, fates, strict=True)
    ]
    headings = ["<Ship", "<Side", ">Active", ">Disabled", ">Destroyed", ">Escaped"]
    spent = f">{result.ammunition.capitalize()} spent"
    return Table([*headings, ">Damage dealt", ">Taken", spent], rows).trimmed()


def tactics(result: BatchResult) -> Iterator[Table]:
    for review in result.tactics:
        first, *others = review.ships
        who = f"{first} to {others[-1].split(' ')[-1]}" if others else first
        rows = [
            (
                f"{line.text} [{line.part}]" if line.part else line.text,
                mean(line.mean_uses, result.trials),
                _passed_over(line),
            )
            for line in review.lines
        ]
        title = f"<Orders of {who}" + (f" ({review.name})" if review.name else "")
        yield Table([title, ">Uses a fight", "<Passed over"], rows).trimmed()


def _passed_over(line: LineResult) -> str:
    """Each reason for not using the line, as a share of the times that it was considered."""
    weighed = line.used + sum(line.passed_over.values())
    shares = (f"{percent(count / weighed, 0)} {why}" for why, count in line.passed_over.items())
    return "; ".join(shares) if weighed else line.why_idle


def variants(result: BatchResult) -> Table:
    if result.studied is None:
        return Table([], [])
    grid, side = result.variants, result.studied
    decimals = earned(row.result.sides[side].ci95 for row in grid if row.result)
    problems = list(dict.fromkeys(problem for row in grid for problem in row.problems))
    several = len({row.baseline for row in grid} - {None}) > 1
    # The side's own win rate has a column already.
    own_wins = f'win("{result.sides[side].name}")'.casefold()
    named = dict.fromkeys(name for verdict in result.expectations for name in verdict.values)
    names = [name for name in named if name.casefold() != own_wins]
    rows = []
    for number, row in enumerate(grid, 1):
        own = row.result.sides[side] if row.result else None
        cited = ", ".join(str(problems.index(problem) + 1) for problem in row.problems)
        rows.append(
            (
                str(number) if several else "",
                *map(str, row.settings.values()),
                f"{row.points:,}",
                "yes" if row.legal else f"no [{cited}]",
                percent(own.win_rate, decimals) if own else "not fought",
                span(own.ci95, decimals) if own else "",
                "as written" if row.as_written else shift(row.change),
                str(row.baseline + 1) if several and row.baseline is not None else "",
                shift(row.gain_per_point),
                *_expected(row, names, result.expectations),
                "better and cheaper" if _is_better_and_cheaper(row, grid) else "",
            )
        )
    headings = [">Row", *(f">{name}" for name in grid[0].settings), ">Points", "<Legal"]
    headings += [f">{result.sides[side].name} win rate", ">95% interval", ">Change", ">From row"]
    notes = ["Changes are in percentage points, with 95% margins."]
    notes += (f"[{number}] {problem}" for number, problem in enumerate(problems, 1))
    if len(result.expectations) > 1:
        notes.append("Expectations are numbered in the order below.")
    headings += [">Gain a point", *(f">{name}" for name in names), "<Expect", "<"]
    return Table(headings, rows, notes).trimmed()


def _expected(row: VariantResult, names: Sequence[str], written: Sequence[Verdict]) -> list[str]:
    """What each name came to in this row, and whether its expectations hold."""
    verdicts = row.result.expectations if row.result else ()
    figures = {name: _figure(verdict, name) for verdict in verdicts for name in verdict.values}
    texts = [verdict.text for verdict in written]
    failed = [str(texts.index(verdict.text) + 1) for verdict in verdicts if not verdict.passed]
    mark = "pass" if verdicts else ""
    if failed:
        mark = f"FAIL {', '.join(failed)}" if len(written) > 1 else "FAIL"
    if any(verdict.close for verdict in verdicts):
        mark += " (close)"
    return [*(figures.get(name, "") for name in names), mark]


def _is_better_and_cheaper(row: VariantResult, grid: Sequence[VariantResult]) -> bool:
    """A swap that wins more and saves points has a negative gain a point, which reads as bad."""
    if row.baseline is None or row.change is None or row.gain_per_point is None:
        return False
    return row.change.low > 0 and row.points < grid[row.baseline].points


def evidence(verdict: Verdict) -> str:
    """What each name in an `expect` came to, and the reason that its author gave."""
    values = ", ".join(f"{name} is {_figure(verdict, name)}" for name in verdict.values)
    return "; ".join(filter(None, [values, verdict.reason]))


def _figure(verdict: Verdict, name: str) -> str:
    value, interval = verdict.values[name], verdict.ci95[name]
    if name.casefold().startswith(("mean_turns", "final")):
        return measured(value, interval)
    return percent(value, earned([interval]))
