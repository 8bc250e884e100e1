"""What a referee would say of each thing that happens. The map is drawn from these too."""

from typing import NamedTuple

from shipctl.combat.events import Roll, signed


def figure(value: float) -> str:
    return f"{value:,}".replace("-", "−")


def hex_at(q: int, r: int, height: int = 0) -> str:
    """With no commas inside its numbers, since one stands between them."""
    return f"({q}, {r})".replace("-", "−") + (f" height {figure(height)}" if height else "")


def motion_of(momentum: int, slip: int, climb: int) -> str:
    parts = [f"momentum {figure(momentum)}"]
    if slip:
        parts.append(f"slip {abs(slip):,} {'right' if slip > 0 else 'left'}")
    if climb:
        parts.append(f"{'climb' if climb > 0 else 'dive'} {abs(climb):,}")
    return ", ".join(parts)


def course_of(heading: int, facing: int) -> str:
    return f"heading {heading}°" + ("" if facing == heading else f", facing {facing}°")


class Scale(NamedTuple):
    km_per_hex: float

    def tell(self) -> str:
        return f"A hex is {self.km_per_hex} km."


class Deploys(NamedTuple):
    ship: str
    q: int
    r: int
    heading: int

    def tell(self) -> str:
        return f"By lot, {self.ship} starts at {hex_at(self.q, self.r)}, heading {self.heading}°."


class Control(NamedTuple):
    ship: str
    die: int
    space_tactics: int
    integrity: int
    kept: bool

    def tell(self) -> str:
        return (
            f"Control, {self.ship}: d% ({self.die}) against {self.space_tactics} space tactics "
            f"+ {self.integrity} integrity = {self.space_tactics + self.integrity}: "
            + ("kept." if self.kept else "lost, so it gives no movement order.")
        )


class WingLeader(NamedTuple):
    ship: str
    roll: Roll

    def tell(self) -> str:
        return f"Order of battle, led by {self.ship}: {self.roll}"


class OrderOfBattle(NamedTuple):
    moving: tuple[str, ...]
    firing: tuple[str, ...]

    def tell(self) -> str:
        firing = f" Firing: {', '.join(self.firing)}." if self.firing else ""
        return f"Moving: {', '.join(self.moving)}.{firing}"


class Round(NamedTuple):
    round: int

    def tell(self) -> str:
        return f"Round {self.round}"


class Autopilot(NamedTuple):
    ship: str
    target: str
    fleeing: bool
    range: int

    def tell(self) -> str:
        verb = "flees from" if self.fleeing else "pursues"
        return f"  {self.ship} {verb} {self.target}, at range {self.range:,}."


class Anticlockwise(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"  By lot, {self.ship} will take half headings anticlockwise first."


class Maneuver(NamedTuple):
    """An order that was paid for, and how the ship stood after it."""

    ship: str
    round: int
    order: str
    working: str
    cost: int
    engine_mp: int
    maneuver_mp: int
    momentum: int
    slip: int
    climb: int
    gees: float

    def tell(self) -> str:
        return (
            f"  {self.ship}, {self.order}: {self.working} MP, leaving {self.engine_mp:,} engine + "
            f"{self.maneuver_mp:,} maneuver; {motion_of(self.momentum, self.slip, self.climb)}; "
            f"{self.gees:,} G."
        )


class Unaffordable(NamedTuple):
    ship: str
    round: int
    order: str
    working: str
    cost: int
    mp: int
    # How far the same order could go with the MP left, in words and as the speed it would give.
    advice: str
    speed: int | None

    def tell(self) -> str:
        return (
            f"  {self.ship} cannot {self.order}: it would cost {self.working} MP, "
            f"with {self.mp:,} left. {self.advice}"
        ).rstrip()


class CannotSteer(NamedTuple):
    ship: str
    round: int
    order: str
    reason: str

    def tell(self) -> str:
        return f"  {self.ship} cannot {self.order}: {self.reason}."


class Move(NamedTuple):
    ship: str
    round: int
    hexes: int
    q: int
    r: int
    height: int
    heading: int
    facing: int
    speed: int
    gees: float

    def tell(self) -> str:
        return f"  {self.as_seen()}; {self.gees:,} G."

    def as_seen(self) -> str:
        moves = f"moves {self.hexes:,} to" if self.hexes else "stays at"
        place = hex_at(self.q, self.r, self.height)
        return f"{self.ship} {moves} {place}, {course_of(self.heading, self.facing)}"


class Shot(NamedTuple):
    ship: str
    round: int
    weapon: str
    target: str
    range: int
    bac: int
    # What came off the BAC, by cause.
    penalties: dict[str, int]
    fac: int
    die: int
    hit: bool
    critical: bool

    def tell(self) -> str:
        terms = "".join(f" {signed(-n)} {cause}" for cause, n in self.penalties.items())
        terms += f" = {self.fac:,}" if terms else ""
        return f"  {self.attempt()} against {self.bac:,}{terms}: {self.result()}."

    def attempt(self) -> str:
        aim = f"{self.weapon} at {self.target}, range {self.range:,}"
        return f"{self.ship} fires {aim}: d% ({self.die})"

    def result(self) -> str:
        return "critical hit" if self.critical else "hit" if self.hit else "miss"


class Hit(NamedTuple):
    ship: str
    dice: str
    rolled: int
    armor: int
    damage: int
    hull: int

    def tell(self) -> str:
        rolled = f"{self.dice} ({figure(self.rolled)})" if "d" in self.dice else f"{self.rolled:,}"
        working = f"{rolled} − {self.armor:,} armor" if self.armor else rolled
        if not self.damage:
            return f"    {working}: no damage to {self.ship}."
        damage = working if working == f"{self.damage:,}" else f"{working} = {self.damage:,}"
        return f"    {damage} damage; {self.ship} has {self.hull:,} hull."


class Swing(NamedTuple):
    ship: str
    facing: int

    def tell(self) -> str:
        return f"{self.ship} spins to face {self.facing}°."


class Stress(NamedTuple):
    ship: str
    gees: float
    structure: float
    dice: str
    damage: int
    hull: int

    def tell(self) -> str:
        return (
            f"Stress, {self.ship}: {self.gees:,} G against structure {self.structure:,}: "
            f"{self.dice} = {self.damage:,} damage; {self.hull:,} hull left."
        )


class DrivesDetach(NamedTuple):
    ship: str
    gees: float
    structure: float

    def tell(self) -> str:
        return (
            f"Stress, {self.ship}: {self.gees:,} G against structure {self.structure:,}: "
            "its maneuver drives tear away."
        )
