"""What a referee would say of each thing that happens."""

from typing import NamedTuple

from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate, Line
from shipctl.findings import plural
from shipctl.language.words import word_of
from shipctl.model.statblock import MOST_BOXES
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Switch
from shipctl.rulesets.infinite_macabre.combat.hull import marks
from shipctl.rulesets.infinite_macabre.combat.orders import Task, Verb
from shipctl.rulesets.infinite_macabre.combat.rolls import Pool
from shipctl.rulesets.infinite_macabre.design.bands import SCALES, Band, Setting, band_at, band_name
from shipctl.rulesets.infinite_macabre.design.keys import Grade

_DEEDS = {
    Verb.FIRE: "fires {module} at {target}",
    Verb.CLOSE: "closes on {target}",
    Verb.WITHDRAW: "withdraws",
    Verb.EVADE: "flies evasively until its next turn",
    Verb.BOOST: "boosts its Thrust",
    Verb.AFTERBURN: "lights its afterburner",
    Verb.REPAIR: "works on Damage Control",
    Verb.ACTIVATE: "activates {module}",
    Verb.SCAN: "scans",
}


def _graded(critical: int, structural: int, superficial: int) -> str:
    points = {"Critical": critical, "Structural": structural, "Superficial": superficial}
    return ", ".join(f"{count:,} {grade}" for grade, count in points.items() if count)


def _track(ship: Ship) -> str:
    if ship.full_hit_points <= MOST_BOXES:
        return f"[{''.join(mark or '·' for mark in marks(ship))}]"
    marked = _graded(ship.critical, ship.structural, ship.superficial) or "no damage"
    return f"{marked} in {ship.full_hit_points:,} boxes"


def _condition(ship: Ship) -> str:
    """As the last box has it."""
    if ship.hit_points:
        return ""
    return "Crippled" if ship.crippled else "Disabled" if ship.structural else "Breaking Up"


def describe(fight: Battle, ship: Ship) -> str:
    parts = [
        f"hull {_track(ship)}",
        _condition(ship),
        f"Power {ship.power:,}",
        f"Mana {ship.mana:,}" * bool(ship.mana),
        f"Defense {ship.defense:,}",
        "hidden" * ship.hidden,
    ]
    return ", ".join(filter(None, parts))


class Opening(NamedTuple):
    setting: Setting
    range: Band

    def tell(self) -> str:
        scale = f"{word_of(self.setting)}: {SCALES[self.setting][self.range]} km"
        return f"The sides are at {band_name(self.range)} range ({scale})."


class Action(NamedTuple):
    """An order, and what was paid for it. What comes of it follows."""

    ship: str
    # None for a move, which takes nobody's action.
    crew: str | None
    order: Verb
    module: str | None
    target: str | None
    # With the point that a Crippled ship pays on top.
    power: int
    crippled: bool
    power_left: int
    mana: int
    mana_left: int
    revealed: bool
    notes: str

    def tell(self) -> str:
        who = f"{self.ship} ({self.crew})" if self.crew else self.ship
        deed = _DEEDS[self.order].format(module=self.module, target=self.target)
        surcharge = "1 for being Crippled; " * self.crippled
        paid = [
            f"{self.power:,} Power ({surcharge}{self.power_left:,} left)" * bool(self.power),
            f"{self.mana:,} Mana ({self.mana_left:,} left)" * bool(self.mana),
        ]
        price = f", for {' and '.join(filter(None, paid))}" if any(paid) else ""
        opening = f"{who} {'breaks cover and ' * self.revealed}{deed}{price}."
        return "\n  ".join([opening, *self.notes.splitlines()])


def log_action(
    fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int, power: int
) -> None:
    verb, module = Verb(line.verb), ship.build.fittings[line.order.module].module
    action = Action(
        ship.name,
        None if member == NOBODY else ship.build.crew[member].name,
        verb,
        module.name if verb in (Verb.FIRE, Verb.ACTIVATE) else None,
        target.name if line.aimed else None,
        power,
        ship.crippled,
        ship.power,
        line.order.mana,
        ship.mana,
        ship.hidden and verb != Verb.SCAN,
        module.notes if verb == Verb.ACTIVATE else "",
    )
    log(fight, action)


class Attack(NamedTuple):
    ship: str
    target: str
    pool: Pool
    # Before the earlier attacks wore it down.
    defense: int
    earlier_attacks: int

    def tell(self) -> str:
        worn = (
            f" on Defense {self.defense:,}, less {plural(self.earlier_attacks, 'earlier attack')}"
        )
        return f"  Attack{worn * bool(self.defense and self.earlier_attacks)}: {self.pool}."


class Evasion(NamedTuple):
    ship: str
    crew: str
    pool: Pool
    successes_left: int

    def tell(self) -> str:
        result = f"keeps {self.successes_left:,}" if self.successes_left else "misses"
        return f"  Evasion by {self.crew}: {self.pool}; the attack {result}."


class Damage(NamedTuple):
    ship: str
    successes: int
    rating: int
    grade: Grade
    # How much of the shields and armor was pierced, and what was left of each.
    pierced: int
    shields: int
    armor: int
    critical: int
    structural: int
    superficial: int

    def tell(self) -> str:
        points, grade = self.successes + self.rating, word_of(self.grade).capitalize()
        dealt = f"  Damage: {self.successes:,} rolled + {self.rating:,} weapon = {points:,} {grade}"
        softened = min(points, self.shields) * (self.grade == Grade.STRUCTURAL)
        steps = [
            f"piercing cancels {self.pierced:,}" * bool(self.pierced),
            f"shields soften {softened:,}" * bool(softened),
            f"armor stops {min(points, self.armor):,}" * bool(self.armor),
        ]
        if not any(steps):
            return f"{dealt}."
        result = _graded(self.critical, self.structural, self.superficial) or "none gets through"
        least = ", the least for a Structural hit" * (self.superficial > 0 and self.armor >= points)
        return f"{dealt}; {', '.join(filter(None, steps))}: {result}{least}."


class Hull(NamedTuple):
    ship: str
    track: str
    penalty: int
    # Crippled, Disabled, Breaking Up, or "".
    condition: str

    def tell(self) -> str:
        fighting = self.penalty and self.condition in ("", "Crippled")
        parts = [self.track, f"−{-self.penalty} to its pools" * bool(fighting), self.condition]
        return f"  Hull of {self.ship}: {', '.join(filter(None, parts))}."


def log_hull(fight: Battle, ship: Ship) -> None:
    log(fight, Hull(ship.name, _track(ship), ship.penalty, _condition(ship)))


class Move(NamedTuple):
    ship: str
    # None when it withdraws, and the distance is then to the nearest enemy, if it has one.
    target: str | None
    thrust: int
    afterburner: int
    moved: int
    distance: int | None

    def tell(self) -> str:
        burn = f" + {self.afterburner:,} afterburner" * bool(self.afterburner)
        moved = f"  Thrust {self.thrust:,}{burn}: it moves {self.moved:,}"
        if self.distance is None:
            return f"{moved}."
        band = band_name(band_at(self.distance))
        return f"{moved}, to {self.distance:,} from {self.target or 'the nearest enemy'} ({band})."


class Ratings(NamedTuple):
    """A ship's traits, after a change to them."""

    ship: str
    thrust: int
    silhouette: int
    defense: int
    armor: int
    shields: int
    power: int
    hull_integrity: int

    def tell(self) -> str:
        traits = (
            f"{word.replace('_', ' ')} {value:,}".replace("-", "−").title()
            for word, value in list(self._asdict().items())[1:]
            if value or word not in ("armor", "shields")
        )
        return f"  Now: {', '.join(traits)}."


def log_ratings(fight: Battle, ship: Ship) -> None:
    traits = ship.thrust, ship.silhouette, ship.defense, ship.armor, ship.shields, ship.power
    log(fight, Ratings(ship.name, *traits, ship.full_hit_points))


class LowPower(NamedTuple):
    ship: str
    modules: tuple[str, ...]

    def tell(self) -> str:
        off = f", which shuts down {', '.join(self.modules)}" * bool(self.modules)
        return f"  {self.ship} is out of Power{off}."


def log_low_power(fight: Battle, ship: Ship) -> None:
    off = (f.module.name for f in ship.build.fittings if f.powered and f.switch != Switch.WAITING)
    log(fight, LowPower(ship.name, tuple(off)))


class Repair(NamedTuple):
    ship: str
    pool: Pool

    def tell(self) -> str:
        return f"  Repair: {self.pool}."


class Scan(NamedTuple):
    ship: str
    target: str
    pool: Pool

    def tell(self) -> str:
        result = "is found" if self.pool.successes else "stays hidden"
        return f"  Scan: {self.pool}; {self.target} {result}."


class Vaporized(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"{self.ship} is vaporized, with anyone still aboard."


def log_wrecks(fight: Battle) -> None:
    for ship in fight.ships:
        if ship.fate == Fate.DESTROYED and ship.stricken == fight.turn - 1:
            log(fight, Vaporized(ship.name))
