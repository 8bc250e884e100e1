"""What a referee would say of each thing that happens."""

from typing import NamedTuple

from shipctl.combat.events import Roll
from shipctl.findings import plural
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, success_levels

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


def km(distance: float) -> str:
    return f"{distance:,.3f}".rstrip("0").rstrip(".") + " km"


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _aiming(system: str | None) -> str:
    return f", aiming for its {_spaced(system)}" if system else ""


def _against(roll: Roll) -> str:
    return f"{roll} against {TARGET_NUMBER}"


class Attempt(NamedTuple):
    ship: str
    crew: str
    skill: str
    roll: Roll
    # After the cap of the ship's sensors or maneuvering.
    success_levels: int

    def tell(self) -> str:
        opening = _ATTEMPTS.get(self.skill, f"{{who}} tries to {self.skill}")
        opening = opening.format(who=f"{self.ship} ({self.crew})", crew=self.crew)
        if self.skill == "evade":
            return f"{opening}: {self.roll}."
        result = "a miss" if self.skill == "laser" else "a failure"
        if self.roll.total >= TARGET_NUMBER:
            capped = self.success_levels < success_levels(self.roll.total)
            result = plural(self.success_levels, "success level")
            result += " (the ship's cap)" if capped else ""
        return f"{opening}: {_against(self.roll)}: {result}."


class Launch(NamedTuple):
    ship: str
    crew: str
    battery: str
    payload: str
    wasps: int
    left: int
    target: str
    aiming: str | None
    standoff_km: float

    def tell(self) -> str:
        standoff = f", to burst {km(self.standoff_km)} off" if self.standoff_km else ""
        return (
            f"{self.ship} ({self.crew}) launches {self.wasps:,} {self.battery} ({self.payload}) "
            f"at {self.target}{_aiming(self.aiming)}{standoff}; {self.left:,} left."
        )


class Flight(NamedTuple):
    ship: str
    battery: str
    target: str
    wasps: int
    leg_km: float
    to_go_km: float
    just_launched: bool

    def tell(self) -> str:
        salvo = f"{self.ship}'s salvo of {self.wasps:,} {self.battery} at {self.target}"
        end = f"; {km(self.to_go_km)} to go" if self.to_go_km else " and arrives"
        return f"{'  The salvo' if self.just_launched else salvo} flies {km(self.leg_km)}{end}."


class Lost(NamedTuple):
    ship: str
    battery: str
    target: str
    out_of_fuel: bool

    def tell(self) -> str:
        why = "are out of fuel" if self.out_of_fuel else f"find {self.target} gone"
        return f"{self.ship}'s {self.battery} {why}."


class Attack(NamedTuple):
    ship: str
    target: str
    roll: Roll
    success_levels: int

    def tell(self) -> str:
        return f"  Attack: {self.roll}, {plural(self.success_levels, 'success level')}."


class Defense(NamedTuple):
    ship: str
    means: str
    roll: Roll
    wasps_spent: int

    def tell(self) -> str:
        spent = f", spending {plural(self.wasps_spent, 'wasp')}" if self.wasps_spent else ""
        return f"  Defense by {self.ship}'s {self.means}: {self.roll}{spent}."


class Strike(NamedTuple):
    target: str
    wasps: int
    # Attack less defense; None if there was no defense.
    margin: int | None
    hits: int

    def tell(self) -> str:
        if self.margin is None:
            return f"  {self.target} has no defense: {plural(self.hits, 'hit')}."
        if not self.hits:
            return "  The defense holds: no hits."
        return (
            f"  The attack wins by {self.margin:,}: {plural(self.hits, 'hit')} of {self.wasps:,}."
        )


class Shot(NamedTuple):
    ship: str
    laser: str
    target: str
    aiming: str | None

    def tell(self) -> str:
        laser = "x-ray laser" if self.laser == "xray" else self.laser
        return f"{self.ship} fires its {laser} at {self.target}{_aiming(self.aiming)}."


class Damage(NamedTuple):
    ship: str
    force: int
    success_levels: int
    armor: int
    # 2 for a voidhawk in an atmosphere.
    multiplier: int
    damage: int
    left: int

    def tell(self) -> str:
        levels = f" + {self.success_levels} SL" if self.success_levels else ""
        working = f"{self.force:,}{levels} − {self.armor:,} armor"
        if not self.damage:
            return f"  Damage: {working}: none gets through."
        if self.multiplier > 1:
            working = f"({working}) × {self.multiplier} in atmosphere"
        return f"  Damage: {working} = {self.damage:,}; {self.ship} has {self.left:,} left."


class SystemCheck(NamedTuple):
    ship: str
    system: str
    # None if the system was aimed at or presented.
    system_die: int | None
    roll: Roll
    before: int
    after: int

    def tell(self) -> str:
        picked = f"d10 ({self.system_die}) picks " if self.system_die else "It strikes the "
        result = "holds" if self.roll.total >= TARGET_NUMBER else f"{self.before} → {self.after}"
        return f"    {picked}{_spaced(self.system)}. Toughness: {_against(self.roll)}: {result}."


class ArmorStripped(NamedTuple):
    ship: str
    before: int
    after: int

    def tell(self) -> str:
        return f"    The explosive strips armor: {self.before:,} → {self.after:,}."


class CrewHarm(NamedTuple):
    ship: str
    people: int
    each: float
    total_each: float
    out: bool

    def tell(self) -> str:
        return (
            f"    The {self.people:,} aboard {self.ship} take {self.each:,.4g} each, "
            f"{self.total_each:,.4g} in all{': the crew is out' if self.out else ''}."
        )


class Explosion(NamedTuple):
    ship: str
    damage_aboard: int

    def tell(self) -> str:
        return f"    {self.ship}'s engines explode, doing {self.damage_aboard:,} to all aboard."


class Caught(NamedTuple):
    ship: str
    # The ship whose engines exploded, or "" for a nuke.
    source: str
    distance_km: float

    def tell(self) -> str:
        blast = f"{self.source}'s explosion" if self.source else "The nuke"
        return f"  {blast} catches {self.ship}, {km(self.distance_km)} off."


class Pulse(NamedTuple):
    ship: str
    roll: Roll
    offline_until: int

    def tell(self) -> str:
        held = self.roll.total >= TARGET_NUMBER
        result = "it holds" if held else f"offline through turn {self.offline_until}"
        return f"  EMP on {self.ship}: {_against(self.roll)}: {result}."


class Stalled(NamedTuple):
    ship: str
    target: str
    until: int

    def tell(self) -> str:
        return f"  It stalls {self.ship}'s salvo at {self.target} through turn {self.until}."


class Rebooted(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"  {self.ship} is back online."


class Burn(NamedTuple):
    ship: str
    course: str
    gees: int
    gain_km: float
    speed_km: float

    def tell(self) -> str:
        way = "closing" if self.speed_km >= 0 else "withdrawing"
        return (
            f"{self.ship} {self.course}s at {self.gees:,} g: {self.gees:,} × 48 m = "
            f"{km(self.gain_km)} a turn; now {way} at {km(abs(self.speed_km))} a turn."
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
        return f"  Its {_spaced(self.system)} will take the next {plural(self.hits, 'hit')}."


class Evades(NamedTuple):
    ship: str
    total: int
    drama_points: int

    def tell(self) -> str:
        left = plural(self.drama_points, "drama point")
        return f"  The next attack must beat {self.total}; {left} left."


class Evasion(NamedTuple):
    ship: str
    evasion: int
    attack: int

    def tell(self) -> str:
        result = "misses" if self.evasion >= self.attack else "gets past the cover"
        return (
            f"  {self.ship} evades with {self.evasion} against {self.attack}: the attack {result}."
        )


class Jump(NamedTuple):
    ship: str
    # "on_course", "off_course" or "collapsed".
    result: str

    def tell(self) -> str:
        if self.result == "collapsed":
            return "  A natural 1 with damaged engines: the wormhole is malformed."
        return f"  {self.ship} jumps, {_spaced(self.result)}."


class Hastened(NamedTuple):
    ship: str
    success_levels: int
    engines: int
    jump_turn: int

    def tell(self) -> str:
        steps = f"{self.success_levels} SL + {self.engines:,} engines"
        return f"  {steps} come off the wait: it can jump in turn {self.jump_turn:,}."


class Strain(NamedTuple):
    ship: str
    roll: Roll

    def tell(self) -> str:
        result = "it holds" if self.roll.total >= TARGET_NUMBER else "something gives"
        return f"  Strain on {self.ship}: {_against(self.roll)}: {result}."


class EngineChange(NamedTuple):
    ship: str
    engines: int
    effective: int

    def tell(self) -> str:
        return f"  Engines are now {self.engines:,}, {self.effective:,} effective."


class Crisis(NamedTuple):
    ship: str
    begins: bool

    def tell(self) -> str:
        if self.begins:
            return f"    {self.ship}'s life support cannot carry its people: a crisis."
        return "  The crisis is over."


class Choking(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"Another minute of {self.ship}'s life-support crisis."


class Fading(NamedTuple):
    ship: str
    life_support: int
    maneuvering: int
    sensors: int
    # The levels that any lasers, jammers and space defense have lost so far.
    levels_lost: int

    def tell(self) -> str:
        return (
            f"{self.ship}'s backup power fades: life support {self.life_support:,}, "
            f"maneuvering {self.maneuvering:,}, sensors {self.sensors:,}; any lasers, jammers and "
            f"space defense are down {plural(self.levels_lost, 'level')}."
        )


class Abandoned(NamedTuple):
    ship: str
    survivors: int
    people: int

    def tell(self) -> str:
        return (
            f"{self.ship} is abandoned: {self.survivors:,} of {self.people:,} reach the lifeboats."
        )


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
        return f"  It needed {self.level:,} SL, and {result} its combat wasp skill."


class Virus(NamedTuple):
    ship: str
    system: str
    penalty: int

    def tell(self) -> str:
        return f"  Viruses infect {self.ship}'s {_spaced(self.system)}: −{self.penalty:,} to rolls."


class Guards(NamedTuple):
    ship: str
    ally: str

    def tell(self) -> str:
        return f"{self.ship} extends its wasp screen to {self.ally}."


class Ceasefire(NamedTuple):
    def tell(self) -> str:
        return "A side has met its goal. Nobody acts again, but the salvos in flight go on."
