"""Dice pools of d10s, with 10-again and the chance die."""

from shipctl.combat.dice import roll
from shipctl.portable import log_only, rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Roller, Ship
from shipctl.rulesets.infinite_macabre.design.crew import Skill

SIDES = 10


@rule
def roll_pool(fight: Battle, dice: int) -> int:
    """The successes. A pool without dice is a chance die, which needs a 10 and is rolled once."""
    face = fight.first_face = _roll_one(fight, max(1, dice))
    if dice <= 0:
        return 1 if face == SIDES else 0
    successes, success_on, roll_again_on = 0, fight.house.success_on, fight.house.roll_again_on
    while True:
        if face >= success_on:
            successes += 1
        if face < roll_again_on:
            dice -= 1
        if dice == 0:
            return successes
        face = _roll_one(fight, dice)


@rule
def _roll_one(fight: Battle, left: int) -> int:
    face = roll(
        fight.cup,
        SIDES,
        fight.roller.ship,
        fight.roller.skill.word,
        member=fight.roller.member,
        target=fight.roller.target,
        left=left,
    )
    _log_face(fight, face)
    return face


@log_only
def log_roller(fight: Battle, ship: Ship, member: int, skill: Skill, target: Ship | None) -> None:
    """Say whose the next pool is, for its label and for the log."""
    fight.roller = Roller(ship, member, skill, target, [])


@log_only
def _log_face(fight: Battle, face: int) -> None:
    fight.roller.faces.append(face)
