"""The quick reference on a record sheet, worked out for one ship."""

from collections.abc import Iterator

from shipctl.model.statblock import Fact
from shipctl.rulesets.infinite_macabre.combat.fight import (
    BOOST_THRUST,
    CRIPPLED_COST,
    THRUST_COST,
    Ship,
)
from shipctl.rulesets.infinite_macabre.combat.hull import LEAST_DAMAGE
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES
from shipctl.rulesets.infinite_macabre.design.crew import ATTACK
from shipctl.rulesets.infinite_macabre.design.keys import by_chassis
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.events import EXCEPTIONAL

_ROOM = (
    "One or two seats, and no cargo.",
    "Four people, sharing bunks, and about 2 tons of cargo.",
    "Cabins for up to ten, and 50 tons of cargo.",
    "About a dozen crew, as many passengers, and a few hundred tons of cargo.",
    "Over a hundred crew, dozens of passengers, and about 2,000 tons of cargo.",
    "Thousands of people, smaller craft, or hundreds of thousands of tons of cargo.",
)


def reference(vessel: MacabreVessel, ship: Ship) -> Iterator[Fact]:
    house = vessel.house
    yield Fact("Room", by_chassis(_ROOM, vessel.design))
    yield Fact(
        "Pools",
        f"d{SIDES}s: {house.success_on} or more is a success, and {house.roll_again_on}-again. "
        f"{EXCEPTIONAL} successes are exceptional. With no dice, roll a chance die, which needs "
        f"a {SIDES}.",
    )
    yield Fact(
        "Attacks",
        "Dexterity + Firearms − Defense, which drops by 1 with each attack in a turn. Damage is "
        "successes + rating. Piercing cancels shields, then armor. Shields turn Structural to "
        "Superficial; armor removes the worst. A Structural or Critical hit does at least "
        f"{LEAST_DAMAGE} Superficial.",
    )
    yield Fact(
        "Hull",
        "Worst marks go to the left. On a full track a point worsens the lightest box. By the "
        f"last box: / is Crippled, and every order costs {CRIPPLED_COST} more Power; X is "
        "Disabled; * is Breaking Up, and vaporized in a round.",
    )
    yield Fact(
        "Damage Control",
        "Intelligence + Crafts. Each success clears a /, or else turns an X into a / that needs "
        "an extended repair. A * needs a dry dock.",
    )
    yield Fact(
        "Power",
        f"One expenditure a turn. {THRUST_COST} buys +{BOOST_THRUST} Thrust for a scene, or one "
        "afterburn. At 0, modules that use Capacitance are off. 1 returns each scene.",
    )
    yield Fact(
        "Flying",
        "One free move a turn, up to Thrust; closing from beyond Short stops there once. A ship "
        f"escapes at {house.escape_distance:,}. Evading: Dexterity + Drive + Silhouette cancels "
        "successes of a hit, which first rolls the dice that Defense took, and never gains by it. "
        f"A {SIDES} on its first die cannot be cancelled.",
    )
    yield Fact("Scans", "Wits + Composure + Sensors, −1 for each band beyond the sensors' own.")
    if vessel.stats["autopilot"]:
        dice = ship.build.roster.members[-1].dice(ATTACK)
        yield Fact("Autopilot", f"One action, with Systems + Maneuverability ({dice:,}) as traits.")
    if capacity := vessel.stat("mana_capacity"):
        yield Fact("Manadrive", f"Full at {capacity:,} Mana, it lies dormant until emptied.")
