"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator
from itertools import count

from shipctl.language.words import plural, word_of
from shipctl.model.statblock import Fact
from shipctl.rulesets.nights_dawn.combat.blasts import against_pulses
from shipctl.rulesets.nights_dawn.combat.damage import (
    ARMOR_LOST,
    LEVELS_LOST,
    SYSTEM_BY_FACE,
    against_damage,
)
from shipctl.rulesets.nights_dawn.combat.defense import AGAINST_NUKES
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import Laser, laser_force
from shipctl.rulesets.nights_dawn.combat.movement import damage_per_gee
from shipctl.rulesets.nights_dawn.combat.orders.jump import JUMPING
from shipctl.rulesets.nights_dawn.combat.power import against_strain, max_gees
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, success_levels
from shipctl.rulesets.nights_dawn.design.distances import (
    FIRST_ANTIMATTER_LEG,
    FIRST_LEG,
    KM,
    SPEED_PER_GEE,
)
from shipctl.rulesets.nights_dawn.design.engagement import LIGHT_YEAR, SHORT_JUMP, recharge_minutes
from shipctl.rulesets.nights_dawn.design.keys import Drive, Duty, Payload
from shipctl.rulesets.nights_dawn.design.stats import (
    BLAST_KM_A_LEVEL,
    MASS_SENSE,
    STEALTH,
    VOIDHAWK_STEALTH,
    NightsDawnVessel,
)
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.rolls import best_bonus, d10, rarer_rolls, signed

LOST_FROM_ORBIT = 4
# Enough success levels to show where the steps between them settle.
_LEVELS_LISTED = 6


def reference(vessel: NightsDawnVessel, fight: Battle, ship: Ship) -> Iterator[Fact]:
    *listed, last, beyond = (
        next(total for total in count() if success_levels(total) == levels)
        for levels in range(1, _LEVELS_LISTED + 2)
    )
    yield Fact(
        "Rolls",
        f"d10 + attribute + skill; {TARGET_NUMBER} succeeds. Success levels (SL): one at "
        f"{', '.join(map(str, listed))} and {last}, then one more every {beyond - last}. "
        f"Perception is capped at {ship.levels[System.SENSORS]} SL, flying at "
        f"{ship.levels[System.MANEUVERING]}.",
    )
    rolls = (f"{word} {signed(bonus)}" for word, bonus in rarer_rolls(vessel, ship))
    yield Fact("Crew rolls", f"At best: {', '.join(rolls)}.")
    yield from _weapons(vessel, fight)
    yield Fact(
        "When damaged",
        f"A d10 picks a system: {', '.join(map(_faces, System))}. Then {d10(against_damage(ship))} "
        f"must reach {TARGET_NUMBER}, or that system drops by {LEVELS_LOST} (armor by "
        f"{ARMOR_LOST}). "
        "With no armor, the people aboard share half of all damage.",
    )
    yield Fact(
        "Toughness",
        f"Against an EMP, {d10(against_pulses(ship))} − the attack's SL. Against gravity wells and "
        f"repeated hard burns, {d10(against_strain(ship, 2 * ship.build.toughness, 0))}.",
    )
    yield from _drives(vessel, ship)
    yield from _fittings(vessel)


def _faces(system: System) -> str:
    faces = [face for face, picked in enumerate(SYSTEM_BY_FACE, 1) if picked == system]
    return f"{min(faces)}–{max(faces)} {word_of(system).replace('_', ' ')}"


def _weapons(vessel: NightsDawnVessel, fight: Battle) -> Iterator[Fact]:
    design, house = vessel.design, vessel.house
    if design.batteries:
        leg = f"{FIRST_LEG / KM:g} km"
        if any(battery.drive == Drive.ANTIMATTER for battery in design.batteries):
            leg += f" (antimatter {FIRST_ANTIMATTER_LEG / KM:g})"
        warheads = ", ".join(f"{battery.name} {battery.score}" for battery in design.batteries)
        yield Fact(
            "Salvos",
            "Hits are attack − defense, up to the wasps fired; each does its damage + SL − armor. "
            f"They fly {leg} at launch, and twice as far each turn. Warheads in each wasp: "
            f"{warheads}.",
        )
    if any(battery.duty != Duty.ATTACK for battery in design.batteries):
        yield Fact(
            "Screens",
            f"Defending uses a wasp for each that attacks, up to {house.largest_screen:,} a salvo.",
        )
    if any(battery.payload == Payload.NUKE for battery in design.batteries):
        yield Fact(
            "Nukes",
            f"Damage drops by {house.nuke_falloff:,} for each km past the first. They carry an "
            f"EMP. Wasps and space defense have +{AGAINST_NUKES} against them.",
        )
    lasers = [("maser", Laser.MASER, design.maser), ("x-ray", Laser.XRAY, design.xray)]
    from_orbit = [
        f"{word} {max(0, laser_force(fight, laser, levels, False) - levels * LOST_FROM_ORBIT):,}"
        for word, laser, levels in lasers
        if levels
    ]
    if from_orbit:
        yield Fact(
            "Lasers",
            f"A roll of {TARGET_NUMBER} hits, within {house.laser_range:,} km. Damage from orbit, "
            f"which most governments forbid: {', '.join(from_orbit)}.",
        )


def _drives(vessel: NightsDawnVessel, ship: Ship) -> Iterator[Fact]:
    build, engines = ship.build, vessel.stat("engines")
    if engines and vessel.stat("maneuvering"):
        yield Fact(
            "Thrust",
            f"It can rise by {ship.levels[System.MANEUVERING]} g a turn, to {max_gees(ship):,} g. "
            f"Each g adds {SPEED_PER_GEE} m a turn to speed. Above {build.safe_gees} g, each "
            f"person takes {damage_per_gee(ship)} × the whole thrust in damage each turn.",
        )
    if engines and not build.voidhawk:
        yield Fact(
            "Engine blast",
            f"If a natural 1 takes engines to 0, or they fail a roll at 0: {2 * build.blast:,} "
            f"damage to all aboard, {build.blast:,} within {BLAST_KM_A_LEVEL * engines:,} km.",
        )
    if longest := vessel.stat("jump_range"):
        short, middling, long = (
            recharge_minutes(jump * LIGHT_YEAR, longest * LIGHT_YEAR)
            for jump in (1, SHORT_JUMP, longest)
        )
        spared = f" beyond {build.redundancy}" if build.redundancy else ""
        strain = against_strain(ship, build.toughness, ship.rapid_jumps + 1)
        yield Fact(
            "Jump",
            f"{d10(best_bonus(ship, JUMPING))} − engine levels lost{spared}. Recharge: {short} "
            f"minutes under {SHORT_JUMP} ly, {middling} up to {longest / 2:g}, {long} up to "
            f"{longest}. If that is hastened, {d10(strain)} must reach {TARGET_NUMBER}, or the "
            "engines lose an effective level.",
        )


def _fittings(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship = vessel.design
    if ship.stealth:
        penalty = VOIDHAWK_STEALTH if ship.voidhawk else STEALTH
        yield Fact("Stealth", f"Scans for it are at −{penalty} while it runs on minimal power.")
    if ship.electronic_warfare:
        yield Fact(
            "Jamming",
            f"The target needs {ship.electronic_warfare:,} SL on Intelligence (doubled, or + "
            "communications) to filter it out. If a jammed ship fails a roll, the system that it "
            f"used is then at −{ship.electronic_warfare:,}.",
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
