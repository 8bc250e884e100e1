"""An Abyss ship's card and record sheet."""

from bisect import bisect_left
from collections.abc import Iterator

from shipctl.combat.events import signed
from shipctl.language.words import plural, word_of
from shipctl.model.statblock import CardTable, Fact, Rating, StatBlock, Track, countdown, table
from shipctl.model.state import state_value
from shipctl.rulesets.abyss.design.arcs import write_arcs
from shipctl.rulesets.abyss.design.keys import Configuration, Weapon
from shipctl.rulesets.abyss.design.rolls import (
    BEST_CHANCE,
    FIRING_ORDER_DIE,
    attack_chance,
    control_chance,
    firing_order_modifier,
    hull_for_sure_control,
    order_of_battle_bonus,
    stress_dice,
)
from shipctl.rulesets.abyss.design.starting_state import COURSE_STATES, ammunition_left, hit_points
from shipctl.rulesets.abyss.design.stats import AbyssVessel, engine_mp
from shipctl.rulesets.abyss.design.tables import (
    ABOUT,
    DEGREES_PER_POINT,
    MP_PER_GEE,
    ROUNDS,
    Axis,
    Method,
    braking_rate,
    can_turn,
    hexes_in_round,
    new_momentum_rate,
    old_momentum_share,
    ordinary_method,
    strain_of_turn,
    turn_cost,
    vulgar,
)
from shipctl.rulesets.abyss.telling.events import figure
from shipctl.rulesets.abyss.telling.quick_reference import reference

_KINDS = {Configuration.A: "fighter, configuration A", Configuration.B: "bomber, configuration B"}


def stat_block(vessel: AbyssVessel) -> StatBlock:
    ship = vessel.design
    crew = (
        (f"{one.name} (pilot)" if one is ship.pilot else one.name, one.space_tactics, one.pnspd)
        for one in ship.crew
    )
    return StatBlock(
        summary=f"{word_of(ship.role).capitalize()} {_KINDS.get(ship.configuration, 'ship')}",
        ratings=tuple(_ratings(vessel)),
        facts=tuple(_facts(vessel)),
        tables=(
            _weapons(vessel),
            _turn_costs(vessel),
            _five_rounds(),
        ),
        tracks=tuple(_tracks(vessel)),
        power=_pools(vessel),
        crew=table("Crew", ("Name", "Space Tactics", "PNSpd"), crew),
        reference=tuple(reference(vessel)),
    )


def _tracks(vessel: AbyssVessel) -> Iterator[Track]:
    yield countdown("Hull", vessel.design.hull, hit_points(vessel, vessel.state))
    for weapon in vessel.design.weapons:
        if weapon.ammunition is not None:
            yield countdown(weapon.name, weapon.carried, ammunition_left(vessel.state, weapon))


def _now(vessel: AbyssVessel, word: str) -> int:
    """Costs are printed for the ship as it stands, since that is how it will be flown."""
    return state_value(vessel.state, word, vessel.stat(word))


def _mp(vessel: AbyssVessel) -> tuple[int, int]:
    engines = engine_mp(vessel.design.thrust, _now(vessel, "drives"))
    return engines, MP_PER_GEE * _now(vessel, "maneuver")


def _ratings(vessel: AbyssVessel) -> Iterator[Rating]:
    def rating(word: str, unit: str = "", note: str = "") -> Rating:
        built, now = vessel.stat(word), _now(vessel, word)
        notes = [f"now {now:,}" if now != built else "", note]
        return Rating(word.title(), f"{built:,}{unit}", ", ".join(filter(None, notes)))

    engines, maneuver = _mp(vessel)
    yield rating("thrust", " G", f"{engines:,} MP")
    yield rating("maneuver", " G", f"{maneuver:,} MP")
    yield rating("structure", " G", f"to speed {vessel.stat('safe_speed'):,}")
    yield rating("drives")
    yield rating("hull")
    yield rating("armor")


def _facts(vessel: AbyssVessel) -> Iterator[Fact]:
    ship = vessel.design
    yield from _rolls(vessel)
    yield Fact("Brake, slip", f"{braking_rate(_now(vessel, 'drives'), ship.grav_plates)} MP each")
    yield Fact("Steer", _steering(vessel))
    if ship.atmospheric_thrust != ship.thrust:
        yield Fact("In atmosphere", f"thrust {ship.atmospheric_thrust:,} G")
    fittings = ["grav plates"] if ship.grav_plates else []
    if ship.maneuver.detachable:
        fittings.append("detachable maneuver drives")
    fittings += [part.name for part in ship.parts]
    if fittings:
        yield Fact("Aboard", ", ".join(fittings))
    if state_value(vessel.state, "disabled", 0):
        yield Fact("Now", "disabled")
    course = [found for found in vessel.state.values() if found.word in COURSE_STATES]
    if course:
        yield Fact("Course", ", ".join(f"{found.word} {figure(found.value)}" for found in course))


def _rolls(vessel: AbyssVessel) -> Iterator[Fact]:
    ship, skill = vessel.design, vessel.design.pilot.space_tactics
    yield Fact("Move order", f"d% + {order_of_battle_bonus(ship.computer, skill):,}")
    if ship.weapons:
        modifier = firing_order_modifier(ship.pilot.pnspd, ship.computer_speed)
        yield Fact("Fire order", f"d{FIRING_ORDER_DIE} {signed(modifier)}, low first")
        yield Fact("To hit", f"d% ≤ BAC − {vessel.house.range_penalty:,} a hex − dodge − cover")
    yield Fact("Control", _control(vessel))
    yield Fact("Stress", _stress(vessel))


def _control(vessel: AbyssVessel) -> str:
    full, skill = vessel.design.hull, vessel.design.pilot.space_tactics
    hull, sure = hit_points(vessel, vessel.state), hull_for_sure_control(skill, full)
    if sure <= 1:
        return "never lost"
    roll = f"d% ≤ {skill:,} + hull %"
    if hull < sure:
        return f"{roll}, now {control_chance(skill, hull, full):,}"
    return f"roll only below {sure:,} hull: {roll}"


def _stress(vessel: AbyssVessel) -> str:
    die = vessel.house.stress_die
    speed = sum(abs(state_value(vessel.state, word_of(axis), 0)) for axis in Axis)
    dice = stress_dice(speed, vessel.stat("safe_speed"))
    each = f"1d{die} per G over {vessel.design.structure:,}"
    return f"{each}, now {dice:,}d{die}" if dice else each


def _weapons(vessel: AbyssVessel) -> CardTable:
    def row(weapon: Weapon) -> tuple[object, ...]:
        farthest = attack_chance(weapon.bac, vessel.house.range_penalty, weapon.range, 0)
        reach = f"{weapon.range:,} ({max(0, min(farthest, BEST_CHANCE))}% there)"
        name = weapon.name if weapon.count == 1 else f"{weapon.count} × {weapon.name}"
        return (
            name,
            f"{weapon.bac:,}%",
            weapon.damage,
            reach,
            weapon.shots_a_turn,
            write_arcs(weapon.arc),
        )

    columns = ("Weapon", "BAC", "Damage", "Range", "Shots", "Arc")
    return table("Weapons", columns, map(row, vessel.design.weapons))


def _methods(vessel: AbyssVessel) -> list[int]:
    drives, maneuver = _now(vessel, "drives"), _now(vessel, "maneuver")
    return [m for m in (ordinary_method(drives), Method.EMERGENCY) if can_turn(m, drives, maneuver)]


def _steering(vessel: AbyssVessel) -> str:
    methods = _methods(vessel)
    if not methods:
        return "cannot: it can only slip and spin"
    rate, *others = map(new_momentum_rate, methods)
    only = "only in an emergency: " if methods == [Method.EMERGENCY] else ""
    cheaper = f" (emergency {others[0]})" if others else ""
    return f"{only}{rate} MP × new speed{cheaper} + share of old"


def _turn_costs(vessel: AbyssVessel) -> CardTable:
    angles, methods = range(1, ABOUT + 1), _methods(vessel)
    rows: list[list[object]] = []
    if methods:
        # A ship that has both ways to steer pays the same for its old speed in each.
        shares = (old_momentum_share(methods[0], points) for points in angles)
        rows.append(["Share of old speed", *map(vulgar, shares)])
    for method in methods:
        label = "Top safe speed" + (", emergency" if method == Method.EMERGENCY else "")
        rows.append([label, *(_fastest_safe(vessel, method, points) for points in angles)])
    columns = ("To steer by", *(f"{points * DEGREES_PER_POINT}°" for points in angles))
    return table("Turn costs", columns, rows)


def _fastest_safe(vessel: AbyssVessel, method: int, points: int) -> int:
    """The highest speed at which it can pay for the turn, and bear it, without slowing."""
    mp, safe = sum(_mp(vessel)), vessel.stat("safe_speed")

    def is_too_fast(speed: int) -> bool:
        cost = turn_cost(method, points, speed, speed)
        return cost > mp or strain_of_turn(method, cost, speed, 0) > safe

    return bisect_left(range(safe + 1), True, key=is_too_fast) - 1


def _five_rounds() -> CardTable:
    rounds = range(1, ROUNDS + 1)
    rows: list[list[object]] = [
        [f"Speed {speed}", *(hexes_in_round(speed, number) for number in rounds)]
        for speed in range(1, ROUNDS)
    ]
    rows.append([f"Each {ROUNDS} more", *["+1"] * ROUNDS])
    return table("Five rounds", ("Hexes in round", *map(str, rounds)), rows)


def _pools(vessel: AbyssVessel) -> CardTable:
    engines, maneuver = _mp(vessel)
    rows = [
        (f"engines ({plural(_now(vessel, 'drives'), 'drive')})", engines),
        ("maneuver drives", maneuver),
        ("safe to spend", min(engines + maneuver, vessel.stat("safe_speed"))),
    ]
    return table("Movement points", ("Pool", "MP a turn"), rows)
