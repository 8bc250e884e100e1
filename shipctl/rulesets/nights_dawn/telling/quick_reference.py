"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator

from shipctl.findings import plural
from shipctl.model.statblock import Fact
from shipctl.rulesets.nights_dawn.combat.orders.jump import JUMPING
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.engagement import LIGHT_YEAR, recharge_minutes
from shipctl.rulesets.nights_dawn.design.keys import Drive, Payload
from shipctl.rulesets.nights_dawn.design.stats import (
    BLAST_KM_A_LEVEL,
    MASS_SENSE,
    STEALTH,
    VOIDHAWK_STEALTH,
    NightsDawnVessel,
    engine_blast,
)

LOST_FROM_ORBIT = 4


def reference(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship = vessel.design
    yield Fact(
        "Rolls",
        "d10 + attribute + skill; 9 succeeds. Success levels (SL): one at 9, 11, 13, 15, 17 and "
        f"21, then one more every 3. Perception is capped at {ship.sensors} SL, flying at "
        f"{ship.maneuvering}.",
    )
    yield from _weapons(vessel)
    yield Fact(
        "When damaged",
        "d10: 1–2 armor, 3–4 engines, 5–6 life support, 7–8 maneuvering, 9–10 sensors. "
        f"Then d10 + {ship.toughness - ship.voidhawk} must reach 9, or it loses 2 (armor 10). "
        "With no armor, the people aboard share half of all damage.",
    )
    yield Fact(
        "Toughness",
        f"Against an EMP, d10 + {2 * ship.toughness - ship.voidhawk} − its SL. Against gravity "
        f"wells and repeated hard burns, d10 + {2 * ship.toughness + ship.voidhawk}.",
    )
    yield from _drives(vessel)
    yield from _fittings(vessel)


def _weapons(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship, house = vessel.design, vessel.house
    if ship.batteries:
        fast = any(battery.drive == Drive.ANTIMATTER for battery in ship.batteries)
        warheads = ", ".join(f"{battery.name} {battery.score}" for battery in ship.batteries)
        yield Fact(
            "Salvos",
            "Hits are attack − defense, up to the wasps fired; each does its damage + SL − armor. "
            f"They fly 1.2 km{' (antimatter 1.9)' * fast} at launch, doubling each turn. "
            f"Warheads a wasp: {warheads}.",
        )
    if any(battery.payload == Payload.NUKE for battery in ship.batteries):
        yield Fact(
            "Nukes",
            f"Lose {house.nuke_falloff:,} for each km past the first, carry an EMP, and give "
            "defending wasps and space defense +3.",
        )
    lasers = [("maser", ship.maser, house.maser_damage), ("x-ray", ship.xray, house.xray_damage)]
    from_orbit = [f"{w} {n * max(0, rate - LOST_FROM_ORBIT):,}" for w, n, rate in lasers if n]
    if from_orbit:
        yield Fact(
            "Lasers",
            f"9 to hit, within {house.laser_range:,} km. Damage from orbit, which most "
            f"governments forbid: {', '.join(from_orbit)}.",
        )


def _drives(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship, stat, engines = vessel.design, vessel.stat, vessel.design.engines
    if engines.level and ship.maneuvering:
        yield Fact(
            "Thrust",
            f"Up {ship.maneuvering} g a turn, to {stat('max_gees'):,} g; each adds 48 m a turn. "
            f"Above {stat('safe_gees')} g each person takes {'' if ship.voidhawk else '2 × '}the "
            "gees in damage a turn.",
        )
    if engines.level and not ship.voidhawk:
        blast, reach = engine_blast(ship), BLAST_KM_A_LEVEL * engines.level
        yield Fact(
            "Engine blast",
            "If a natural 1 takes engines to 0, or they fail a roll at 0: "
            f"{2 * blast:,} to all aboard, {blast:,} within {reach:,} km.",
        )
    if longest := stat("jump_range"):
        short, middling, long = (
            recharge_minutes(jump * LIGHT_YEAR, longest * LIGHT_YEAR) for jump in (1, 4, longest)
        )
        spared = f" beyond {stat('redundancy')}" if stat("redundancy") else ""
        yield Fact(
            "Jump",
            f"d10 + {roster_of(vessel).best(JUMPING)} − engine levels lost{spared}. "
            f"Recharge: {short} minutes under 4 ly, {middling} up to {longest / 2:g}, {long} up "
            f"to {longest}.",
        )


def _fittings(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship = vessel.design
    if ship.stealth:
        penalty = VOIDHAWK_STEALTH if ship.voidhawk else STEALTH
        yield Fact("Stealth", f"Scans for it are at −{penalty} while it runs on minimal power.")
    if ship.electronic_warfare:
        yield Fact(
            "Jamming",
            f"Filtering it takes {ship.electronic_warfare:,} SL on Intelligence (doubled, or + "
            f"communications). A failed roll under it leaves that system at "
            f"−{ship.electronic_warfare:,}.",
        )
    if ship.lifeboats:
        seats = plural(ship.lifeboats * vessel.house.lifeboat_seats, "seat")
        yield Fact("Lifeboats", f"{seats}, with a beacon and a week of air, water and food.")
    if ship.voidhawk:
        yield Fact(
            "Voidhawk",
            f"+{MASS_SENSE} to sense masses. Double damage in an atmosphere. It can shed its "
            "life-support ring and fly alone.",
        )
