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
        f"d{SIDES}s: {house.success_on} or more is a success, and each that reaches "
        f"{house.roll_again_on} adds a die. {EXCEPTIONAL} successes are exceptional. With no "
        f"dice, roll a chance die, which needs a {SIDES}.",
    )
    yield Fact(
        "Attacks",
        "Dexterity + Firearms − Defense, which drops by 1 with each attack in a turn. Damage is "
        "successes + rating. Piercing cancels shields, then armor. Shields turn Structural to "
        "Superficial; armor removes points, worst first. A Structural or Critical hit does at "
        f"least {LEAST_DAMAGE} Superficial.",
    )
    yield Fact(
        "Hull",
        "Worst marks go to the left. On a full track, each point worsens the lightest mark. With "
        f"/ in its last box the ship is Crippled, and every order costs {CRIPPLED_COST} more "
        "Power; with X, Disabled; with *, Breaking Up, and vaporized in a round.",
    )
    yield Fact(
        "Damage Control",
        "Intelligence + Crafts. Each success clears a /, or else turns an X into a / that needs "
        "an extended repair. A * needs a dry dock.",
    )
    yield Fact(
        "Power",
        f"Spend it on one thing a turn. {THRUST_COST} Power buys +{BOOST_THRUST} Thrust for a "
        "scene, or one afterburn. At 0, modules that use Capacitance are off. 1 Power returns "
        "each scene.",
    )
    yield Fact(
        "Flying",
        "One free move a turn, of a distance up to Thrust. A ship that closes from beyond Short "
        f"must end one move at Short. It escapes at distance {house.escape_distance:,}.",
    )
    yield Fact(
        "Evading",
        "When hit, the attacker also rolls the dice lost to Defense. Roll Dexterity + Drive + "
        "Silhouette: each success cancels one. The attack keeps no more successes than it first "
        f"had, and at least one if its first die was a {SIDES}.",
    )
    yield Fact("Scans", "Wits + Composure + Sensors, −1 for each band beyond the sensors' own.")
    if vessel.stats["autopilot"]:
        dice = ship.build.roster.members[-1].dice(ATTACK)
        yield Fact(
            "Autopilot",
            f"One action, with Systems + Maneuverability ({dice:,}) as its attribute + skill.",
        )
    if capacity := vessel.stat("mana_capacity"):
        yield Fact("Manadrive", f"Once it holds {capacity:,} Mana, it lies dormant until emptied.")
