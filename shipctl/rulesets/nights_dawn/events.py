"""What a referee would say of each thing that happens."""

from typing import NamedTuple

from shipctl.combat.events import Roll
from shipctl.findings import plural
from shipctl.rulesets.nights_dawn.rolls import TARGET_NUMBER


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _aiming(system: str | None) -> str:
    return f", aiming for its {_spaced(system)}" if system else ""


def _against(roll: Roll) -> str:
    return f"{roll} against {TARGET_NUMBER}"


class Launch(NamedTuple):
    ship: str
    crew: str
    battery: str
    payload: str
    wasps: int
    left: int
    target: str
    aiming: str | None

    def tell(self) -> str:
        return (
            f"{self.ship} ({self.crew}) launches {self.wasps:,} {self.battery} ({self.payload}) "
            f"at {self.target}{_aiming(self.aiming)}; {self.left:,} left."
        )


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
    crew: str
    laser: str
    target: str
    aiming: str | None
    roll: Roll
    # After the cap of the ship's sensors.
    success_levels: int

    def tell(self) -> str:
        hit = self.roll.total >= TARGET_NUMBER
        result = f"a hit, {plural(self.success_levels, 'success level')}" if hit else "a miss"
        return (
            f"{self.ship} ({self.crew}) fires its {self.laser} at {self.target}"
            f"{_aiming(self.aiming)}.\n  To hit: {_against(self.roll)}: {result}."
        )


class BlindAim(NamedTuple):
    ship: str
    crew: str
    roll: Roll

    def tell(self) -> str:
        result = "found" if self.roll.total >= TARGET_NUMBER else "the action is wasted"
        return (
            f"{self.ship} ({self.crew}) has no sensors and reckons where its target is: "
            f"{_against(self.roll)}: {result}."
        )


class Damage(NamedTuple):
    ship: str
    force: int
    success_levels: int
    armor: int
    damage: int
    left: int

    def tell(self) -> str:
        levels = f" + {self.success_levels} SL" if self.success_levels else ""
        sum_ = f"  Damage: {self.force:,}{levels} − {self.armor:,} armor"
        if not self.damage:
            return f"{sum_}: none gets through."
        return f"{sum_} = {self.damage:,}; {self.ship} has {self.left:,} left."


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

    def tell(self) -> str:
        return f"    {self.ship}'s engines explode."
