"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator

from shipctl.model.statblock import Fact
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE, CRITICAL_ONE_IN
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import (
    MP_PER_GEE,
    ORDINARY_TURN_EASING,
    SPIN_COST,
    THRUST_COST,
)


def reference(vessel: AbyssVessel) -> Iterator[Fact]:
    ship, house = vessel.design, vessel.house
    yield Fact(
        "Control",
        f"Once damaged, roll d% each turn: over {ship.pilot.space_tactics:,} + the percentage of "
        "hull left, it gives no movement order.",
    )
    yield Fact(
        "Thrust",
        f"{THRUST_COST} MP a point to accelerate, climb or dive, and {SPIN_COST} to start or stop "
        "a spin. Stopping a climb or dive costs as braking. All motion lasts until it is paid "
        "off. Each MP spent on dodge is a point of it for the turn.",
    )
    yield Fact(
        "Turns",
        "Once a turn. Pay for the new speed and the table's share of the old, slip included, "
        "rounded up. Thrust before or after never makes that cheaper.",
    )
    stress = (
        f"G is its speed or the MP spent, whichever is more, ÷ {MP_PER_GEE}. An ordinary turn's MP "
        f"count 1/{ORDINARY_TURN_EASING}; an emergency turn's go on top of the load so far. Each "
        f"started G over {ship.structure:,} does 1d{house.stress_die} past armor at the turn's end."
    )
    if ship.maneuver.detachable:
        stress += " If it spent maneuver MP, those drives tear away and take off as much load."
    yield Fact("Stress", stress)
    yield Fact(
        "To hit",
        f"d% at or under BAC − {house.range_penalty:,} a hex − dodge − cover; over {BEST_CHANCE} "
        f"misses. At or under 1/{CRITICAL_ONE_IN} of that, the dice do their most. Range is hexes "
        "+ difference in height.",
    )
