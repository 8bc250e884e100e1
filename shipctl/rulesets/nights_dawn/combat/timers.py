"""What takes minutes: a life-support crisis, and the fading of backup power."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.damage import FADE_TURNS, check_life_support, harm_crew
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Choking
from shipctl.rulesets.nights_dawn.telling.log import log_fading


@rare_rule
def start_timers(fight: Battle, ship: Ship) -> None:
    """A ship that arrives late has them as it would have had in turn 1."""
    waited = fight.turn - 1
    ship.jump_turn += waited
    if ship.offline_until > 0:
        ship.offline_until += waited
    if ship.crisis_due != NEVER:
        ship.crisis_due += waited
    if ship.fade_due != NEVER:
        ship.fade_due += waited
    fight.next_timer = min(fight.next_timer, ship.crisis_due, ship.fade_due)


@rare_rule
def run_timers(fight: Battle) -> None:
    fight.next_timer = NEVER
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            if ship.crisis_due <= fight.turn:
                ship.crisis_due += TURNS_A_MINUTE
                suffer_crisis(fight, ship)
            if ship.fade_due <= fight.turn:
                ship.fade_due += FADE_TURNS
                fade(fight, ship)
            fight.next_timer = min(fight.next_timer, ship.crisis_due, ship.fade_due)


@rule
def suffer_crisis(fight: Battle, ship: Ship) -> None:
    """Each person takes `crisis_damage` each minute (R30)."""
    log(fight, Choking(ship.name))
    harm_crew(fight, ship, 2 * fight.house.crisis_damage * ship.build.people)


@rule
def fade(fight: Battle, ship: Ship) -> None:
    """On backup power, all but armor and Toughness loses a level (R31)."""
    levels, had_life_support = ship.levels, ship.levels[System.LIFE_SUPPORT] > 0
    for system in (System.LIFE_SUPPORT, System.MANEUVERING, System.SENSORS):
        levels[system] = max(0, levels[system] - 1)
    ship.faded += 1
    log_fading(fight, ship)
    if had_life_support:
        check_life_support(fight, ship)
