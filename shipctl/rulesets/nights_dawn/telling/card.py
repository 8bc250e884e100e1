"""A Night's Dawn ship's card and record sheet."""

from collections.abc import Iterator

from shipctl.findings import plural
from shipctl.language.words import word_of
from shipctl.model.crew import pilot_of, traits_of
from shipctl.model.statblock import CardTable, Fact, Rating, StatBlock, Track, countdown, table
from shipctl.model.state import state_value
from shipctl.rulesets.nights_dawn.combat.orders.fire import GUNNERY
from shipctl.rulesets.nights_dawn.design.costs import spaceplane_ratings
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.keys import Drive, Duty, Payload
from shipctl.rulesets.nights_dawn.design.starting_state import hit_points, wasps_left
from shipctl.rulesets.nights_dawn.design.stats import (
    GEES_PER_ENGINE,
    NightsDawnVessel,
    after_drains,
    drains,
)
from shipctl.rulesets.nights_dawn.telling.quick_reference import reference


def stat_block(vessel: NightsDawnVessel) -> StatBlock:
    ship = vessel.design
    kind = "voidhawk" if ship.voidhawk else "Adamist ship"
    return StatBlock(
        summary=f"{word_of(ship.role).capitalize()} {kind}",
        ratings=tuple(_ratings(vessel)),
        facts=tuple(_facts(vessel)),
        tables=(table("Weapons", ("Weapon", "Roll", "Damage", "Notes"), _weapons(vessel)),),
        tracks=tuple(_tracks(vessel)),
        power=_power(vessel),
        crew=_crew(vessel),
        reference=tuple(reference(vessel)),
    )


def _effective_now(vessel: NightsDawnVessel) -> int:
    return after_drains(vessel.design, state_value(vessel.state, "engines", vessel.stat("engines")))


def _ratings(vessel: NightsDawnVessel) -> Iterator[Rating]:
    def rating(label: str, word: str, note: str = "") -> Rating:
        built = vessel.stat(word)
        now = state_value(vessel.state, word, built)
        return Rating(label, f"{built:,}", f"now {now:,}" if now != built else note)

    effective, engines = _effective_now(vessel), rating("Engines", "engines")
    yield rating("Armor", "armor")
    yield rating("Capacity", "damage_capacity")
    yield rating("Toughness", "toughness")
    notes = [engines.note, f"{effective:,} effective" * any(drains(vessel.design).values())]
    yield engines._replace(note=", ".join(filter(None, notes)))
    yield rating("Maneuver", "maneuvering")
    yield rating("Sensors", "sensors")
    yield rating("Life support", "life_support", f"{vessel.stat('people'):,} people")
    if vessel.design.voidhawk:
        yield rating("Mental", "mental")
    else:
        yield Rating("Space def.", f"{vessel.design.space_defense or '—'}")


def _facts(vessel: NightsDawnVessel) -> Iterator[Fact]:
    ship, stat = vessel.design, vessel.stat
    yield Fact("Initiative", f"d10 + {roster_of(vessel).initiative}")
    yield Fact("Actions", f"{len(roster_of(vessel).members)}")
    if ship.maneuvering and stat("max_gees"):
        now = _effective_now(vessel) * GEES_PER_ENGINE
        lowered = f" (now {now:,})" * (now != stat("max_gees"))
        yield Fact("Thrust", f"{stat('max_gees'):,} g{lowered}, {stat('safe_gees')} g safe")
    if ship.nodes:
        spare = f", redundancy {ship.nodes.redundancy}" if ship.nodes.redundancy else ""
        yield Fact("Jump", f"{stat('jump_range')} ly{spare}")
    fittings = [
        "antimatter engines" * ship.engines.antimatter,
        f"space defense +{stat('space_defense_level')}"
        * bool(ship.voidhawk and ship.space_defense),
        "stealth" * ship.stealth,
        f"electronic warfare {ship.electronic_warfare}" * bool(ship.electronic_warfare),
        plural(ship.lifeboats, "lifeboat") * bool(ship.lifeboats),
        plural(ship.zero_tau_pods, "zero-tau pod") * bool(ship.zero_tau_pods),
        plural(ship.drama_points, "drama point") * bool(ship.drama_points),
        f"{ship.complement:,} people" * bool(ship.complement),
    ]
    if any(fittings):
        yield Fact("Aboard", ", ".join(filter(None, fittings)))
    if hurt := state_value(vessel.state, "crew_damage", 0):
        yield Fact("Crew damage", f"{hurt} of {vessel.house.crew_life} each")
    for plane in ship.spaceplanes:
        ratings = spaceplane_ratings(ship, plane).items()
        listed = ", ".join(f"{word.replace('damage_', '')} {level:,}" for word, level in ratings)
        yield Fact("Spaceplane", f"{plane.name}: {listed}")


def _weapons(vessel: NightsDawnVessel) -> Iterator[tuple[object, ...]]:
    ship, house, roster = vessel.design, vessel.house, roster_of(vessel)
    programmer = max(roster.combat_wasp)
    gunner = roster.best(GUNNERY)
    for battery in ship.batteries:
        notes = [
            "EMP" if battery.payload == Payload.EMP else word_of(battery.payload),
            f"strips {house.explosive_strip} armor" * (battery.payload == Payload.EXPLOSIVE),
            "antimatter drive" * (battery.drive == Drive.ANTIMATTER),
            f"{word_of(battery.duty)} only" * (battery.duty != Duty.BOTH),
        ]
        yield (
            f"{battery.name} ×{battery.count:,}",
            f"+{battery.score + programmer}",
            house.damage_of(battery.payload) or "—",
            ", ".join(filter(None, notes)),
        )
    if ship.maser:
        organic = f"{ship.maser * house.maser_organic_damage:,} to a voidhawk"
        yield f"Maser {ship.maser}", f"+{gunner}", ship.maser * house.maser_damage, organic
    if ship.xray:
        armor = f"armor counts +{house.xray_armor}"
        yield f"X-ray {ship.xray}", f"+{gunner}", ship.xray * house.xray_damage, armor


def _tracks(vessel: NightsDawnVessel) -> Iterator[Track]:
    quarter, fifth = vessel.stat("quarter_capacity"), vessel.stat("fifth_capacity")
    capacity = vessel.design.damage_capacity
    yield countdown(
        "Damage capacity",
        capacity,
        hit_points(vessel, vessel.state),
        (quarter, fifth),
        f"−2 at {quarter:,}, −4 at {fifth:,}",
        step=25 if capacity > 200 else 10,
    )
    for battery in vessel.design.batteries:
        if battery.count:
            yield countdown(battery.name, battery.count, wasps_left(vessel.state, battery))


def _power(vessel: NightsDawnVessel) -> CardTable:
    rows = [
        ("engines", f"{vessel.stat('engines'):,}"),
        *((what, f"−{levels:,}") for what, levels in drains(vessel.design).items() if levels),
        ("effective", f"{vessel.stat('effective_engines'):,}"),
    ]
    return table("Power budget", ("System", "Levels"), rows)


def _crew(vessel: NightsDawnVessel) -> CardTable:
    crew, rows = vessel.design.crew, []
    for number, member in enumerate(crew):
        dexterity, intelligence, perception, *_ = (traits := traits_of(member)).values()
        skills = (
            f"{w.replace('_', ' ')} {level}" for w, level in list(traits.items())[3:] if level
        )
        name = member.name + " (pilot)" * (number == pilot_of(crew))
        rows.append((name, dexterity, intelligence, perception, ", ".join(skills)))
    return table("Crew", ("Name", "Dex", "Int", "Per", "Skills"), rows)
