"""Whether a ship does better to run or to fight, and whether to follow one that runs."""

from shipctl.combat.fight import Fate
from shipctl.combat.targets import is_quarry
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Ship,
    safe_mp,
    separation,
    speed_of,
    top_speed,
)
from shipctl.rulesets.abyss.combat.gunnery import can_harm, worth_of_shot
from shipctl.rulesets.abyss.combat.stance import reach_against


@rule
def is_helpless(fight: Battle, ship: Ship) -> bool:
    """Whether it is unarmed before an armed enemy, or can harm none and would be worn down."""
    for enemy in ship.enemies:
        if len(ship.guns) == 0 and len(enemy.guns) > 0:
            return True
        if enemy.fate == Fate.ACTIVE and can_harm(ship, enemy):
            return False
    return _would_be_worn_down(fight, ship)


@rare_rule
def _would_be_worn_down(fight: Battle, ship: Ship) -> bool:
    """A weapon that will run out of ammunition is no reason to leave the enemy the field."""
    share = 0.0
    for enemy in ship.enemies:
        for number in enemy.build.best_first:
            mount = enemy.guns[number].mount
            if enemy.fate == Fate.ACTIVE and not mount.limited:
                share += mount.shots * mount.count * worth_of_shot(fight, mount, ship, 0)
    return share * _turns_left(fight) >= 1


@rare_rule
def is_cornered(fight: Battle, ship: Ship) -> bool:
    """Whether an enemy that it can harm, and cannot outrun, is after it."""
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and can_harm(ship, enemy):
            reach, hexes = reach_against(fight, enemy, ship), separation(fight, ship, enemy)
            is_after_it = reach >= 0 and (hexes <= reach or speed_of(enemy) > 0)
            if is_after_it and not _can_outrun(fight, ship, enemy, reach):
                return True
    return False


@rare_rule
def is_best_let_go(fight: Battle, ship: Ship, runner: Ship) -> bool:
    """Whether a fleeing enemy cannot be caught, and by escaping would only give up the field."""
    if runner.escaping or is_quarry(ship, runner):
        return False
    gain = max(0, top_speed(ship) - speed_of(runner)) * _turns_left(fight)
    return separation(fight, ship, runner) - gain > ship.stance.reach


@rule
def _turns_left(fight: Battle) -> int:
    return fight.turn_limit - fight.turn + 1


@rule
def _can_outrun(fight: Battle, ship: Ship, enemy: Ship, reach: int) -> bool:
    """Whether by the last turn it can have escaped, or, if it need not, be out of reach."""
    turns = _turns_left(fight)
    lead = separation(fight, ship, enemy) + _run(ship, turns) - _run(enemy, turns)
    return lead >= fight.house.escape_range if ship.escaping else lead > reach


@rule
def _run(ship: Ship, turns: int) -> float:
    """How far it can go in so many turns, allowing for the time that it takes to gather speed."""
    top, gain = top_speed(ship), max(1, safe_mp(ship))
    short = max(0, top - speed_of(ship))
    gathering = min(turns, short // gain)
    return float(top * turns - gathering * (short - gain * (gathering + 1) / 2))
