"""Whether a ship is online, what its engines can give, and what straining them does."""

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.damage import LEVELS_LOST, lose_power
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.stats import GEES_PER_ENGINE
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import EngineChange
from shipctl.rulesets.nights_dawn.telling.log import log_strain


@rule
def is_offline(fight: Battle, ship: Ship) -> bool:
    return ship.offline_until >= fight.turn


@rule
def is_working(fight: Battle, ship: Ship) -> bool:
    return ship.fate == Fate.ACTIVE and not is_offline(fight, ship)


@rule
def effective_level(ship: Ship) -> int:
    """Of its engines: after drains and strain, and with one more if they are pushed (R28)."""
    level = ship.levels[System.ENGINES]
    if level == 0:
        return 0
    return max(0, level - ship.build.drains - ship.strain + (1 if ship.pushed else 0))


@rule
def max_gees(ship: Ship) -> int:
    return effective_level(ship) * GEES_PER_ENGINE


@rule
def engines_for_rolls(ship: Ship) -> int:
    """Full acceleration takes a level off the engines for rolls (R21)."""
    if ship.gees >= max_gees(ship):
        return max(0, effective_level(ship) - 1)
    return effective_level(ship)


@rule
def strain_bonus(voidhawk: bool) -> int:
    """A voidhawk is better at exceeding its limits."""
    return 1 if voidhawk else 0


@rule
def against_strain(ship: Ship, toughness: int, rapid_jumps: int) -> int:
    return toughness + strain_bonus(ship.build.voidhawk) - rapid_jumps


@rare_rule
def bears_strain(fight: Battle, ship: Ship, toughness: int, rapid_jumps: int) -> bool:
    die, bonus = roll(fight.cup, 10, ship, "strain"), strain_bonus(ship.build.voidhawk)
    total = die + against_strain(ship, toughness, rapid_jumps)
    log_strain(
        fight, ship, die, total, toughness=toughness, voidhawk=bonus, rapid_jumps=-rapid_jumps
    )
    return total >= TARGET_NUMBER


@rare_rule
def overload(fight: Battle, ship: Ship) -> None:
    """Engines that fail under strain lose two levels, but do not explode (R28)."""
    ship.levels[System.ENGINES] = max(0, ship.levels[System.ENGINES] - LEVELS_LOST)
    log(fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_level(ship)))
    if ship.levels[System.ENGINES] == 0:
        lose_power(fight, ship)


@rule
def on_backup_power(ship: Ship, level: int) -> int:
    """What is left of a laser's, a jammer's or space defense's level as built (R31)."""
    return max(0, level - ship.faded)
