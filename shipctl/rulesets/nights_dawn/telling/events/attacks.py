"""The events of an attack, from a launch or a shot to its hits."""

from typing import NamedTuple

from shipctl.combat.events import Roll
from shipctl.language.words import plural
from shipctl.rulesets.nights_dawn.telling.wording import km, spaced


def _aiming(system: str | None) -> str:
    return f", aiming for its {spaced(system)}" if system else ""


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
        standoff = f", to burst {self.standoff_km:g} km off" if self.standoff_km else ""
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
        why = "is out of fuel" if self.out_of_fuel else f"finds {self.target} gone"
        return f"{self.ship}'s salvo of {self.battery} {why}."


class Stalled(NamedTuple):
    ship: str
    target: str
    until: int

    def tell(self) -> str:
        return f"  It stalls {self.ship}'s salvo at {self.target} through turn {self.until}."


class Ceasefire(NamedTuple):
    def tell(self) -> str:
        return "A side has met its goal. Nobody acts again, but the salvos in flight go on."


class Shot(NamedTuple):
    ship: str
    laser: str
    target: str
    aiming: str | None

    def tell(self) -> str:
        laser = "x-ray laser" if self.laser == "xray" else self.laser
        return f"{self.ship} fires its {laser} at {self.target}{_aiming(self.aiming)}."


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


class Evasion(NamedTuple):
    ship: str
    evasion: int
    attack: int

    def tell(self) -> str:
        return f"  {self.ship} evades with {self.evasion} against {self.attack}: {self.result()}."

    def evaded(self) -> bool:
        return self.evasion >= self.attack

    def result(self) -> str:
        return "the attack misses" if self.evaded() else "the attack gets past the cover"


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
