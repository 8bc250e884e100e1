"""The pages' charts, as SVG. Names are left to the page's own legends wherever they can be."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
from markupsafe import Markup
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from shipctl.combat.record import FightResult
from shipctl.experiments.ranking import TournamentResult
from shipctl.output.batch_report import histogram
from shipctl.output.fight_report import standings
from shipctl.output.text import inert
from shipctl.trials.results import BatchResult, VariantResult

# Okabe and Ito's, which stay apart for the color-blind.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a51a3", "#1c2430")
_PRICES = {
    "underpriced": COLORS[0],
    "overpriced": COLORS[1],
    "fair": "#737d8c",
    "unclear": "#c9ced6",
}
_MUTED, _RULE = "#5d6878", "#dde1e7"
_DASHES = ((1, 0), (4, 2), (1, 1.5), (5, 1.5, 1, 1.5), (9, 2), (4, 1.5, 1, 1.5, 1, 1.5))
# How bright the darkest shade of a color is.
_DARKEST = 0.5
_ROUND = (1, 2, 5, 10)
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "shipctl",
    "text.parse_math": False,
    "font.size": 10,
    "axes.axisbelow": True,
    "axes.edgecolor": _MUTED,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.labelcolor": _MUTED,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": _RULE,
    "xtick.color": _MUTED,
    "ytick.color": _MUTED,
    "ytick.left": False,
}
# What would clash between charts on one page, or keep the page's font out.
_UNWANTED = re.compile(r'<style.*?</style>|(?<=<g) id="[^"]*"| font-family: [^;"]*;?', re.DOTALL)


class LegendEntry(NamedTuple):
    label: str
    color: str
    # The lengths of its line's dashes and gaps; none for a dot.
    dashes: tuple[float, ...] = ()


class Chart(NamedTuple):
    title: str
    svg: Markup
    legend: Sequence[LegendEntry] = ()


def color(number: int) -> str:
    return COLORS[number % len(COLORS)]


def colors(count: int) -> list[str]:
    return list(map(color, range(count)))


def line_styles(lines: Sequence[tuple[str, str]]) -> list[LegendEntry]:
    """For each label and color. Lines of one color differ in their dashes, and then in shade."""
    totals, legend = Counter(hue for _, hue in lines), []
    drawn: Counter[str] = Counter()
    for label, hue in lines:
        shade, dashes = divmod(drawn[hue], len(_DASHES))
        drawn[hue] += 1
        last_shade = max(1, (totals[hue] - 1) // len(_DASHES))
        brightness = 1 - (1 - _DARKEST) * shade / last_shade
        red, green, blue = (brightness * part for part in to_rgb(hue))
        legend.append(LegendEntry(label, to_hex((red, green, blue)), _DASHES[dashes]))
    return legend


@contextmanager
def _axes(across: str, width: float = 5, height: float = 2.7) -> Iterator[Any]:
    """Axes in our style, about as wide as a phone.

    A script's own Matplotlib settings are neither used nor changed.
    """
    with matplotlib.rc_context({**matplotlib.rcParamsDefault, **_STYLE}), warnings.catch_warnings():
        # The browser sets the text, and has glyphs that Matplotlib's font lacks.
        warnings.simplefilter("ignore", UserWarning)
        axes = Figure((width, height), layout="constrained").subplots()
        axes.set_xlabel(_label(across, 45))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=_ROUND))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=_ROUND))
        axes.yaxis.set_major_formatter("{x:.0%}")
        yield axes


def _label(text: object, most: int = 14) -> str:
    text = inert(str(text))
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _svg(axes: Any) -> Markup:
    drawn = io.StringIO()
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    axes.figure.savefig(drawn, format="svg", transparent=True, metadata=metadata)
    document = drawn.getvalue()
    return Markup(_UNWANTED.sub("", document[document.index("<svg") :]))


def hit_points(fight: FightResult) -> Chart:
    """Each side has a color, and each of its ships a dash."""
    history = standings(fight)
    ships = (ship for ship in fight.engagement.ships if ship.name in history)
    legend = line_styles([(ship.name, color(ship.side)) for ship in ships])
    with _axes("Turn") as axes:
        for entry in legend:
            known = history[entry.label]
            out = next((turn for turn, seen in known.items() if seen.fate != "active"), None)
            turns = [turn for turn in known if out is None or turn <= out]
            left = [known[turn].hit_points for turn in turns]
            axes.plot(turns, left, color=entry.color, dashes=entry.dashes, clip_on=False)
            if out is not None:
                mark = ">" if known[out].fate == "escaped" else "X"
                axes.plot(
                    out, left[-1], mark, color=entry.color, ms=8, mew=0, clip_on=False, zorder=3
                )
        axes.set_ylim(bottom=0)
        axes.yaxis.get_major_locator().set_params(integer=True)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        fates = {seen.fate for known in history.values() for seen in known.values()}
        title = "Hit points as each turn ends"
        if fates & {"destroyed", "disabled"}:
            title += "; a cross is a loss"
        if "escaped" in fates:
            title += "; an arrow is an escape"
        return Chart(title, _svg(axes), legend)


def lengths(result: BatchResult) -> Chart:
    bins = histogram(result, 40)
    with _axes("Turns", 4.8, 2.2) as axes:
        middles = [(turns[0] + turns[-1]) / 2 for turns in bins]
        shares = [count / result.trials for count in bins.values()]
        axes.bar(middles, shares, 0.85 * len(next(iter(bins))), color=_MUTED)
        axes.set_xlim(min(0, middles[0] - 1), axes.get_xlim()[1] + 0.5)
        return Chart("Share of fights by length", _svg(axes))


def variants(result: BatchResult) -> Chart:
    """The key with the most values runs across, and each setting of the others is a line."""
    side, grid = result.studied or 0, result.variants
    values = {
        name: list(dict.fromkeys(r.settings[name] for r in grid)) for name in grid[0].settings
    }
    across = max(values, key=lambda name: len(values[name]))
    numeric = not any(isinstance(value, str) for value in values[across])
    lines: dict[str, list[VariantResult]] = {}
    for row in grid:
        others = (f"{name}={value}" for name, value in row.settings.items() if name != across)
        lines.setdefault(", ".join(others), []).append(row)
    legend = line_styles([(label, color(number)) for number, label in enumerate(lines, side)])
    with _axes(across, height=3.2) as axes:
        for entry, rows in zip(legend, lines.values(), strict=True):
            fought = [(row, row.result.sides[side]) for row in rows if row.result]
            settings = [row.settings[across] for row, _ in fought]
            xs = settings if numeric else list(map(values[across].index, settings))
            rates = [own.win_rate for _, own in fought]
            axes.plot(xs, rates, color=entry.color, dashes=entry.dashes, clip_on=False)
            lows, highs = ([own.ci95[end] for _, own in fought] for end in (0, 1))
            axes.vlines(xs, lows, highs, color=entry.color)
            faces = [entry.color if row.legal else "white" for row, _ in fought]
            axes.scatter(xs, rates, 24, faces, edgecolors=entry.color, clip_on=False, zorder=3)
            for x, (row, own) in zip(xs, fought, strict=True):
                if row.best_buy:
                    ring = {"edgecolors": entry.color, "clip_on": False}
                    axes.scatter(x, own.win_rate, 150, "none", **ring)
        if not numeric:
            every = slice(None, None, 1 + len(values[across]) // 9)
            labels = [_label(value) for value in values[across]]
            slant = {"rotation": 30, "ha": "right"} if len(labels) > 3 else {}
            axes.set_xticks(range(len(labels))[every], labels[every], **slant)
        elif len(values[across]) <= 8:
            axes.set_xticks(values[across])
        axes.set_ylim(0, 1)
        title = f"Win rate of {result.sides[side].name}"
        if any(row.best_buy for row in grid):
            title += "; the best buy is ringed"
        if any(row.result and not row.legal for row in grid):
            title += "; a hollow dot is not legal"
        return Chart(title, _svg(axes), [entry for entry in legend if entry.label])


def prices(result: TournamentResult) -> Chart:
    """Each ship is a dot with its rank in it."""
    costs = [max(1, row.points) for row in result.ranking]
    least, most = min(costs) / 1.12, max(costs) * 1.12
    found = dict.fromkeys(row.price for row in result.ranking)
    legend = [LegendEntry(price, shade) for price, shade in _PRICES.items() if price in found]
    with _axes("Points", height=4) as axes:
        if result.curve:
            xs = [least * (most / least) ** (step / 40) for step in range(41)]
            axes.plot(xs, list(map(result.curve.par, xs)), color=_MUTED, dashes=_DASHES[1], lw=1)
            legend.append(LegendEntry("par", _MUTED, _DASHES[1]))
        for row, cost in reversed(list(zip(result.ranking, costs, strict=True))):
            dot = {
                "boxstyle": "circle,pad=0.2",
                "fc": _PRICES[row.price or "unclear"],
                "ec": "w",
            }
            middle = {"ha": "center", "va": "center_baseline"}
            ink = "black" if row.price in (None, "unclear") else "white"
            axes.text(cost, row.score, f"{row.rank}", color=ink, size=9, bbox=dot, **middle)
        if most / least > 8:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 300 * least else (1,)))
            axes.xaxis.set_minor_locator(NullLocator())
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set(xlim=(least, most), ylim=(-0.04, 1.04))
        return Chart("Score against price; the numbers are ranks", _svg(axes), legend)
