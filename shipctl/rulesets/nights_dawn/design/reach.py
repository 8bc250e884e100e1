"""An engagement in which no weapon can ever come into reach."""

from collections.abc import Iterator

from shipctl.findings import Code, Finding, Severity
from shipctl.language.words import plural
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import state_value
from shipctl.rulesets.nights_dawn.design.distances import (
    FIRST_ANTIMATTER_LEG,
    FIRST_LEG,
    KM,
    SPEED_PER_GEE,
)
from shipctl.rulesets.nights_dawn.design.keys import Drive
from shipctl.rulesets.nights_dawn.design.starting_state import wasps_left
from shipctl.rulesets.nights_dawn.design.stats import GEES_PER_ENGINE, after_drains

OUT_OF_REACH = Code(
    "out_of_reach",
    Severity.WARNING,
    "No weapon can come into reach of an enemy before the turn limit, so nothing can be hit.",
    "shorten the `range`, raise `turns`, or give a ship `maneuvering` and engines to close with",
)


def check_reach(engagement: Engagement) -> Iterator[Finding]:
    scene, laser_range = engagement.scene, engagement.house.laser_range
    if scene.range is None or len(engagement.sides) < 2:
        return
    reach = max(_reach(placed, scene.turns, laser_range * KM) for placed in engagement.ships)
    if reach == 0 or reach >= scene.range:
        return
    closed = [
        max(_most_closed(placed, scene.turns) for placed in engagement.ships if placed.side == side)
        for side in range(len(engagement.sides))
    ]
    if reach + sum(sorted(closed)[-2:]) >= scene.range:
        return
    causes = dict.fromkeys(map(_why_adrift, engagement.ships))
    cause = " and ".join(causes)
    if "" in causes:
        cause = f"the ships cannot close that far in {plural(scene.turns, 'turn')}"
    message = (
        f"nobody can come into reach: the sides start {_exact_km(scene.range)} apart, weapons "
        f"reach {_exact_km(reach)}, and {cause}"
    )
    yield scene.finding(OUT_OF_REACH, "range", message)


def _exact_km(metres: int) -> str:
    """Not rounded, or a weapon that falls just short would seem to reach."""
    return f"{metres / KM:,.3f}".rstrip("0").removesuffix(".") + " km"


def _reach(placed: Placed, turns: int, laser_range: int) -> int:
    design = placed.vessel.design
    reach = laser_range if design.maser or design.xray else 0
    for battery in design.batteries:
        if wasps_left(placed.state, battery):
            leg = FIRST_ANTIMATTER_LEG if battery.drive == Drive.ANTIMATTER else FIRST_LEG
            reach = max(reach, leg * ((1 << turns) - 1))
    return reach


def _level(placed: Placed, word: str) -> int:
    return state_value(placed.state, word, placed.vessel.stat(word))


def _max_gees(placed: Placed) -> int:
    return after_drains(placed.vessel.design, _level(placed, "engines")) * GEES_PER_ENGINE


def _most_closed(placed: Placed, turns: int) -> int:
    """By the start of the last turn, at all the gees that it has, whatever they do to its crew."""
    added, most = _level(placed, "maneuvering"), _max_gees(placed)
    gained = sum(min(turn * added, most) * (turns - turn) for turn in range(1, turns))
    speed: int = placed.placement.speed
    return max(0, speed * (turns - 1) + gained * SPEED_PER_GEE)


def _why_adrift(placed: Placed) -> str:
    """Empty if it can accelerate."""
    if _level(placed, "maneuvering") == 0:
        return f'"{placed.vessel.name}" has maneuvering 0'
    return "" if _max_gees(placed) else f'"{placed.vessel.name}" has no effective engines'
