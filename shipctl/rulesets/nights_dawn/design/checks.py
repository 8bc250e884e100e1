"""Whether a ship is legal, lawful and likely."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Code, Finding, Severity
from shipctl.language.schema import Block
from shipctl.model.crew import check_crew
from shipctl.rulesets.nights_dawn.design.costs import (
    Purchase,
    purchases,
    spaceplane_ratings,
    started,
    third,
)
from shipctl.rulesets.nights_dawn.design.keys import BASE_SCORE, VOIDHAWK, Drive, Payload, Role
from shipctl.rulesets.nights_dawn.design.reach import OUT_OF_REACH
from shipctl.rulesets.nights_dawn.design.stats import (
    WASPS_PER_TOUGHNESS,
    NightsDawnVessel,
    drains,
    life_support_needed,
)

HUMAN_MAXIMUM = 6
PRIVATE_LASERS = 4
_POWER = "engines maser xray life_support zero_tau_pods complement"

UNDERPOWERED = Code(
    "underpowered",
    Severity.WARNING,
    "A ship whose effective engines are 0 cannot accelerate.",
    'add engines, or say why it needs none: allow underpowered "reason"',
)
NO_LIFE_SUPPORT = Code(
    "no_life_support",
    Severity.WARNING,
    "Listed crew need life support, which carries 20 people a level.",
    "add life_support",
)
UNARMED_DEFENSE = Code(
    "unarmed_defense",
    Severity.WARNING,
    "A space-defense system works through the ship's lasers and wasps.",
    "add a maser, an x-ray laser or wasps",
)
SPARE_CAPACITY = Code(
    "spare_capacity",
    Severity.NOTE,
    "Each line of the ledger is rounded up, so the rest of a part-used block is already paid for.",
    "take the rest",
)
CODES = (UNDERPOWERED, NO_LIFE_SUPPORT, UNARMED_DEFENSE, SPARE_CAPACITY, OUT_OF_REACH)


def check(vessel: NightsDawnVessel) -> Iterator[Finding]:
    yield from _check_kind(vessel)
    yield from _check_caps(vessel)
    yield from _check_power(vessel)
    yield from _check_people(vessel)
    yield from _check_spaceplanes(vessel)
    yield from _check_arms(vessel)
    yield from _note_rarities(vessel)
    yield from _note_spare_capacity(vessel)


def _check_kind(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    if not ship.voidhawk:
        if not ship.damage_capacity:
            message = f'"{ship.name}" has no `damage_capacity`'
            help = "add it: a shuttle has 50, a hauler 300"
            yield ship.finding(codes.MISSING_KEY, "damage_capacity", message, help)
        if ship.wrote("mental"):
            message = "only a voidhawk has a Mental Score"
            yield ship.finding(
                codes.BAD_VALUE, "mental", message, "remove it, or add `kind voidhawk`"
            )
        return
    if ship.engines.antimatter:
        message = "a voidhawk's engines are organs, and never antimatter"
        yield ship.finding(codes.OVER_LIMIT, "engines", message, "remove `antimatter`")
    for word, base in VOIDHAWK.items():
        if ship.rating(word) < base:
            message = f"a voidhawk's {word} is at least {base}"
            yield ship.finding(codes.OVER_LIMIT, word, message, f"leave it out: {base} is free")


def _check_caps(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    for word, cap in (("maneuvering", 20 if ship.voidhawk else 10), ("toughness", 15)):
        if ship.rating(word) > cap:
            message = f"{word} {ship.rating(word):,} is above the cap of {cap}"
            yield ship.finding(codes.OVER_LIMIT, word, message, f"lower it to {cap}")
    wasps, capacity = vessel.stat("wasps"), vessel.stat("wasp_capacity")
    if wasps > capacity:
        yield ship.finding(
            codes.OVER_LIMIT,
            "wasps toughness",
            f"toughness {ship.toughness} carries {capacity:,} wasps, not {wasps:,}",
            f"drop {wasps - capacity:,}, or raise it to {started(wasps, WASPS_PER_TOUGHNESS)}",
        )


def _check_power(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    if vessel.stat("effective_engines"):
        return
    taken = {what: levels for what, levels in drains(ship).items() if levels}
    listed = ", ".join(f"{what} {levels}" for what, levels in taken.items())
    if sum(taken.values()) > ship.engines.level:
        message = f"the drains ({listed}) are more than engines {ship.engines.level} can power"
        help = f"raise engines to {sum(taken.values())} or more"
        yield ship.finding(codes.OVER_LIMIT, _POWER, message, help)
    else:
        message = f"the drains ({listed}) leave no engines" if taken else "the ship has no engines"
        yield ship.finding(UNDERPOWERED, _POWER, message)


def _check_people(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship, people = vessel.design, vessel.stat("people")
    yield from check_crew(ship.crew, HUMAN_MAXIMUM)
    listed = len(ship.crew) if ship.wrote("crew") else 0
    if ship.wrote("complement") and ship.complement < listed:
        message = f"a complement of {ship.complement} is less than the {listed} crew listed"
        yield ship.finding(codes.BAD_VALUE, "complement crew", message, "the crew count toward it")
    if life_support_needed(ship) > ship.life_support:
        yield ship.finding(
            codes.OVER_LIMIT,
            "complement life_support zero_tau_pods",
            f"{ship.complement - ship.zero_tau_pods:,} people are outside the pods, and life "
            f"support carries {people:,}",
            f"raise life_support to {life_support_needed(ship):,}",
        )
    elif listed > people:
        message = f"{listed} crew are listed, and life support carries {people}"
        yield ship.finding(NO_LIFE_SUPPORT, "life_support crew", message)


def _check_spaceplanes(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    for plane in ship.spaceplanes:
        for word, level in spaceplane_ratings(ship, plane).items():
            cap = max(third(ship, word), ship.rating(word) // 2)
            if level > cap:
                message = f"this ship's spaceplane can have {word} {cap:,} at most"
                yield plane.finding(codes.OVER_LIMIT, word, message, f"lower it to {cap:,}")


def _check_arms(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    if ship.engines.antimatter and not ship.voidhawk:
        yield ship.finding(codes.ILLEGAL_EQUIPMENT, "engines", "antimatter engines are illegal")
    for battery in ship.batteries:
        if battery.payload == Payload.ANTIMATTER:
            yield battery.finding(
                codes.ILLEGAL_EQUIPMENT, "payload", "antimatter warheads are illegal"
            )
        elif battery.drive == Drive.ANTIMATTER:
            yield battery.finding(codes.ILLEGAL_EQUIPMENT, "drive", "antimatter drives are illegal")
    lasers = ship.maser + ship.xray
    if ship.role == Role.PRIVATE and lasers > PRIVATE_LASERS:
        message = f"{lasers:,} laser levels are illegal on a private ship, which may have 4"
        yield ship.finding(codes.ILLEGAL_EQUIPMENT, "maser xray role", message)
    if ship.space_defense and not lasers and not vessel.stat("wasps"):
        message = "space defense has neither lasers nor wasps to work with"
        yield ship.finding(UNARMED_DEFENSE, "space_defense maser xray wasps", message)


def _note_rarities(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship = vessel.design
    military = ship.role == Role.MILITARY
    of_adamists = (("maneuvering", 5, 10, "an Adamist"), ("toughness", 8, 15, "an Adamist"))
    whose = "a military ship" if military else "a private ship"
    for word, usual, cap, who in (
        ("armor", 200 if military else 100, None, whose),
        ("engines", 10 if military or ship.voidhawk else 5, None, whose),
        ("sensors", 5, None, "any ship"),
        *(() if ship.voidhawk else of_adamists),
    ):
        rating = ship.rating(word)
        if usual < rating <= (cap or rating):
            message = f"{word} above {usual} is rare on {who}"
            yield ship.finding(codes.UNUSUAL_RATING, f"{word} role", message)


def _note_spare_capacity(vessel: NightsDawnVessel) -> Iterator[Finding]:
    ship, house = vessel.design, vessel.house
    lines: list[tuple[Block, Purchase]] = [(ship, bought) for bought in purchases(ship, house)]
    defense = Purchase("space_defense", ship.space_defense, BASE_SCORE, house.score_per_point)
    lines.append((ship, defense))
    lines += ((b, Purchase("count", b.count, 0, house.wasps_per_group)) for b in ship.batteries)
    lines += (
        (b, Purchase("score", b.score, BASE_SCORE, house.score_per_point)) for b in ship.batteries
    )
    for owner, (word, rating, free, per_point) in lines:
        paid_for = free + started(rating - free, per_point) * per_point
        if rating < paid_for and rating > ship.base(word):
            message = f"{word} {rating:,} costs the same as {paid_for:,}"
            yield owner.finding(SPARE_CAPACITY, word, message, f"write `{word} {paid_for}`")
