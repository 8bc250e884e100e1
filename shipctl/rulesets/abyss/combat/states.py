"""A ship's states, as conditions, `state` blocks and results name them."""

from shipctl.combat import lasting
from shipctl.language.expressions import TRUTH
from shipctl.language.values import SIGNED, WHOLE, whole
from shipctl.model.engagement import GoalKind
from shipctl.model.losses import rating
from shipctl.model.state import Lasting, state
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, speed_of
from shipctl.rulesets.abyss.combat.hexes import degrees_off
from shipctl.rulesets.abyss.combat.outlook import is_cornered, is_helpless
from shipctl.rulesets.abyss.design.keys import GEES
from shipctl.rulesets.abyss.design.repairs import ammunition_price, carried
from shipctl.rulesets.abyss.design.starting_state import DEGREES
from shipctl.rulesets.abyss.design.stats import IN_GEES
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT, MP_PER_GEE, Axis

# In every game.
DISABLED = lasting.disabled


@state("Its column on the map", SIGNED)
def q(fight: Battle, ship: Ship) -> int:
    return ship.q


@state("Its row on the map; heading 0 lowers it", SIGNED)
def r(fight: Battle, ship: Ship) -> int:
    return ship.r


@state("Levels above the 0-plane", SIGNED)
def height(fight: Battle, ship: Ship) -> int:
    return ship.height


@state("The line of its momentum, in degrees clockwise", DEGREES)
def heading(fight: Battle, ship: Ship) -> int:
    return ship.heading * DEGREES_PER_POINT


@state("Where its bow points, in degrees clockwise", DEGREES)
def facing(fight: Battle, ship: Ship) -> int:
    return ship.facing * DEGREES_PER_POINT


@state("Hexes a turn along its heading", SIGNED)
def momentum(fight: Battle, ship: Ship) -> int:
    return ship.motion[Axis.MOMENTUM]


@state("Hexes a turn to the right of its heading", SIGNED)
def slip(fight: Battle, ship: Ship) -> int:
    return ship.motion[Axis.SLIP]


@state("Levels a turn upward", SIGNED)
def climb(fight: Battle, ship: Ship) -> int:
    return ship.motion[Axis.CLIMB]


@state("The sizes of momentum, slip and climb, added up")
def speed(fight: Battle, ship: Ship) -> int:
    return speed_of(ship)


@state("Hex sides a turn that its facing turns: 1 right, −1 left", whole(-1, 1))
def spin(fight: Battle, ship: Ship) -> int:
    return ship.spin


@state("What is left of it", WHOLE, lasts=rating("hull"))
def hull(fight: Battle, ship: Ship) -> int:
    return ship.hit_points


@state("Drives that work; with none it has no engine MP", WHOLE, lasts=rating("drives"))
def drives(fight: Battle, ship: Ship) -> int:
    return ship.build.drives


@state(
    "Its maneuver drives; 0 once they have detached", GEES, type=IN_GEES, lasts=rating("maneuver")
)
def maneuver(fight: Battle, ship: Ship) -> int:
    return ship.maneuver


@state("Movement points left this turn, in both pools")
def mp(fight: Battle, ship: Ship) -> int:
    return ship.mp


@state("This turn's peak load", type=IN_GEES)
def gees(fight: Battle, ship: Ship) -> float:
    return ship.load / MP_PER_GEE


@state("What comes off attacks on it this turn")
def dodge(fight: Battle, ship: Ship) -> int:
    return ship.dodge


@state("How many of its weapons can do harm")
def weapons(fight: Battle, ship: Ship) -> int:
    count = 0
    for gun in ship.guns:
        if gun.ammunition > 0 and gun.mount.bac > 0 and gun.mount.most > 0:
            count += gun.mount.count
    return count


def _ammunition_by_weapon(fight: Battle, ship: Ship) -> dict[str, int]:
    return {gun.mount.name: gun.ammunition for gun in ship.guns if gun.mount.limited}


@state(
    "Shots left for the weapons that can run out; set weapon by weapon",
    WHOLE,
    by_part=True,
    lasts=Lasting(carried, "spent", _ammunition_by_weapon, ammunition_price),
)
def ammunition(fight: Battle, ship: Ship) -> int:
    left = 0
    for gun in ship.guns:
        if gun.mount.limited:
            left += gun.ammunition
    return left


@state(
    "Whether it can do no harm, or its goal is to escape or survive and it can still get away",
    type=TRUTH,
    flag=True,
    in_results=False,
)
def should_flee(fight: Battle, ship: Ship) -> bool:
    if is_helpless(fight, ship):
        return True
    return (ship.escaping or ship.side.goal == GoalKind.SURVIVE) and not is_cornered(fight, ship)


@state("Degrees off the observer's facing, from 0 to 180", relative=True)
def bearing(fight: Battle, ship: Ship) -> float:
    return degrees_off(ship.q - fight.actor.q, ship.r - fight.actor.r, fight.actor.facing)
