"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator

from shipctl.model.statblock import Fact
from shipctl.rulesets.nights_dawn.stats import NightsDawnVessel


def reference(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship = vessel.design
    yield Fact(
        "Rolls",
        "d10 + attribute + skill; 9 succeeds. Success levels (SL): one at 9, 11, 13, 15, 17 and "
        "21, and then one more every 3.",
    )
    yield Fact(
        "Salvos",
        "Hits are attack − defense, up to the wasps fired. Each does its damage + SL − armor.",
    )
    yield Fact(
        "When damaged",
        "d10: 1–2 armor, 3–4 engines, 5–6 life support, 7–8 maneuvering, 9–10 sensors. "
        f"Then d10 + {ship.toughness - ship.voidhawk} must reach 9, or it loses 2 (armor 10).",
    )
