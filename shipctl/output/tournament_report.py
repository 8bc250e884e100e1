"""The words and tables of a tournament's report, which the terminal and the page share."""

from collections.abc import Iterator, Sequence

from shipctl.experiments.pricing import Price
from shipctl.experiments.ranking import Ranked, TournamentResult
from shipctl.language.words import plural
from shipctl.output.answers import Answer, is_clear_lead, listed
from shipctl.output.figures import earned, percent, span
from shipctl.output.tables import Table, spell
from shipctl.rulesets import ruleset


def title(result: TournamentResult) -> str:
    borrowed = f', set as "{result.engagement}"' if result.engagement else ""
    parts = [f"{ruleset(result.rules).title} tournament{borrowed}", spell(result.settings)]
    return ": ".join(filter(None, parts))


def subtitle(result: TournamentResult) -> str:
    counts = {pair.trials for pair in result.pairs}
    each = (
        f"{plural(min(counts), 'fight')} a pair" if len(counts) == 1 and not result.partial else ""
    )
    fights = each or f"{plural(result.trials, 'fight')} in {plural(len(result.pairs) // 2, 'pair')}"
    house = f", house numbers of {result.house}" if result.house else ""
    return f"{plural(len(result.ranking), 'ship')}, {fights}, seed {result.seed}{house}"


def answer(result: TournamentResult) -> Answer:
    """The strongest ship, what beats it, and which prices are wrong."""
    if not result.ranking:
        return Answer("No duel was fought.", result.notes)
    best, *others = result.ranking
    level = [row for row in others if row.ci95[1] >= best.ci95[0]]
    if level:
        leaders = listed([f"{row.name} ({_score(row)})" for row in (best, *level)])
        return Answer(f"No clear leader among {leaders}.", list(_prices(result.ranking)))
    cost = plural(best.points, "point")
    headline = f"{best.name} is the strongest, with a score of {_score(best)} for {cost}."
    return Answer(headline, [_record(result, best), *_prices(result.ranking)])


def _score(row: Ranked) -> str:
    return percent(row.score, 0)


def _record(result: TournamentResult, ship: Ranked) -> str:
    """Only leads that are greater than sampling error count."""
    pairs = [pair for pair in result.pairs if pair.ship == ship.name]
    beaten = sum(is_clear_lead(pair.wins, pair.losses) for pair in pairs)
    betters = [pair.opponent for pair in pairs if is_clear_lead(pair.losses, pair.wins)]
    losses = f"loses to {listed(betters)}" if betters else "clearly loses to none"
    if beaten == len(pairs):
        return "It beats every ship that it meets."
    return f"It beats {beaten:,} of its {plural(len(pairs), 'opponent')}, and {losses}."


def _prices(ranking: Sequence[Ranked]) -> Iterator[str]:
    for price in (Price.UNDERPRICED, Price.OVERPRICED):
        found = [row for row in ranking if row.price == price]
        found.sort(key=lambda row: -abs(row.score - (row.par or 0)))
        told = [
            f"{row.name} (scores {_score(row)}, where par is {percent(row.par or 0, 0)})"
            for row in found
        ]
        if told:
            yield f"{price.capitalize()}: {listed(told)}."
    verdicts = [row.price for row in ranking if row.price]
    if verdicts and set(verdicts) <= {Price.FAIR, Price.UNCLEAR}:
        counts = (f"{verdicts.count(price):,} {price}" for price in sorted(set(verdicts)))
        yield f"No price is clearly wrong: {', '.join(counts)}."


def cell(rate: float | None) -> str:
    return "·" if rate is None else percent(rate, 0, "")


def heat(result: TournamentResult) -> list[list[tuple[str, int | None]]]:
    """Each cell with its shade, from 0 to 10. That goes by the score, so a stalemate looks even."""
    shades = {(pair.ship, pair.opponent): round(10 * pair.score) for pair in result.pairs}
    names = [row.name for row in result.ranking]
    return [
        [(cell(rate), shades.get((name, other))) for other, rate in zip(names, rates, strict=True)]
        for name, rates in zip(names, result.matrix, strict=True)
    ]


def ranking(result: TournamentResult) -> Table:
    decimals = earned(row.ci95 for row in result.ranking)
    undecided = any(row.undecided_rate >= 0.005 for row in result.ranking)
    rows = [
        (
            str(row.rank),
            row.name if row.legal else f"{row.name} *",
            f"{row.points:,}",
            percent(row.score, decimals),
            span(row.ci95, decimals),
            percent(row.undecided_rate, 0) if undecided else "",
            "" if row.par is None else percent(row.par, 0),
            "" if row.worth is None else f"{row.worth:,.0f}",
            row.price or "",
            row.beaten_by_cheaper or "",
        )
        for row in result.ranking
    ]
    headings = [
        ">Rank",
        "<Ship",
        ">Points",
        ">Score",
        ">95% interval",
        ">Undecided",
        ">Par",
        ">Worth",
    ]
    notes = ["Score: its share of wins, with a draw or a timeout as half."]
    if result.curve:
        notes += ["Par: the score that its points buy in this field. Worth: what its score costs."]
    if any(row.price == Price.UNCLEAR for row in result.ranking):
        notes += [
            "Unclear: one ship fewer or other dice could change the verdict, "
            "or a much cheaper ship beats it."
        ]
    notes += (f"* {problem}" for row in result.ranking for problem in row.problems)
    notes += result.notes
    return Table([*headings, "<Price", "<Loses to cheaper"], rows, notes).trimmed()
