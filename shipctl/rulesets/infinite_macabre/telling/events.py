"""What a referee would say of each thing that happens."""

from collections.abc import Mapping
from typing import NamedTuple

from shipctl.combat.events import signed
from shipctl.language.words import plural, word_of
from shipctl.rulesets.infinite_macabre.design.bands import SCALES, Band, Setting, band_at, band_name
from shipctl.rulesets.infinite_macabre.design.keys import Grade

EXCEPTIONAL = 5
_DEEDS = {
    "fire": "fires {module} at {target}",
    "close": "closes on {target}",
    "withdraw": "withdraws",
    "evade": "flies evasively until its next turn",
    "boost": "boosts its Thrust",
    "afterburn": "lights its afterburner",
    "repair": "works on Damage Control",
    "activate": "activates {module}",
    "scan": "scans",
}


def graded(critical: int, structural: int, superficial: int) -> str:
    points = {"Critical": critical, "Structural": structural, "Superficial": superficial}
    return ", ".join(f"{count:,} {grade}" for grade, count in points.items() if count)


class Pool(NamedTuple):
    """A pool's arithmetic, and how it fell."""

    terms: Mapping[str, int]
    dice: int
    # A die that is rolled again is followed by its next face.
    faces: tuple[int, ...]
    again_on: int
    successes: int

    def __str__(self) -> str:
        terms = " ".join(f"{signed(n)} {label}" for label, n in self.terms.items())
        if self.dice > 0:
            size = f"{self.dice:,} {'die' if self.dice == 1 else 'dice'}"
            fallen = "".join(
                f"{face}{'→' if face >= self.again_on else ' '}" for face in self.faces
            )
        else:
            size, fallen = f"{self.dice:,}".replace("-", "−") + ", a chance die", str(self.faces[0])
        return f"{terms.removeprefix('+ ')} = {size} ({fallen.rstrip()}): {self.result}"

    @property
    def result(self) -> str:
        if not self.successes:
            return "a dramatic failure" if self.dice <= 0 and self.faces == (1,) else "no success"
        count = "1 success" if self.successes == 1 else f"{self.successes:,} successes"
        return f"{count}, exceptional" if self.successes >= EXCEPTIONAL else count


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
    order: str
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
        deed = _DEEDS.get(self.order, f"gives the order {self.order}").format(
            module=self.module, target=self.target
        )
        if self.revealed:
            deed = f"breaks cover and {deed}"
        paid = []
        if self.power:
            surcharge = "1 for being Crippled; " if self.crippled else ""
            paid.append(f"{self.power:,} Power ({surcharge}{self.power_left:,} left)")
        if self.mana:
            paid.append(f"{self.mana:,} Mana ({self.mana_left:,} left)")
        opening = f"{who} {deed}, for {' and '.join(paid)}." if paid else f"{who} {deed}."
        return "\n  ".join([opening, *self.notes.splitlines()])


class Attack(NamedTuple):
    ship: str
    target: str
    pool: Pool
    # Before the earlier attacks wore it down.
    defense: int
    earlier_attacks: int

    def tell(self) -> str:
        if not self.defense or not self.earlier_attacks:
            return f"  Attack: {self.pool}."
        earlier = plural(self.earlier_attacks, "earlier attack")
        return f"  Attack on Defense {self.defense:,}, less {earlier}: {self.pool}."


class Undefended(NamedTuple):
    """The dice that Defense took from an attack, which are rolled when an evasion replaces it."""

    ship: str
    target: str
    pool: Pool

    def tell(self) -> str:
        return f"  {self.target} evades, so the attack gets back its {self.pool}."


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
        softened = min(points, self.shields) if self.grade == Grade.STRUCTURAL else 0
        steps = [
            f"piercing cancels {self.pierced:,}" if self.pierced else "",
            f"shields soften {softened:,}" if softened else "",
            f"armor stops {min(points, self.armor):,}" if self.armor else "",
        ]
        if not any(steps):
            return f"{dealt}."
        result = graded(self.critical, self.structural, self.superficial) or "none gets through"
        least = (
            f", the least for a {grade} hit"
            if self.superficial > 0 and self.armor >= points
            else ""
        )
        return f"{dealt}; {', '.join(filter(None, steps))}: {result}{least}."


class Hull(NamedTuple):
    ship: str
    track: str
    penalty: int
    # Crippled, Disabled, Breaking Up, or "".
    condition: str

    def tell(self) -> str:
        fighting = self.penalty and self.condition in ("", "Crippled")
        parts = [self.track, f"−{-self.penalty} to its pools" if fighting else "", self.condition]
        return f"  Hull of {self.ship}: {', '.join(filter(None, parts))}."


class Move(NamedTuple):
    ship: str
    # None when it withdraws, and the distance is then to the nearest enemy, if it has one.
    target: str | None
    thrust: int
    afterburner: int
    moved: int
    distance: int | None

    def tell(self) -> str:
        burn = f" + {self.afterburner:,} afterburner" if self.afterburner else ""
        moved = f"  Thrust {self.thrust:,}{burn}: it moves {self.moved:,}"
        if self.distance is None:
            return f"{moved}."
        band, enemy = band_name(band_at(self.distance)), self.target or "the nearest enemy"
        return f"{moved}, and is {self.distance:,} from {enemy} ({band})."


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


class LowPower(NamedTuple):
    ship: str
    modules: tuple[str, ...]

    def tell(self) -> str:
        off = f", which shuts down {', '.join(self.modules)}" if self.modules else ""
        return f"  {self.ship} is out of Power{off}."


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
