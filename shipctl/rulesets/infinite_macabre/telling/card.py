"""An Infinite Macabre ship's card and record sheet."""

from collections.abc import Iterator

from shipctl.combat.events import signed
from shipctl.combat.fight import NEVER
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
from shipctl.model.state import state_value
from shipctl.rulesets.infinite_macabre.combat.fight import Fitting, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import PENALTY_BOXES, box_penalty, marks
from shipctl.rulesets.infinite_macabre.combat.modules import is_off
from shipctl.rulesets.infinite_macabre.combat.pools import (
    attack_pool,
    evasion_pool,
    repair_pool,
    scan_pool,
)
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES
from shipctl.rulesets.infinite_macabre.combat.setup import ship_in_state
from shipctl.rulesets.infinite_macabre.design.bands import SCALES, Band, band_name, far_edge
from shipctl.rulesets.infinite_macabre.design.checks import LARGEST_CHASSIS, MOST_DOTS
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK, EVASION, REPAIR, SCAN, Skill
from shipctl.rulesets.infinite_macabre.design.keys import (
    ATTRIBUTES,
    SLOTS,
    Module,
    Share,
    by_chassis,
    dots,
)
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power
from shipctl.rulesets.infinite_macabre.telling.events import graded
from shipctl.rulesets.infinite_macabre.telling.quick_reference import reference
from shipctl.rulesets.infinite_macabre.telling.standing import hull_condition

_SIZES = ("fighter or shuttle", "small ship", "light ship", "mid-size ship", "capital ship")
_POOLS = {ATTACK: attack_pool, EVASION: evasion_pool, REPAIR: repair_pool, SCAN: scan_pool}


def stat_block(vessel: MacabreVessel) -> StatBlock:
    design, ship = vessel.design, ship_in_state(vessel, vessel.state)
    return StatBlock(
        summary=f"{word_of(design.craft).capitalize()} {by_chassis(_SIZES, design)}",
        ratings=tuple(_ratings(vessel, ship)),
        facts=tuple(_facts(vessel, ship)),
        tables=(
            table("Weapons", ("Weapon", "Dice", "Damage", "Range", "Notes"), _weapons(ship)),
            table("Modules", ("Module", "Effect"), _modules(ship)),
            _bands(vessel),
        ),
        tracks=tuple(_tracks(vessel, ship)),
        power=_slots(vessel),
        crew=_crew(vessel, ship),
        reference=tuple(reference(vessel, ship)),
    )


def _figure(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def _listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def _ratings(vessel: MacabreVessel, ship: Ship) -> Iterator[Rating]:
    for word in ATTRIBUTES:
        rating = vessel.stat(word)
        if rating <= LARGEST_CHASSIS:
            yield Rating(word.capitalize(), f"{rating:,}", "", rating, max(rating, MOST_DOTS))
        else:
            yield Rating(word.capitalize(), f"{rating:,}")
    yield Rating("Maneuver", _figure(vessel.stat("maneuverability")))
    for words in (("thrust",), ("silhouette",), ("defense",), ("armor", "shields")):
        built = "/".join(_figure(vessel.stat(word)) for word in words)
        now = "/".join(_figure(getattr(ship, word)) for word in words)
        yield Rating("/".join(words).title(), built, "" if now == built else f"now {now}")


def _merit(shares: tuple[Share, ...]) -> str:
    total = dots(shares)
    owners = _listed(*(f"{share.name} {share.dots:,}" for share in shares if share.name))
    drawn = "•" * total if total <= 2 * MOST_DOTS else f"{total:,} dots"
    return f"{drawn} ({owners})" if owners else drawn


def _able(ship: Ship) -> list[int]:
    """The members who have an action, which an autopilot has only while it is running."""
    return [member for member, turn in enumerate(ship.last_acted) if turn != NEVER]


def _pools(ship: Ship, skill: Skill) -> dict[int, int]:
    """The dice of each member who can make the roll."""
    roster = ship.build.roster
    able = (member for member in _able(ship) if skill != EVASION or member in roster.flyers)
    return {member: _POOLS[skill](ship, roster.dice(skill)[member]) for member in able}


def _best_pool(ship: Ship, skill: Skill) -> str:
    pools = _pools(ship, skill)
    return _figure(max(pools.values())) if pools else "none"


def _own_weapons(ship: Ship) -> int:
    return sum(not weapon.improvised for weapon in ship.build.weapons)


def _gunners(ship: Ship) -> str:
    """A ship with several weapons needs the dice of more than its best gunner."""
    pools = _pools(ship, ATTACK)
    best = sorted(pools, key=pools.__getitem__, reverse=True)[: _own_weapons(ship)]
    return _listed(*(f"{ship.crew_names[member]} {_figure(pools[member])}" for member in best))


def _facts(vessel: MacabreVessel, ship: Ship) -> Iterator[Fact]:
    design, stat = vessel.design, vessel.stat
    yield Fact("Initiative", f"d{SIDES} {signed(ship.initiative_bonus)}")
    yield Fact("Actions", f"{len(_able(ship))}")
    hull = f" (all with {_figure(ship.penalty)} for the hull)" if ship.penalty else ""
    yield Fact(
        "Dice",
        f"evade {_best_pool(ship, EVASION)}, repair {_best_pool(ship, REPAIR)}, "
        f"scan {_best_pool(ship, SCAN)} to {band_name(ship.sensor_band)}{hull}",
    )
    if _own_weapons(ship) > 1 and len(_able(ship)) > 1:
        yield Fact("Gunners", _gunners(ship))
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
    for weapon in (fitting for fitting in ship.fittings if fitting.module.damage):
        module = weapon.module
        dice = "off" if is_off(ship, weapon) else _best_pool(ship, ATTACK)
        assert module.damage
        damage = f"{module.damage.rating:,} {word_of(module.damage.grade).capitalize()}"
        piercing = f"piercing {module.piercing:,}" if module.piercing else ""
        notes = _listed(piercing, _upkeep(module), module.notes)
        yield module.name, dice, damage, band_name(module.range), notes


def _what_is_off(ship: Ship, fitting: Fitting) -> str:
    if ship.power or not fitting.uses_capacitance:
        return ""
    off = (word for word in ("shields", "afterburner") if word in fitting.module.effects)
    return "now off" if fitting.powered else f"{' and '.join(off)} now off"


def _modules(ship: Ship) -> Iterator[tuple[object, ...]]:
    for fitting in ship.fittings:
        module = fitting.module
        effects = _listed(
            *(f"{word.replace('_', ' ')} {rating:,}" for word, rating in module.effects.items()),
            "autopilot" if module.autopilot else "",
        )
        if effects or not module.damage:
            activation = f"activate for {_upkeep(module)}" if _upkeep(module) else ""
            notes = "" if module.damage else module.notes
            effect = _listed(effects, activation, _what_is_off(ship, fitting))
            yield module.name, ": ".join(filter(None, [effect, notes]))


def _bands(vessel: MacabreVessel) -> CardTable:
    scales = (
        (f"{word_of(setting).capitalize()} km", *SCALES[setting])
        for setting in vessel.design.craft.settings
    )
    distances = ("Distance", *map(far_edge, Band))
    return table("Range bands", ("Band", *map(band_name, Band)), (distances, *scales))


def _tracks(vessel: MacabreVessel, ship: Ship) -> Iterator[Track]:
    yield _hull(ship, bool(state_value(vessel.state, "disabled", 0)))
    low_power = "" if ship.power else "Low Power"
    yield countdown("Power", full_power(vessel.design), ship.power, note=low_power)
    if capacity := vessel.stat("mana_capacity"):
        yield countdown("Mana", capacity, ship.mana, note=f"{vessel.stat('mana_per_day'):,} a day")


def _hull(ship: Ship, disabled: bool) -> Track:
    boxes = ship.full_hit_points
    marked = graded(ship.critical, ship.structural, ship.superficial)
    patched = f"{ship.patched:,} patched" if ship.patched else ""
    standing = _listed(marked, patched, "Disabled" if disabled else hull_condition(ship))
    if boxes > MOST_BOXES:
        steps = (f"{_figure(box_penalty(n))} at {n} left" for n in reversed(range(PENALTY_BOXES)))
        note = "; ".join(filter(None, [standing, _listed(*steps)]))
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
        f"{ship.hit_points} of {boxes} left; {standing}" if standing else f"{boxes}",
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
            f"{member.name} (pilot)" if number == ship.build.roster.pilot else member.name,
            *traits_of(member).values(),
        )
        for number, member in enumerate(design.crew)
    ]
    title = f"Crew, {len(rows)} of {vessel.stat('crew_positions'):,} positions"
    return table(title, ("Name", "Wits", "Dex", "Com", "Int", "Drive", "Firearms", "Crafts"), rows)
