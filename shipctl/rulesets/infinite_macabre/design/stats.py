"""The traits that follow from a ship's attributes, modules and pilot."""

from collections.abc import Sequence

from shipctl import limits
from shipctl.language.expressions import TRUTH, Type
from shipctl.model.vessel import Cost, Stat, StatValue, Vessel
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.crew import maneuverability, reflexes
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.infinite_macabre.design.keys import ATTRIBUTES, SLOTS, Craft, Starship, dots

MacabreVessel = Vessel[Starship, House]

# A module that waits to be activated counts, or a Power cost would hide it from a `require`.
STATS = (
    Stat("starship", "Its owners' dots in the Merit"),
    Stat("manadrive", "Its owners' dots in the Merit"),
    Stat("craft", "Where it can fly", Type(choices=Craft)),
    *(Stat(word, "The attribute") for word in ATTRIBUTES),
    Stat("hull_integrity", "Hull boxes: twice Chassis, and reinforcement"),
    Stat("power", "Twice Engine, and backup power"),
    Stat("thrust", "1 + Engine − Chassis + boosters, and at least 0"),
    Stat("maneuverability", "Propulsion − Chassis"),
    Stat("silhouette", "Thrust + Maneuverability"),
    Stat("defense", "The lower of the pilot's Wits and Dexterity + Silhouette, and at least 0"),
    Stat("cyber_defense", "The same as Systems"),
    Stat("armor", "Of all its modules"),
    Stat("shields", "Of all its modules"),
    Stat("sensor_band", "The farthest band that it scans without penalty", Type(choices=Band)),
    *(
        stat
        for word, attribute in SLOTS.items()
        for stat in (
            Stat(word, f"Slots: twice {attribute.capitalize()}"),
            Stat(f"{word}_used", "How many its modules take"),
        )
    ),
    Stat("crew_count", "Its crew, not counting an autopilot"),
    Stat("crew_positions", "The most crew that it can have: 2 to the power of Chassis"),
    Stat("autopilot", "Whether it has one", TRUTH),
    Stat("weapons", "How many of its modules are weapons"),
    Stat("dearest_module", "The points of its most costly module"),
    Stat("mana_per_day", "What its Manadrive makes"),
    Stat("mana_capacity", "What its Manadrive stores"),
)


def bare_thrust(ship: Starship) -> int:
    """Before boosters, which have to make up for any shortfall."""
    return 1 + ship.engine - ship.chassis


def hull_boxes(ship: Starship) -> int:
    """As a fight starts, before any module is activated."""
    return 2 * ship.chassis + ship.standing("hull_reinforcement")


def full_power(ship: Starship) -> int:
    """As a fight starts, before any module is activated."""
    return 2 * ship.engine + ship.standing("backup_power")


@rule
def sensor_band(dots: int) -> int:
    return max(0, min(dots - 1, Band.EXTREME))


def work_out_stats(ship: Starship, house: House, ledger: Sequence[Cost]) -> dict[str, StatValue]:
    thrust = max(0, bare_thrust(ship) + ship.total("boosters"))
    silhouette = thrust + maneuverability(ship)
    slots: dict[str, int] = {}
    for word, attribute in SLOTS.items():
        slots |= {word: 2 * ship.rating(attribute), f"{word}_used": ship.total(word)}
    return {
        "starship": dots(ship.starship),
        "manadrive": dots(ship.manadrive),
        "craft": ship.craft,
        **{word: ship.rating(word) for word in ATTRIBUTES},
        "hull_integrity": 2 * ship.chassis + ship.total("hull_reinforcement"),
        "power": 2 * ship.engine + ship.total("backup_power"),
        "thrust": thrust,
        "maneuverability": maneuverability(ship),
        "silhouette": silhouette,
        "defense": max(0, reflexes(ship) + silhouette),
        "cyber_defense": ship.systems,
        "armor": ship.total("armor"),
        "shields": ship.total("shields"),
        "sensor_band": Band(sensor_band(ship.sensors + ship.total("sensor_range"))),
        **slots,
        "crew_count": len(ship.crew),
        # A chassis far past the rules' cap would give a number too long to print.
        "crew_positions": min(1 << min(ship.chassis, 64), limits.RATING),
        "autopilot": bool(ship.total("autopilot")),
        "weapons": len(ship.weapons),
        "dearest_module": max((cost.points for cost in ledger if cost.key == "module"), default=0),
        "mana_per_day": dots(ship.manadrive),
        "mana_capacity": dots(ship.manadrive) * house.mana_days,
    }
