"""Stopping an attack: wasp screens, space defense, a voidhawk's wits, and cover."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import d10
from shipctl.rulesets.nights_dawn.combat.status import in_static, is_offline, is_working
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.telling.events import Evasion
from shipctl.rulesets.nights_dawn.telling.log import log_defense, log_screen

UNDEFENDED = -NEVER
AGAINST_NUKES = 3
LASER_SCREEN = 4


@rule
def is_evaded(fight: Battle, ship: Ship, attack: int) -> bool:
    """An evasion is used up on the next attack, whether or not it is enough."""
    if ship.evasion == -NEVER:
        return False
    evasion, ship.evasion = ship.evasion, -NEVER
    log(fight, Evasion(ship.name, evasion, attack))
    return evasion >= attack


@rule
def defend(fight: Battle, ship: Ship, wasps: int, nukes: bool) -> int:
    """The total of the best defense that the ship has. On a tie, no wasps are spent."""
    build, online = ship.build, not is_offline(fight, ship)
    automatic = online and build.space_defense > 0
    spotted = AGAINST_NUKES * (nukes and automatic)
    system = build.space_defense if automatic else UNDEFENDED
    wits = build.mental + build.space_defense_level * online if build.voidhawk else UNDEFENDED
    unarmed = max(system, wits) + spotted + ship.penalty

    best, defender, screen = unarmed, ship, NOBODY
    if online:
        best, screen = best_screen(fight, ship, nukes, best)
    if ship.guards > 0:
        best, number, rack = best_guard(fight, ship, nukes, best)
        if rack != NOBODY:
            defender, screen = fight.ships[number], rack
    if screen == NOBODY and not (automatic or build.voidhawk):
        return UNDEFENDED

    die = d10(fight.cup)
    if screen == NOBODY:
        log_defense(fight, ship, die, die + best, system, wits, spotted)
    else:
        spent = min(wasps, defender.build.screens[screen].wasps)
        defender.build.screens[screen].wasps -= spent
        defender.tally.ammunition_spent += spent
        log_screen(
            fight,
            defender,
            screen,
            die,
            die + best,
            screen_terms(fight, defender, screen, nukes),
            spent,
        )
    return die + best


@rule
def screen_terms(fight: Battle, ship: Ship, screen: int, nukes: bool) -> tuple[int, int, int]:
    """What the crew, laser warheads and easily spotted nukes add to a screen."""
    lasers = ship.build.screens[screen].battery.payload == Payload.LASER
    crew = 0 if in_static(fight, ship) else ship.combat_wasp
    return crew, LASER_SCREEN * lasers, AGAINST_NUKES * nukes


@rule
def best_screen(fight: Battle, ship: Ship, nukes: bool, to_beat: int) -> tuple[int, int]:
    """The score and number of the ship's best screen, if it has one that beats the score given."""
    best, chosen, build = to_beat, NOBODY, ship.build
    for screen in range(len(build.screens)):
        crew, lasers, spotted = screen_terms(fight, ship, screen, nukes)
        score = build.screens[screen].battery.score + crew + lasers + spotted
        score += build.space_defense_level + ship.penalty
        if build.screens[screen].wasps > 0 and score > best:
            best, chosen = score, screen
    return best, chosen


@rare_rule
def best_guard(fight: Battle, ship: Ship, nukes: bool, to_beat: int) -> tuple[int, int, int]:
    """As `best_screen`, among the ships that guard this one; the guard's number comes second."""
    best, guard, chosen = to_beat, NOBODY, NOBODY
    for ally in fight.order:
        if ally.guarding == ship.number and is_working(fight, ally):
            best, screen = best_screen(fight, ally, nukes, best)
            if screen != NOBODY:
                guard, chosen = ally.number, screen
    return best, guard, chosen
