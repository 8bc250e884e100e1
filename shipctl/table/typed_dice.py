"""Dice that people roll: a die, or a whole pool, on one line."""

import re

from shipctl.combat.dice import Die
from shipctl.combat.live import LiveFight
from shipctl.findings import Refusal
from shipctl.language.words import plural

_FACES = re.compile(r"[0-9]{1,7}([\s,+]+[0-9]{1,7})*[\s,]*")
_TOTAL = re.compile(r"=\s*([0-9]{1,9})")


def read_faces(text: str, die: Die, adds_dice: bool) -> list[int] | None:
    """None if the text is not dice at all."""
    if adds_dice and (total := _TOTAL.fullmatch(text)):
        return _faces_that_make(int(total[1]), die)
    if not _FACES.fullmatch(text):
        return None
    # A d10's highest face is marked 0, and that of a d% is 00.
    zero = {10: "0", 100: "00"}.get(die.sides)
    faces = [die.sides if face == zero else int(face) for face in re.findall("[0-9]+", text)]
    for face in faces:
        if not 1 <= face <= die.sides:
            total_help = f"; for the total, type ={face}" if adds_dice and die.left > 1 else ""
            raise Refusal(f"a d{die.sides} cannot show {face}{total_help}")
    return faces


def _faces_that_make(total: int, die: Die) -> list[int]:
    if not die.left <= total <= die.left * die.sides:
        raise Refusal(f"{die.left}d{die.sides} cannot come to {total}")
    each, higher = divmod(total, die.left)
    return [each + 1] * higher + [each] * (die.left - higher)


def roll_faces(live: LiveFight, faces: list[int]) -> None:
    """Without faces, the fight's own dice make the whole roll. Too many faces are a Refusal."""
    if not faces:
        while _roll_one(live, None):
            pass
    for taken, face in enumerate(faces, 1):
        if not _roll_one(live, face) and taken < len(faces):
            raise Refusal(f"this roll takes {plural(taken, 'number')}, not {len(faces)}")


def _roll_one(live: LiveFight, face: int | None) -> bool:
    """Whether the same roll wants another die. A roll is logged once all its dice have fallen."""
    die, told = live.waiting_for, len(live.events)
    live.roll(face)
    following = live.waiting_for
    if not isinstance(die, Die) or not isinstance(following, Die):
        return False
    return following._replace(left=die.left) == die and len(live.events) == told
