"""The events of the orders that are not attacks: the crew's roll, and what comes of it."""

from typing import NamedTuple

from shipctl.combat.events import Roll
from shipctl.language.words import plural
from shipctl.rulesets.nights_dawn.combat.rolls import success_levels
from shipctl.rulesets.nights_dawn.design.distances import SPEED_PER_GEE
from shipctl.rulesets.nights_dawn.telling.wording import against, metres, spaced, succeeded

_ATTEMPTS = {
    "laser": "  To hit, by {crew}",
    "reckon": "{who} has no sensors, and must reckon where to aim",
    "scan": "{who} scans",
    "present": "{who} turns the ship",
    "evade": "{who} makes for cover",
    "program": "{who} programs the autopilot",
    "jump": "{who} lines up a jump",
    "hasten": "{who} hastens the recharge",
    "push": "{who} pushes the engines",
    "reboot": "{who} tries a reboot",
    "stabilize": "{who} works on life support",
    "filter": "  {who} filters the static",
}


class Attempt(NamedTuple):
    ship: str
    crew: str
    skill: str
    roll: Roll
    # After the cap of the ship's sensors or maneuvering.
    success_levels: int

    def tell(self) -> str:
        opening = _ATTEMPTS[self.skill].format(who=f"{self.ship} ({self.crew})", crew=self.crew)
        if self.skill == "evade":
            return f"{opening}: {self.roll}."
        result = "a miss" if self.skill == "laser" else "a failure"
        if succeeded(self.roll):
            capped = self.success_levels < success_levels(self.roll.total)
            result = plural(self.success_levels, "success level")
            result += " (the ship's cap)" if capped else ""
        return f"{opening}: {against(self.roll)}: {result}."


class Burn(NamedTuple):
    ship: str
    course: str
    gees: int
    gain_km: float
    speed_km: float

    def tell(self) -> str:
        gain, speed = metres(self.gain_km), metres(self.speed_km)
        way = "closing" if speed > 0 else "withdrawing"
        now = f"{way} at {abs(speed):,} m a turn" if speed else "at rest"
        return (
            f"{self.ship} {self.course}s at {self.gees:,} g: {self.gees:,} × {SPEED_PER_GEE} = "
            f"{gain:,} m a turn; now {now}."
        )


class Programmed(NamedTuple):
    ship: str
    course: str
    level: int

    def tell(self) -> str:
        return f"  The autopilot will {self.course}, adding up to {self.level} g a turn."


class Presents(NamedTuple):
    ship: str
    system: str
    hits: int

    def tell(self) -> str:
        hits = "hit" if self.hits == 1 else f"{self.hits:,} hits"
        return f"  Its {spaced(self.system)} will take the next {hits}."


class Evades(NamedTuple):
    ship: str
    total: int
    drama_points: int

    def tell(self) -> str:
        left = plural(self.drama_points, "drama point")
        return f"  The next attack must beat {self.total}; {left} left."


class Guards(NamedTuple):
    ship: str
    ally: str

    def tell(self) -> str:
        return f"{self.ship} extends its wasp screen to {self.ally}."


class Jump(NamedTuple):
    ship: str
    # "on_course", "off_course" or "collapsed".
    result: str

    def tell(self) -> str:
        if self.result == "collapsed":
            return "  A natural 1 with damaged engines: the wormhole is malformed."
        return f"  {self.ship} jumps, {spaced(self.result)}."


class Hastened(NamedTuple):
    ship: str
    success_levels: int
    engines: int
    jump_turn: int

    def tell(self) -> str:
        steps = f"{self.success_levels} SL + {self.engines:,} engines"
        return f"  The wait is cut by {steps}: it can jump in turn {self.jump_turn:,}."


class Rebooted(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"  {self.ship} is back online."


class Revealed(NamedTuple):
    ship: str
    # None if it gave itself away.
    by: str | None

    def tell(self) -> str:
        return f"  {self.by} finds {self.ship}." if self.by else f"{self.ship} drops its stealth."


class Jams(NamedTuple):
    ship: str
    target: str
    level: int

    def tell(self) -> str:
        return f"{self.ship} jams {self.target} at level {self.level:,}."


class Static(NamedTuple):
    ship: str
    level: int
    filtered: bool

    def tell(self) -> str:
        result = "keeps" if self.filtered else "loses"
        needed = plural(self.level, "success level")
        return f"  {self.ship} needed {needed}, and {result} its combat wasp skill."


class Abandoned(NamedTuple):
    ship: str
    survivors: int
    people: int

    def tell(self) -> str:
        return (
            f"{self.ship} is abandoned: {self.survivors:,} of {self.people:,} reach the lifeboats."
        )
