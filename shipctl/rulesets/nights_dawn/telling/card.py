"""A Night's Dawn ship's card and record sheet."""

from collections.abc import Iterator

from shipctl.combat.fight import NEVER
from shipctl.language.words import plural, word_of
from shipctl.model.crew import pilot_of, traits_of
from shipctl.model.statblock import CardTable, Fact, Rating, StatBlock, Track, countdown, table
from shipctl.model.state import state_value
from shipctl.rulesets.nights_dawn.combat import states
from shipctl.rulesets.nights_dawn.combat.attempts import initiative_bonus
from shipctl.rulesets.nights_dawn.combat.blasts import against_pulses
from shipctl.rulesets.nights_dawn.combat.damage import against_damage
from shipctl.rulesets.nights_dawn.combat.defense import screen_defense
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import Laser, laser_force
from shipctl.rulesets.nights_dawn.combat.orders.fire import GUNNERY
from shipctl.rulesets.nights_dawn.combat.orders.jump import JUMPING, jump_penalty
from shipctl.rulesets.nights_dawn.combat.power import effective_level, max_gees, on_backup_power
from shipctl.rulesets.nights_dawn.combat.rolls import PENALTY_AT_A_FIFTH, PENALTY_AT_A_QUARTER
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.design.costs import spaceplane_ratings
from shipctl.rulesets.nights_dawn.design.keys import Drive, Duty, Payload
from shipctl.rulesets.nights_dawn.design.stats import (
    NightsDawnVessel,
    drains,
)
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.quick_reference import reference
from shipctl.rulesets.nights_dawn.telling.rolls import alone, best_bonus, d10, defenses, signed

_SYSTEMS = {word_of(system) for system in System}


def stat_block(vessel: NightsDawnVessel) -> StatBlock:
    fight, ship = alone(vessel)
    kind = "voidhawk" if vessel.design.voidhawk else "Adamist ship"
    weapons = (*_batteries(fight, ship), *_lasers(vessel, fight, ship))
    return StatBlock(
        summary=f"{word_of(vessel.design.role).capitalize()} {kind}",
        ratings=tuple(_ratings(vessel, ship)),
        facts=(*_rolls(vessel, fight, ship), *_facts(vessel, fight, ship)),
        tables=(table("Weapons", ("Weapon", "Roll", "Damage", "Notes"), weapons),),
        tracks=tuple(_tracks(vessel, ship)),
        power=_power(vessel),
        crew=_crew(vessel),
        reference=tuple(reference(vessel, fight, ship)),
    )


def _ratings(vessel: NightsDawnVessel, ship: Ship) -> Iterator[Rating]:
    def rating(label: str, word: str, note: str = "") -> Rating:
        built = vessel.stat(word)
        now = state_value(vessel.state, word, built)
        note = f"now {now:,}" if now != built else note
        return Rating(label, f"{built:,}", note, blank=built > 0 and word in _SYSTEMS)

    engines = rating("Engines", "engines")
    effective = f"{effective_level(ship):,} effective" if ship.build.drains else ""
    yield rating("Armor", "armor")
    yield rating("Capacity", "damage_capacity")
    resists = f"{signed(against_damage(ship))}, EMP {signed(against_pulses(ship))}"
    yield rating("Toughness", "toughness", resists)
    yield engines._replace(note=", ".join(filter(None, [engines.note, effective])))
    yield rating("Maneuver", "maneuvering")
    yield rating("Sensors", "sensors")
    yield rating("Life support", "life_support", f"{vessel.stat('people'):,} people")
    if vessel.design.voidhawk:
        yield rating("Mental", "mental")
    else:
        yield Rating("Space def.", f"{vessel.design.space_defense or '—'}")


def _rolls(vessel: NightsDawnVessel, fight: Battle, ship: Ship) -> Iterator[Fact]:
    """The rarer ones are in the sheet's quick reference."""
    yield Fact("Initiative", d10(initiative_bonus(ship)))
    yield Fact("Actions", f"{sum(turn != NEVER for turn in ship.last_acted)}")
    yield Fact("Defense", defenses(fight, ship))
    if vessel.design.nodes:
        roll = d10(best_bonus(ship, JUMPING) - jump_penalty(ship))
        spare = f", redundancy {ship.build.redundancy}" if ship.build.redundancy else ""
        yield Fact("Jump", f"{roll}, {vessel.stat('jump_range')} ly{spare}")


def _facts(vessel: NightsDawnVessel, fight: Battle, ship: Ship) -> Iterator[Fact]:
    design, built = vessel.design, vessel.stat("max_gees")
    if design.maneuvering and built:
        lowered = "" if max_gees(ship) == built else f" (now {max_gees(ship):,})"
        yield Fact("Thrust", f"{built:,} g{lowered}, {ship.build.safe_gees} g safe")
    if fittings := ", ".join(_fittings(vessel, ship)):
        yield Fact("Aboard", fittings)
    if troubles := ", ".join(_troubles(vessel, fight, ship)):
        yield Fact("Now", troubles)
    if hurt := states.crew_damage.read(fight, ship):
        yield Fact("Crew damage", f"{hurt:g} of {vessel.house.crew_life} each")
    for plane in design.spaceplanes:
        ratings = spaceplane_ratings(design, plane).items()
        listed = ", ".join(f"{word.replace('damage_', '')} {level:,}" for word, level in ratings)
        yield Fact("Spaceplane", f"{plane.name}: {listed}")
    if price := vessel.stat("price"):
        yield Fact("Price", f"${price:,}")


def _fittings(vessel: NightsDawnVessel, ship: Ship) -> Iterator[str]:
    design = vessel.design
    if design.engines.antimatter:
        yield "antimatter engines"
    if design.voidhawk and design.space_defense:
        yield f"space defense +{ship.build.space_defense_level}"
    if design.stealth:
        yield "stealth"
    if design.electronic_warfare:
        yield f"electronic warfare {design.electronic_warfare}"
    if ship.build.lifeboats < design.lifeboats:
        yield f"{plural(ship.build.lifeboats, 'lifeboat')} left of {design.lifeboats:,}"
    elif design.lifeboats:
        yield plural(design.lifeboats, "lifeboat")
    if design.zero_tau_pods:
        yield plural(design.zero_tau_pods, "zero-tau pod")
    if design.complement:
        yield f"{design.complement:,} people"


def _troubles(vessel: NightsDawnVessel, fight: Battle, ship: Ship) -> Iterator[str]:
    if state_value(vessel.state, "disabled", 0):
        yield "disabled"
    if ship.faded:
        yield f"lasers, jammers and space defense faded by {plural(ship.faded, 'level')}"
    if ship.penalty:
        yield f"{signed(ship.penalty)} for damage (in the rolls)"
    if turns := int(states.offline.read(fight, ship)):
        yield f"offline for {plural(turns, 'turn')}"
    if states.crisis.read(fight, ship):
        yield "life-support crisis"
    if ship.rapid_jumps:
        yield plural(ship.rapid_jumps, "rapid jump")
    if ship.off_course:
        yield "off course"


def _batteries(fight: Battle, ship: Ship) -> Iterator[tuple[object, ...]]:
    for rack in ship.racks:
        battery = rack.battery
        attack = signed(attack_bonus(rack, ship.combat_wasp, ship.penalty))
        screen = signed(screen_defense(fight, ship, rack, False))
        notes = ["EMP" if battery.payload == Payload.EMP else word_of(battery.payload)]
        if battery.payload == Payload.EXPLOSIVE:
            notes.append(f"strips {fight.house.explosive_strip} armor")
        if battery.drive == Drive.ANTIMATTER:
            notes.append("antimatter drive")
        if battery.duty != Duty.BOTH:
            notes.append(f"{word_of(battery.duty)} only")
        elif len(ship.screens) > 1:
            # A ship's only screen is given under Defense.
            notes.append(f"defends at {screen}")
        roll = screen if battery.duty == Duty.DEFENSE else attack
        yield f"{battery.name} ×{battery.count:,}", roll, rack.damage or "—", ", ".join(notes)


def _lasers(vessel: NightsDawnVessel, fight: Battle, ship: Ship) -> Iterator[tuple[object, ...]]:
    roll = signed(best_bonus(ship, GUNNERY))
    if levels := vessel.design.maser:
        now = on_backup_power(ship, levels)
        organic = f"{laser_force(fight, Laser.MASER, now, True):,} to a voidhawk"
        yield f"Maser {levels}", roll, laser_force(fight, Laser.MASER, now, False), organic
    if levels := vessel.design.xray:
        now = on_backup_power(ship, levels)
        armor = f"armor counts +{fight.house.xray_armor}"
        yield f"X-ray {levels}", roll, laser_force(fight, Laser.XRAY, now, False), armor


def _tracks(vessel: NightsDawnVessel, ship: Ship) -> Iterator[Track]:
    quarter, fifth = vessel.stat("quarter_capacity"), vessel.stat("fifth_capacity")
    yield countdown(
        "Damage capacity",
        ship.full_hit_points,
        ship.hit_points,
        (quarter, fifth),
        f"{signed(PENALTY_AT_A_QUARTER)} at {quarter:,}, {signed(PENALTY_AT_A_FIFTH)} at {fifth:,}",
        step=25 if ship.full_hit_points > 200 else 10,
    )
    for rack in ship.racks:
        if rack.battery.count:
            yield countdown(rack.battery.name, rack.battery.count, rack.wasps)
    if drama_points := vessel.design.drama_points:
        yield countdown("Drama points", drama_points, ship.drama_points)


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
        traits = dict(traits_of(member))
        attributes = [traits.pop(word) for word in ("dexterity", "intelligence", "perception")]
        skills = (f"{word.replace('_', ' ')} {level}" for word, level in traits.items() if level)
        name = f"{member.name} (pilot)" if number == pilot_of(crew) else member.name
        rows.append((name, *attributes, ", ".join(skills)))
    return table("Crew", ("Name", "Dex", "Int", "Per", "Skills"), rows)
