"""Stopping an attack: wasp screens, space defense, a voidhawk's Mental Score, and cover."""

from shipctl.combat.dice import roll
from shipctl.combat.events import Event, log, logged, rolled
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Rack, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import in_static
from shipctl.rulesets.nights_dawn.combat.power import is_offline, is_working
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.telling.events import Defense, Evasion

# What any defense by wasps or space defense adds against nukes, and what laser warheads add.
AGAINST_NUKES = 3
LASER_SCREEN = 4


@rule
def is_evaded(fight: Battle, ship: Ship, attack: int) -> bool:
    """An evasion is used up on the next attack, whether or not it is enough (R24)."""
    if ship.evasion == NO_ROLL:
        return False
    evasion, ship.evasion = ship.evasion, NO_ROLL
    log(fight, Evasion(ship.name, evasion, attack))
    return evasion >= attack


@rule
def defend(fight: Battle, ship: Ship, wasps: int, nukes: bool) -> int:
    """The total of the best defense that the ship has, or NO_ROLL if it has none (R9)."""
    best, screen = best_screen(fight, ship, nukes, own_defense(fight, ship, nukes))
    defender = ship
    if ship.guards > 0:
        best, guard, guard_screen = best_guard(fight, ship, nukes, best)
        if guard != NOBODY:
            defender, screen = fight.ships[guard], guard_screen
    if best == NO_ROLL:
        return NO_ROLL

    die = roll(fight.cup, 10, defender, "defense")
    if screen == NOBODY:
        _log_own_defense(fight, ship, die, die + best, nukes)
    else:
        # A screen spends one wasp for each that comes in, as far as its stock goes (R10).
        rack = defender.screens[screen]
        spent = min(wasps, rack.wasps)
        rack.wasps -= spent
        defender.tally.ammunition_spent += spent
        _log_screen(fight, defender, rack, die, die + best, nukes, spent)
    return die + best


@rule
def own_defense(fight: Battle, ship: Ship, nukes: bool) -> int:
    """What it adds to the die without spending wasps, or NO_ROLL if it has no such defense."""
    build = ship.build
    automatic = build.space_defense > 0 and not is_offline(fight, ship)
    score = build.space_defense if automatic else NO_ROLL
    if build.voidhawk:
        score = max(score, build.mental + (build.space_defense_level if automatic else 0))
    if score == NO_ROLL:
        return NO_ROLL
    return score + ship.penalty + (AGAINST_NUKES if nukes and automatic else 0)


@rule
def screen_defense(fight: Battle, ship: Ship, rack: Rack, nukes: bool) -> int:
    """What one battery adds to the die as a screen."""
    score = rack.battery.score + ship.build.space_defense_level + ship.penalty
    if not in_static(fight, ship):
        score += ship.combat_wasp
    if rack.battery.payload == Payload.LASER:
        score += LASER_SCREEN
    return score + (AGAINST_NUKES if nukes else 0)


@rule
def best_screen(fight: Battle, ship: Ship, nukes: bool, to_beat: int) -> tuple[int, int]:
    """The score and number of its best screen. On a tie with `to_beat`, no wasps are spent (R9)."""
    best, chosen = to_beat, NOBODY
    if is_offline(fight, ship):
        return best, chosen
    for screen in range(len(ship.screens)):
        rack = ship.screens[screen]
        score = screen_defense(fight, ship, rack, nukes)
        if rack.wasps > 0 and score > best:
            best, chosen = score, screen
    return best, chosen


@rare_rule
def best_guard(fight: Battle, ship: Ship, nukes: bool, to_beat: int) -> tuple[int, int, int]:
    """The score, ship and screen of the best of those that guard this one (R34)."""
    best, guard, chosen = to_beat, NOBODY, NOBODY
    for ally in fight.by_initiative:
        if ally.guarding == ship.number and is_working(fight, ally):
            best, screen = best_screen(fight, ally, nukes, best)
            if screen != NOBODY:
                guard, chosen = ally.number, screen
    return best, guard, chosen


@logged
def _log_own_defense(fight: Battle, ship: Ship, die: int, total: int, nukes: bool) -> Event:
    build = ship.build
    automatic = build.space_defense > 0 and not is_offline(fight, ship)
    level = build.space_defense_level if automatic else 0
    means, terms = "space defense", {"score": build.space_defense}
    if not automatic or (build.voidhawk and build.mental + level > build.space_defense):
        means, terms = "own wits", {"mental": build.mental, "space_defense": level}
    terms |= {"nukes": AGAINST_NUKES if nukes and automatic else 0, "damage": ship.penalty}
    return Defense(ship.name, means, rolled(10, die, total, **terms), 0)


@logged
def _log_screen(
    fight: Battle, ship: Ship, rack: Rack, die: int, total: int, nukes: bool, spent: int
) -> Event:
    terms = {
        "score": rack.battery.score,
        "combat_wasp": 0 if in_static(fight, ship) else ship.combat_wasp,
        "lasers": LASER_SCREEN if rack.battery.payload == Payload.LASER else 0,
        "nukes": AGAINST_NUKES if nukes else 0,
        "space_defense": ship.build.space_defense_level,
        "damage": ship.penalty,
    }
    return Defense(ship.name, rack.battery.name, rolled(10, die, total, **terms), spent)
