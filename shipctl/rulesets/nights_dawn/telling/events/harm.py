"""The events of harm to a ship, its systems and its people."""

from typing import NamedTuple

from shipctl.combat.events import Roll
from shipctl.language.words import plural
from shipctl.rulesets.nights_dawn.telling.wording import against, km, spaced, succeeded


def _points(damage: float) -> str:
    """A person's share of the damage to a crew, to a tenth of a point."""
    return "under 0.1" if 0 < damage < 0.1 else f"{damage:,.1f}".removesuffix(".0")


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
        result = "holds" if succeeded(self.roll) else f"{self.before} → {self.after}"
        return f"    {picked}{spaced(self.system)}. Toughness: {against(self.roll)}: {result}."


class ArmorStripped(NamedTuple):
    ship: str
    before: int
    after: int

    def tell(self) -> str:
        return f"    The explosive strips armor: {self.before:,} → {self.after:,}."


class Explosion(NamedTuple):
    ship: str
    damage_aboard: int

    def tell(self) -> str:
        harm = f"{self.damage_aboard:,} damage to all aboard"
        return f"    {self.ship}'s engines explode, doing {harm}."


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
        result = (
            "it holds" if succeeded(self.roll) else f"offline through turn {self.offline_until}"
        )
        return f"  EMP on {self.ship}: {against(self.roll)}: {result}."


class Virus(NamedTuple):
    ship: str
    system: str
    penalty: int

    def tell(self) -> str:
        return f"  Viruses infect {self.ship}'s {spaced(self.system)}: −{self.penalty:,} to rolls."


class Strain(NamedTuple):
    ship: str
    roll: Roll

    def tell(self) -> str:
        result = "it holds" if succeeded(self.roll) else "something gives"
        return f"  Strain on {self.ship}: {against(self.roll)}: {result}."


class EngineChange(NamedTuple):
    ship: str
    engines: int
    effective: int

    def tell(self) -> str:
        effective = "" if self.effective == self.engines else f", and work as {self.effective:,}"
        return f"  Its engines are level {self.engines:,}{effective}."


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


class CrewHarm(NamedTuple):
    ship: str
    people: int
    each: float
    total_each: float
    out: bool

    def tell(self) -> str:
        harm = f"{_points(self.each)} damage, {_points(self.total_each)} so far"
        end = ": the crew is out" if self.out else ""
        return f"    Each person aboard {self.ship} takes {harm}{end}."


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
