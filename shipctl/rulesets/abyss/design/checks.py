"""Whether a ship is legal, lawful and likely."""

from collections.abc import Iterator

from shipctl import codes, limits
from shipctl.findings import Code, Finding, Severity
from shipctl.model.crew import check_crew, traits_of
from shipctl.rulesets.abyss.design.keys import Configuration, Role, Starship
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import ROUNDS

# R19.
HUMAN_MAXIMUMS = {"space_tactics": 100, "pnspd": 20}

WASTED_RATING = Code(
    "wasted_rating",
    Severity.WARNING,
    "Thrust needs a drive, and a weapon fires once a round at most.",
    "lower the rating to what the ship can use",
)
CODES = (WASTED_RATING,)


def check(vessel: AbyssVessel) -> Iterator[Finding]:
    ship = vessel.design
    yield from _check_drives(ship)
    yield from _check_crew(ship)
    if vessel.stat("weapons") > limits.WEAPONS:
        message = f"the limit is {limits.WEAPONS} weapons, with each `count`"
        yield ship.finding(codes.TOO_LARGE, "weapon", message)
    for weapon in ship.weapons:
        if weapon.shots > ROUNDS:
            message = f"only {ROUNDS} of its {weapon.shots:,} shots can be fired, one a round"
            yield weapon.finding(WASTED_RATING, "shots", message, f"write `shots {ROUNDS}`")


def _check_drives(ship: Starship) -> Iterator[Finding]:
    if ship.configuration == Configuration.A and ship.drives != 1:
        message = f"configuration A has exactly one drive, not {ship.drives:,}"
        help = "write `drives 1`, or change the configuration"
        yield ship.finding(codes.OVER_LIMIT, "drives configuration", message, help)
    if ship.rating("atmospheric_thrust") > ship.thrust:
        # R18.
        message = f"air can only slow a ship, and its thrust in space is {ship.thrust:,}"
        help = f"lower it to {ship.thrust:,} or less"
        yield ship.finding(codes.OVER_LIMIT, "atmospheric_thrust thrust", message, help)
    if ship.thrust and not ship.drives:
        message = f"with no drives, thrust {ship.thrust:,} gives no MP"
        yield ship.finding(WASTED_RATING, "drives thrust", message, "add a drive, or drop thrust")
    if ship.role == Role.CIVILIAN and ship.maneuver.gees and not ship.maneuver.detachable:
        message = "fixed maneuver drives are illegal on a civilian ship"
        help = f"write `maneuver {ship.maneuver.gees} detachable`"
        yield ship.finding(codes.ILLEGAL_EQUIPMENT, "maneuver role", message, help)


def _check_crew(ship: Starship) -> Iterator[Finding]:
    yield from check_crew(ship.crew, None)
    for member in ship.crew:
        for word, value in traits_of(member).items():
            if value > HUMAN_MAXIMUMS[word]:
                message = f"{word} {value:,} is above the human maximum of {HUMAN_MAXIMUMS[word]}"
                yield member.finding(codes.EXCEPTIONAL_CREW, word, message)
