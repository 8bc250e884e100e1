"""An Infinite Macabre ship's card and record sheet."""

from collections.abc import Iterator

from shipctl.language.words import word_of
from shipctl.model.crew import traits_of
from shipctl.model.statblock import (
    MOST_BOXES,
    Box,
    CardTable,
    Fact,
    Rating,
    StatBlock,
    Track,
    countdown,
    table,
)
from shipctl.rulesets.infinite_macabre.combat.fight import Ship
from shipctl.rulesets.infinite_macabre.combat.hull import PENALTY_BOXES, box_penalty, marks
from shipctl.rulesets.infinite_macabre.combat.setup import ship_in_state
from shipctl.rulesets.infinite_macabre.design.bands import SCALES, Band, band_name, far_edge
from shipctl.rulesets.infinite_macabre.design.checks import LARGEST_CHASSIS, MOST_DOTS
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK, EVASION, REPAIR, SCAN
from shipctl.rulesets.infinite_macabre.design.keys import (
    ATTRIBUTES,
    SLOTS,
    Module,
    Share,
    by_chassis,
    dots,
)
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power
from shipctl.rulesets.infinite_macabre.telling.quick_reference import reference

_SIZES = ("fighter or shuttle", "small ship", "light ship", "mid-size ship", "capital ship")


def stat_block(vessel: MacabreVessel) -> StatBlock:
    design, ship = vessel.design, ship_in_state(vessel, vessel.state)
    return StatBlock(
        summary=f"{word_of(design.craft).capitalize()} {by_chassis(_SIZES, design)}",
        ratings=tuple(_ratings(vessel, ship)),
        facts=tuple(_facts(vessel, ship)),
        tables=(
            table("Weapons", ("Weapon", "Dice", "Damage", "Range", "Notes"), _weapons(ship)),
            table("Modules", ("Module", "Effect"), _modules(vessel)),
            _bands(vessel),
        ),
        tracks=tuple(_tracks(vessel, ship)),
        power=_slots(vessel),
        crew=_crew(vessel, ship),
        reference=tuple(reference(vessel)),
    )


def _figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def _listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def _ratings(vessel: MacabreVessel, ship: Ship) -> Iterator[Rating]:
    for word in ATTRIBUTES:
        rating = vessel.stat(word)
        drawn = rating <= LARGEST_CHASSIS
        scale = max(rating, MOST_DOTS)
        yield Rating(word.capitalize(), f"{rating:,}", "", rating * drawn, scale * drawn)
    yield Rating("Maneuver", _figure(vessel.stat("maneuverability")))
    for words in (("thrust",), ("silhouette",), ("defense",), ("armor", "shields")):
        built = "/".join(_figure(vessel.stat(word)) for word in words)
        now = "/".join(_figure(getattr(ship, word)) for word in words)
        yield Rating("/".join(words).title(), built, f"now {now}" * (now != built))


def _merit(shares: tuple[Share, ...]) -> str:
    total = dots(shares)
    owners = _listed(*(f"{share.name} {share.dots:,}" for share in shares if share.name))
    drawn = "•" * total if total <= 2 * MOST_DOTS else f"{total:,} dots"
    return f"{drawn} ({owners})" if owners else drawn


def _facts(vessel: MacabreVessel, ship: Ship) -> Iterator[Fact]:
    design, stat, roster = vessel.design, vessel.stat, ship.build.roster
    initiative = ship.build.initiative
    yield Fact("Initiative", f"d10 {'−' if initiative < 0 else '+'} {abs(initiative):,}")
    yield Fact("Actions", f"{len(roster.members)}")
    evasion = max(roster.dice(EVASION)[flyer] for flyer in roster.flyers) + ship.silhouette
    scan = max(roster.dice(SCAN)) + design.sensors
    repair = max(roster.dice(REPAIR))
    yield Fact(
        "Dice",
        f"evade {_figure(evasion)}, repair {_figure(repair)}, "
        f"scan {_figure(scan)} to {band_name(ship.sensor_band)}",
    )
    yield Fact("Cyber-defense", f"{stat('cyber_defense'):,}")
    if design.starship:
        aboard = f"owners +{stat('starship'):,} Initiative aboard"
        yield Fact("Starship", f"{_merit(design.starship)}; {aboard}")
    if design.manadrive:
        yield Fact("Manadrive", _merit(design.manadrive))


def _upkeep(module: Module) -> str:
    costs = {"Power": module.power, "Mana": module.mana}
    return " and ".join(f"{amount:,} {what}" for what, amount in costs.items() if amount)


def _weapons(ship: Ship) -> Iterator[tuple[object, ...]]:
    dice = max(ship.build.roster.dice(ATTACK))
    for module in (fitting.module for fitting in ship.weapons):
        assert module.damage
        damage = f"{module.damage.rating:,} {word_of(module.damage.grade).capitalize()}"
        piercing = f"piercing {module.piercing:,}" * bool(module.piercing)
        notes = _listed(piercing, _upkeep(module), module.notes)
        yield module.name, _figure(dice), damage, band_name(module.range), notes


def _modules(vessel: MacabreVessel) -> Iterator[tuple[object, ...]]:
    for module in vessel.design.modules:
        effects = _listed(
            *(f"{word.replace('_', ' ')} {rating:,}" for word, rating in module.effects.items()),
            "autopilot" * module.autopilot,
        )
        if effects or not module.damage:
            activation = f"activate for {_upkeep(module)}" if _upkeep(module) else ""
            notes = "" if module.damage else module.notes
            yield module.name, ": ".join(filter(None, [_listed(effects, activation), notes]))


def _bands(vessel: MacabreVessel) -> CardTable:
    scales = (
        (f"{word_of(setting).capitalize()} km", *SCALES[setting])
        for setting in vessel.design.craft.settings
    )
    thrust = ("Thrust", *map(far_edge, Band))
    return table("Range bands", ("Band", *map(band_name, Band)), (thrust, *scales))


def _tracks(vessel: MacabreVessel, ship: Ship) -> Iterator[Track]:
    yield _hull(ship)
    yield countdown("Power", full_power(vessel.design), ship.power)
    if capacity := vessel.stat("mana_capacity"):
        yield countdown("Mana", capacity, ship.mana, note=f"{vessel.stat('mana_per_day'):,} a day")


def _hull(ship: Ship) -> Track:
    boxes = ship.full_hit_points
    if boxes > MOST_BOXES:
        note = (
            f"{ship.superficial:,} Superficial, {ship.structural:,} Structural, "
            f"{ship.critical:,} Critical; −1 at 2 left, −2 at 1, −3 at 0"
        )
        return countdown("Hull", boxes, ship.hit_points, range(PENALTY_BOXES), note)
    penalties = map(box_penalty, reversed(range(boxes)))
    return Track(
        "Hull",
        tuple(
            Box(
                _figure(penalty) if penalty else "", mark, shaded=penalty < 0, threshold=penalty < 0
            )
            for penalty, mark in zip(penalties, marks(ship), strict=True)
        ),
        f"{boxes}" if ship.hit_points == boxes else f"{ship.hit_points} of {boxes} left",
    )


def _slots(vessel: MacabreVessel) -> CardTable:
    rows: list[tuple[object, ...]] = [
        (module.name, *(getattr(module, word) for word in SLOTS))
        for module in vessel.design.modules
    ]
    rows.append(("used", *(vessel.stat(f"{word}_used") for word in SLOTS)))
    rows.append(("available", *(vessel.stat(word) for word in SLOTS)))
    return table("Slots", ("Module", "Hard Points", "Capacitance", "Protocols"), rows)


def _crew(vessel: MacabreVessel, ship: Ship) -> CardTable:
    design = vessel.design
    rows = [
        (
            member.name + " (pilot)" * (number == ship.build.roster.pilot),
            *traits_of(member).values(),
        )
        for number, member in enumerate(design.crew)
    ]
    title = f"Crew, {len(rows)} of {vessel.stat('crew_positions'):,} positions"
    return table(title, ("Name", "Wits", "Dex", "Com", "Int", "Drive", "Firearms", "Crafts"), rows)
