"""A league's duels as jobs, and their totals as a ranking beside each ship's price."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from shipctl.experiments.grid import VariedValues
from shipctl.experiments.pricing import (
    LEAST_PRICED,
    Price,
    PriceCurve,
    Score,
    fit_prices,
    judge_prices,
    total,
)
from shipctl.experiments.tournament import Entrant, League
from shipctl.model.engagement import Engagement
from shipctl.trials.jobs import Job, Played
from shipctl.trials.results import typical_trial
from shipctl.trials.statistics import Z95, Interval, half_width, wilson
from shipctl.trials.totals import Totals

# A ship that loses to one with this share of its points, or less, is never called fair.
MUCH_CHEAPER = 0.8


class Pairing(NamedTuple):
    """One ship's fights with another, from its own side."""

    ship: str
    opponent: str
    seed: int
    trials: int
    wins: int
    losses: int
    draws: int
    timeouts: int
    win_rate: float
    ci95: Interval

    @property
    def score(self) -> float:
        return (self.wins + (self.draws + self.timeouts) / 2) / self.trials

    @property
    def variance(self) -> float:
        """Of its score. A win and a loss are added, so that 100% is not taken as exact."""
        size = self.trials + 2
        mean = (self.wins + 1 + (self.draws + self.timeouts) / 2) / size
        return ((self.wins + 1 + (self.draws + self.timeouts) / 4) / size - mean**2) / size


class Ranked(NamedTuple):
    """Rates are means over its opponents."""

    rank: int
    name: str
    file: str
    points: int
    legal: bool
    problems: tuple[str, ...]
    # A win counts 1, and a draw or a timeout a half.
    score: float
    ci95: Interval
    win_rate: float
    undecided_rate: float
    # The cheapest ship that costs less and clearly beats it.
    beaten_by_cheaper: str | None
    # The score that its points buy in this field, and the points that would buy its score.
    par: float | None = None
    worth: float | None = None
    # The value of a Price, or None if its price is not judged.
    price: str | None = None


class TournamentResult(NamedTuple):
    rules: str
    # The file that sets its house numbers, if one does.
    house: str | None
    # The one whose range, turn limit and so on it borrows, if any.
    engagement: str | None
    settings: VariedValues
    seed: int
    # In all.
    trials: int
    partial: bool
    ranking: tuple[Ranked, ...]
    # Each row's win rate against each column, in the ranking's order.
    matrix: tuple[tuple[float | None, ...], ...]
    # Each pair twice, once from either side.
    pairs: tuple[Pairing, ...]
    notes: tuple[str, ...]
    curve: PriceCurve | None
    # The engagement, seed and trial of a typical fight between the two leaders.
    final: tuple[Engagement, int, int] | None

    @property
    def margin(self) -> float:
        """The half-width of the widest interval in the matrix."""
        return max((half_width(pair.ci95) for pair in self.pairs), default=0.0)


def duel_jobs(league: League, seed: int) -> list[Job]:
    """Each pair has dice of its own, so that errors cancel and other entrants change nothing."""
    jobs = []
    for duel in league.duels:
        names = repr((seed, *(side.name for side in duel.sides)))
        jobs.append(Job((duel,), int.from_bytes(sha256(names.encode()).digest()[:6])))
    return jobs


def summarize_league(
    league: League, seed: int, jobs: Sequence[Job], played: Sequence[Played | None]
) -> TournamentResult:
    met: dict[str, dict[str, Pairing]] = {}
    fought: dict[tuple[str, ...], tuple[Engagement, int, Totals]] = {}
    for job, found in zip(jobs, played, strict=True):
        if found:
            (duel,), (totals,) = job.engagements, found.totals
            for side in (0, 1):
                pair = _pairing(duel, side, job.seed, totals)
                met.setdefault(pair.ship, {})[pair.opponent] = pair
                fought[pair.ship, pair.opponent] = duel, job.seed, totals
    entrants = {entrant.name: entrant for entrant in league.entrants if entrant.name in met}
    rows = [_unranked(entrant, met[name], entrants) for name, entrant in entrants.items()]
    rows.sort(key=lambda row: (-row.score, row.points))
    rows = [row._replace(rank=1 + sum(other.score > row.score for other in rows)) for row in rows]

    points = {row.name: row.points for row in rows if not entrants[row.name].worn}
    curve = None
    # Scores that were made against different opponents say nothing sound about price.
    if len(points) >= LEAST_PRICED and all(played):
        priced = [(row.points, row.score) for row in rows if row.name in points]
        curve = fit_prices(priced, len(rows))
        rows = list(_with_prices(rows, points, met, curve))
    names = [row.name for row in rows]
    grid = [[met[name].get(opponent) for opponent in names] for name in names]
    final = None
    if leaders := fought.get(tuple(names[:2])):
        duel, duel_seed, totals = leaders
        final = duel, duel_seed, typical_trial(totals)
    return TournamentResult(
        league.rules,
        league.house,
        league.engagement,
        league.settings,
        seed,
        sum(found.totals[0].trials for found in played if found),
        any(found is None or found.partial for found in played),
        tuple(rows),
        tuple(tuple(pair.win_rate if pair else None for pair in row) for row in grid),
        tuple(pair for row in grid for pair in row if pair),
        league.notes,
        curve,
        final,
    )


def _pairing(duel: Engagement, side: int, seed: int, totals: Totals) -> Pairing:
    wins, trials = totals.wins[side], totals.trials
    names = duel.sides[side].name, duel.sides[1 - side].name
    counts = wins, totals.wins[1 - side], totals.draws, totals.timeouts
    return Pairing(*names, seed, trials, *counts, wins / trials, wilson(wins, trials))


def _unranked(entrant: Entrant, met: Mapping[str, Pairing], field: Mapping[str, Entrant]) -> Ranked:
    pairs = met.values()
    score = total(_scores(met).values()).mean(len(pairs))
    upsets = (
        field[pair.opponent]
        for pair in pairs
        if field[pair.opponent].points < entrant.points
        and pair.score + Z95 * sqrt(pair.variance) < 0.5
    )
    upset = min(upsets, key=lambda other: (other.points, other.name), default=None)
    return Ranked(
        0,
        entrant.name,
        entrant.vessel.file,
        entrant.points,
        not entrant.problems,
        entrant.problems,
        score.value,
        score.ci95,
        fmean(pair.win_rate for pair in pairs),
        fmean((pair.draws + pair.timeouts) / pair.trials for pair in pairs),
        upset.name if upset else None,
    )


def _with_prices(
    rows: Sequence[Ranked],
    points: Mapping[str, int],
    met: Mapping[str, Mapping[str, Pairing]],
    curve: PriceCurve,
) -> Iterator[Ranked]:
    """`points` has the ships whose price is to be judged."""
    verdicts = judge_prices(points, {name: _scores(own) for name, own in met.items()})
    least, most = min(points.values()) / 2, max(points.values()) * 2
    costs = {row.name: row.points for row in rows}
    for row in rows:
        if row.name not in points:
            yield row
            continue
        price, cheaper = verdicts[row.name], row.beaten_by_cheaper
        if price == Price.FAIR and cheaper and costs[cheaper] <= MUCH_CHEAPER * row.points:
            price = Price.UNCLEAR
        worth = curve.worth(row.score, least, most)
        yield row._replace(par=curve.par(row.points), worth=worth, price=price.value)


def _scores(met: Mapping[str, Pairing]) -> dict[str, Score]:
    return {opponent: Score(pair.score, pair.variance) for opponent, pair in met.items()}
