"""The words and tables of a batch's report, which the terminal and the page share."""

from collections.abc import Iterator, Sequence
from math import ceil

from shipctl.language.words import plural
from shipctl.model.campaign import FILE_NAME
from shipctl.output.figures import earned, mean, measured, percent, span
from shipctl.output.tables import Table
from shipctl.shell import command_line
from shipctl.trials.line_results import LineResult
from shipctl.trials.results import BatchResult, Verdict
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
    """Each side, and then draws and timeouts if there were any."""
    decimals = earned(interval for _, _, interval in endings(result))
    sides = [(f"{side.points:,}", str(side.best_trial)) for side in result.sides] + [("", "")] * 2
    rows = [
        (name, points, percent(count / result.trials, decimals), span(interval, decimals), best)
        for (name, count, interval), (points, best) in zip(endings(result), sides, strict=True)
        if points or count
    ]
    notes = [
        "Best trial is the number of the fight that went best for that side.",
        f"To replay one, run shipctl fight with --seed {result.seed} --trial N.",
    ]
    return Table(["<Winner", ">Points", ">Rate", ">95% interval", ">Best trial"], rows, notes)


def outcome_counts(result: BatchResult) -> list[int]:
    """The fights in each row of `outcomes`."""
    return [*(side.wins for side in result.sides), *filter(None, (result.draws, result.timeouts))]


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
    """There is no column for a fate that no ship met, nor for ammunition if none was spent."""
    trials = result.trials
    fates = [(ship.active, ship.disabled, ship.destroyed, ship.escaped) for ship in result.ships]
    decimals = earned(wilson(count, trials) for counts in fates for count in counts)
    any_spent = bool(result.ammunition) and any(ship.ammunition_spent for ship in result.ships)
    ever_met = [any(counts) for counts in zip(*fates, strict=True)]
    rows = [
        (
            ship.name,
            ship.side,
            *(
                percent(count / trials, decimals) if met else ""
                for count, met in zip(counts, ever_met, strict=True)
            ),
            *(mean(n, trials) for n in (ship.damage_dealt, ship.damage_taken)),
            mean(ship.ammunition_spent, trials) if any_spent else "",
        )
        for ship, counts in zip(result.ships, fates, strict=True)
    ]
    headings = ["<Ship", "<Side", ">Active", ">Disabled", ">Destroyed", ">Escaped"]
    spent = f">{result.ammunition.capitalize()} spent"
    return Table([*headings, ">Damage dealt", ">Taken", spent], rows).trimmed()


def copies(names: Sequence[str]) -> str:
    """Ships that are numbered in a row, as in "Mule 1 to 3"."""
    first, *others = names
    if not others:
        return first
    *_, last_number = others[-1].split(" ")
    return f"{first} {'to' if len(others) > 1 else 'and'} {last_number}"


def orders(result: BatchResult) -> Iterator[Table]:
    """A table for each `ship` line, without the stock lines that it never used."""
    for review in result.tactics:
        rows = [
            (
                f"{line.text} [{line.part}]" if line.part else line.text,
                mean(line.mean_uses, result.trials),
                _passed_over(line),
            )
            for line in review.lines
            if line.place or line.used
        ]
        title = f"<Orders of {copies(review.ships)}" + (f" ({review.name})" if review.name else "")
        if rows:
            yield Table([title, ">Uses a fight", "<Passed over"], rows).trimmed()


def _passed_over(line: LineResult) -> str:
    """Each reason for not using the line, as a share of the times that it was considered."""
    weighed = line.used + sum(line.passed_over.values())
    shares = (f"{percent(count / weighed, 0)} {why}" for why, count in line.passed_over.items())
    return "; ".join(shares) if weighed else line.why_idle


def evidence(verdict: Verdict) -> str:
    """What each name in an `expect` came to, and the reason that its author gave."""
    values = ", ".join(f"{name} is {figure(verdict, name)}" for name in verdict.values)
    return "; ".join(filter(None, [values, verdict.reason]))


def figure(verdict: Verdict, name: str) -> str:
    value, interval = verdict.values[name], verdict.ci95[name]
    if name.casefold().startswith(("mean_turns", "final")):
        return measured(value, interval)
    return percent(value, earned([interval]))
