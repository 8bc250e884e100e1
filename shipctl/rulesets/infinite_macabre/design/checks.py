"""Whether a ship is legal, honestly priced and small enough to roll for."""

from collections.abc import Iterator

from shipctl import codes, limits
from shipctl.findings import Code, Finding, Severity
from shipctl.model.crew import check_crew
from shipctl.rulesets.infinite_macabre.design.costs import list_price
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK, EVASION, REPAIR, SCAN, roster_of
from shipctl.rulesets.infinite_macabre.design.keys import ATTRIBUTES, SLOTS, Module
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power

MOST_DOTS = 5
LARGEST_CHASSIS = 10
USUAL_DEFENSE = 8

NOT_FOR_PLAYERS = Code(
    "not_for_players",
    Severity.WARNING,
    "A chassis of 6 to 10 needs a staff of hundreds, and is beyond the scale of players' ships.",
    'lower it to 5, or say whose it is: allow not_for_players "reason"',
)
STAT_MISMATCH = Code(
    "stat_mismatch",
    Severity.ERROR,
    "A stat that a ship lists, such as `thrust`, must match the one that its ratings give.",
    "correct the claim or the ship",
    playable=True,
)
UNPAYABLE = Code(
    "unpayable",
    Severity.WARNING,
    "A module that costs more Power or Mana than its ship can hold can never be used.",
    "lower what it costs, or give the ship more",
)
CODES = (NOT_FOR_PLAYERS, STAT_MISMATCH, UNPAYABLE)


def check(vessel: MacabreVessel) -> Iterator[Finding]:
    yield from _check_merits(vessel)
    yield from _check_attributes(vessel)
    yield from check_crew(vessel.design.crew, MOST_DOTS)
    for module in vessel.design.modules:
        if not module.doubts:
            yield from _check_module(module, vessel)
            if module.power or module.mana:
                yield from _check_payable(module, vessel)
    yield from _check_claims(vessel)
    yield from _check_room(vessel)
    yield from _check_size(vessel)
    if (defense := vessel.stat("defense")) > USUAL_DEFENSE:
        message = f"Defense {defense:,} leaves most gunners a chance die"
        rests_on = "propulsion engine chassis systems module crew"
        yield vessel.design.finding(codes.UNUSUAL_RATING, rests_on, message)


def _check_merits(vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    if ship.manadrive and not ship.starship:
        message = "a Manadrive needs the Starship Merit"
        yield ship.finding(codes.MISSING_KEY, "manadrive starship", message, "add: starship N")
    if (dots := vessel.stat("manadrive")) > MOST_DOTS:
        message = f"a Manadrive has {MOST_DOTS} dots at most, not {dots:,}"
        yield ship.finding(codes.OVER_LIMIT, "manadrive", message, f"drop {dots - MOST_DOTS:,}")


def _check_attributes(vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    for word in ATTRIBUTES:
        rating, most = ship.rating(word), LARGEST_CHASSIS if word == "chassis" else MOST_DOTS
        if not 1 <= rating <= most:
            help = f"lower it to {MOST_DOTS}" if rating else "raise it to 1"
            message = f"{word} {rating:,} is outside 1 to {most}"
            yield ship.finding(codes.OVER_LIMIT, word, message, help)
        elif rating > MOST_DOTS:
            yield ship.finding(NOT_FOR_PLAYERS, word, f"chassis {rating} is not for players")


def _check_module(module: Module, vessel: MacabreVessel) -> Iterator[Finding]:
    if module.damage is None and (module.wrote("range") or module.wrote("piercing")):
        message = f'only a weapon has range or piercing, and "{module.name}" has no `damage`'
        yield module.finding(codes.MISSING_KEY, "range piercing", message, "add: damage N")
    for word in filter(module.wrote, ("cost", *SLOTS)):
        listed = (
            list_price(module, vessel.house)[0] if word == "cost" else module.listed_slots[word]
        )
        if (stated := getattr(module, word)) < listed:
            message = f'"{module.name}" states {word} {stated:,}, and the list gives {listed:,}'
            yield module.finding(codes.UNDERPRICED, word, message)


def _check_payable(module: Module, vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    # Backup power that has to be activated can pay for other modules, but not for its own.
    others = (other for other in ship.modules if other.switched and other is not module)
    power = full_power(ship) + sum(other.backup_power for other in others)
    stores = (
        ("power", module.power, power, "engine"),
        ("mana", module.mana, vessel.stat("mana_capacity"), "manadrive"),
    )
    for word, cost, most, source in stores:
        if cost > most:
            yield UNPAYABLE.at(
                module.where(word),
                f'"{module.name}" can never be used: it costs {cost:,} {word.capitalize()}, '
                f"and the ship holds {most:,}",
                f"lower its `{word}`, or raise `{source}`",
                (source, "module"),
            )


def _check_claims(vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    for word in ship.CLAIMS:
        claim, stat = getattr(ship, f"stated_{word}"), vessel.stat(word)
        if claim is not None and claim != stat:
            message = f'"{ship.name}" claims {word} {claim:,} but has {stat:,}'
            help = f"write `{word} {stat}`, or remove the line: it follows from the ship's ratings"
            yield STAT_MISMATCH.at(ship.where(word), message, help)


def _check_room(vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    for word, attribute in SLOTS.items():
        used, slots, rating = vessel.stat(f"{word}_used"), vessel.stat(word), ship.rating(attribute)
        # An attribute of 0 is a finding already.
        if rating and used > slots:
            yield ship.finding(
                codes.OVER_LIMIT,
                f"{attribute} module",
                f"the modules take {used:,} {word.replace('_', ' ')}, "
                f"and {attribute} {rating:,} gives {slots:,}",
                f"free {used - slots:,}, or raise {attribute}",
            )
    if ship.chassis and len(ship.crew) > (positions := vessel.stat("crew_positions")):
        message = f"chassis {ship.chassis} has {positions} crew positions, not {len(ship.crew)}"
        help = f"drop {len(ship.crew) - positions}, or raise chassis"
        yield ship.finding(codes.OVER_LIMIT, "chassis crew", message, help)


def _check_size(vessel: MacabreVessel) -> Iterator[Finding]:
    ship = vessel.design
    if len(ship.weapons) > limits.WEAPONS:
        message = f"the limit is {limits.WEAPONS} weapons a ship"
        yield codes.TOO_LARGE.at(ship.weapons[limits.WEAPONS].place, message)
    roster = roster_of(ship)
    pools = {
        "an attack": max(roster.dice(ATTACK)),
        "a repair": max(roster.dice(REPAIR)),
        "a scan": max(roster.dice(SCAN)) + ship.sensors,
        # One more for a boost.
        "an evasion": max(roster.dice(EVASION)) + vessel.stat("silhouette") + 1,
    }
    what = max(pools, key=pools.__getitem__)
    if pools[what] > limits.DICE:
        message = (
            f'the limit is {limits.DICE:,} dice a roll, and {what} by "{ship.name}" '
            f"can take {pools[what]:,}"
        )
        yield codes.TOO_LARGE.at(ship.place, message, "lower the ratings that make up the pool")
