"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator

from shipctl.model.statblock import Fact
from shipctl.rulesets.abyss.design.stats import AbyssVessel


def reference(vessel: AbyssVessel) -> Iterator[Fact]:
    ship, house = vessel.design, vessel.house
    yield Fact(
        "Control",
        f"Once damaged, roll d% each turn: over {ship.pilot.space_tactics:,} + the percentage of "
        "hull left, it gives no movement order.",
    )
    yield Fact(
        "Thrust",
        "1 MP a point to accelerate, climb, dive or dodge, and 1 to start or stop a spin. "
        "Stopping a climb or dive costs as braking. All motion lasts until it is paid off.",
    )
    yield Fact(
        "Turns",
        "Once a turn. Pay for the new momentum and the table's share of the old, rounded up.",
    )
    instead = " If it spent maneuver MP, it loses those drives instead." * ship.maneuver.detachable
    yield Fact(
        "Stress",
        f"G is half of its speed or of the MP spent, whichever is more. Each started G over "
        f"{ship.structure:,} does 1d{house.stress_die} past armor at the turn's end.{instead}",
    )
    yield Fact(
        "To hit",
        f"d% at or under BAC − {house.range_penalty:,} a hex − dodge − cover; 100 misses. At or "
        "under a tenth of that, the dice do their most. Range is hexes + difference in height.",
    )
