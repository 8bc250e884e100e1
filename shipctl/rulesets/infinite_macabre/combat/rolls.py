"""Dice pools of d10s, with 10-again and the chance die."""

from collections.abc import Mapping
from typing import NamedTuple

from shipctl.combat.dice import roll
from shipctl.combat.events import signed
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.design.crew import Feat

EXCEPTIONAL = 5


@rule
def roll_pool(fight: Battle, dice: int) -> int:
    """The successes. A pool without dice is a chance die, which needs a 10 and is rolled once."""
    log_empty_table(fight)
    if dice <= 0:
        face = roll(fight.cup, 10)
        log_face(fight, face)
        return int(face == 10)
    successes = 0
    while dice > 0:
        face = roll(fight.cup, 10)
        log_face(fight, face)
        successes += face >= fight.house.success_on
        dice -= face < fight.house.roll_again_on
    return successes


def log_empty_table(fight: Battle) -> None:
    fight.faces.clear()


def log_face(fight: Battle, face: int) -> None:
    fight.faces.append(face)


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
        return count + ", exceptional" * (self.successes >= EXCEPTIONAL)


def last_pool(
    fight: Battle, ship: Ship, member: int, feat: Feat, dice: int, successes: int, **modifiers: int
) -> Pool:
    """The pool that has just been rolled, for the log."""
    applied = {label: n for label, n in (modifiers | {"hull": ship.penalty}).items() if n}
    terms = {**ship.build.crew[member].traits[feat], **applied}
    return Pool(terms, dice, tuple(fight.faces), fight.house.roll_again_on, successes)


@rule
def dice_for(ship: Ship, member: int, feat: int) -> int:
    """Attribute + skill, less the hull's penalty."""
    return ship.build.crew[member].dice[feat] + ship.penalty
