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
        f"Once damaged, roll d% each turn. If that is over {ship.pilot.space_tactics:,} + the "
        "percentage of hull left, the ship only drifts and fires in that turn.",
    )
    yield Fact(
        "Thrust",
        f"{THRUST_COST} MP a point to accelerate, climb or dive, and {SPIN_COST} to start or stop "
        "a spin. Stopping a climb or dive costs as much as braking. All motion lasts until MP are "
        "spent to stop it. Each MP spent on dodge takes 1 off the chance to hit it that turn.",
    )
    yield Fact(
        "Steering",
        "A ship can steer once a turn. Its old and new speeds include slip, and the cost is "
        "rounded up. Thrust before or after never makes it cheaper. Up to the table's top safe "
        "speed, it can steer without slowing or stress.",
    )
    stress = (
        f"The load in G is its speed or the MP spent, whichever is more, ÷ {MP_PER_GEE}. Count "
        f"1/{ORDINARY_TURN_EASING} of an ordinary steer's MP; add all of an emergency steer's to "
        f"the load so far. At the turn's end, each G or part of one over {ship.structure:,} does "
        f"1d{house.stress_die} damage, ignoring armor."
    )
    if ship.maneuver.detachable:
        stress += (
            " If an overloaded ship spent maneuver MP, it loses those drives, and those MP no "
            "longer count."
        )
    yield Fact("Stress", stress)
    yield Fact(
        "To hit",
        f"The chance is BAC − {house.range_penalty:,} a hex − dodge − cover, and at most "
        f"{BEST_CHANCE}. Roll d% at or under it; at or under 1/{CRITICAL_ONE_IN} of it, the hit "
        "does maximum damage. Range is hexes + difference in height.",
    )
