"""The words and tables of a batch's report, which the terminal and the page share."""

import shlex
from collections.abc import Iterator, Sequence
from math import ceil

from shipctl.findings import plural
from shipctl.model.campaign import FILE_NAME
from shipctl.output.figures import earned, mean, measured, percent, shift, span
from shipctl.output.tables import Table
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
    return f"{shlex.join(words)} --seed {result.seed} --trial {result.typical_trial}"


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
                "better and cheaper" if _is_better_and_cheaper(row, grid) else "",
            )
        )
    headings = [">Row", *(f">{name}" for name in grid[0].settings), ">Points", "<Legal"]
    headings += [f">{result.sides[side].name} win rate", ">95% interval", ">Change", ">From row"]
    notes = ["Changes are in percentage points, with 95% margins."]
    notes += (f"[{number}] {problem}" for number, problem in enumerate(problems, 1))
    return Table([*headings, ">Gain a point", "<"], rows, notes).trimmed()


def _is_better_and_cheaper(row: VariantResult, grid: Sequence[VariantResult]) -> bool:
    """A swap that wins more and saves points has a negative gain a point, which reads as bad."""
    if row.baseline is None or row.change is None or row.gain_per_point is None:
        return False
    return row.change.low > 0 and row.points < grid[row.baseline].points


def evidence(verdict: Verdict) -> str:
    """What each name in an `expect` came to, and the reason that its author gave."""

    def figure(name: str) -> str:
        value, interval = verdict.values[name], verdict.ci95[name]
        if name.casefold().startswith(("mean_turns", "final")):
            return measured(value, interval)
        return percent(value, earned([interval]))

    values = ", ".join(f"{name} is {figure(name)}" for name in verdict.values)
    return "; ".join(filter(None, [values, verdict.reason]))
