"""Stopping an attack: wasp screens, space defense, a voidhawk's Mental Score, and cover."""

import math

from shipctl.combat.dice import roll
from shipctl.combat.events import Event, log, logged, rolled
from shipctl.combat.fight import NOBODY, Fate
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.chances import NO_HARM, hits_on_ten_faces, hits_to_finish
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Rack, Salvo, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.jamming import in_static
from shipctl.rulesets.nights_dawn.combat.power import is_offline, on_backup_power
from shipctl.rulesets.nights_dawn.combat.rolls import success_levels
from shipctl.rulesets.nights_dawn.design.keys import Battery, Duty, Payload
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
def defend(fight: Battle, salvo: Salvo, wasps: int, attack: int) -> int:
    """The total of the best defense that is worth using, or NO_ROLL if there is none (R9)."""
    ship, nukes = salvo.target, rack_of(salvo.launcher, salvo.task).battery.payload == Payload.NUKE
    best, defender, screen = own_defense(fight, ship, nukes), ship, NOBODY
    if len(ship.screens) > 0:
        best, screen = choose_screen(fight, ship, salvo, wasps, attack, best)
    if ship.guards > 0:
        # A guard's screen is used if it is better (R34).
        for ally in fight.by_initiative:
            if ally.guarding == ship.number and ally.fate == Fate.ACTIVE:
                best, lent = choose_screen(fight, ally, salvo, wasps, attack, best)
                if lent != NOBODY:
                    defender, screen = ally, lent
    if best == NO_ROLL:
        return NO_ROLL

    die = roll(fight.cup, 10, defender, "defense")
    if screen == NOBODY:
        _log_own_defense(fight, ship, die, die + best, nukes)
    else:
        spent = spend_screen(defender, screen, screen_size(fight, wasps))
        _log_screen(fight, defender, defender.screens[screen], die, die + best, nukes, spent)
    return die + best


@rule
def space_defense_level(fight: Battle, ship: Ship) -> int:
    return 0 if is_offline(fight, ship) else on_backup_power(ship, ship.build.space_defense_level)


@rule
def space_defense_score(fight: Battle, ship: Ship) -> int:
    return ship.build.space_defense - ship.faded * fight.house.score_per_point


@rule
def own_defense(fight: Battle, ship: Ship, nukes: bool) -> int:
    """What it adds to the die without spending wasps, or NO_ROLL if it has no such defense."""
    level = space_defense_level(fight, ship)
    score = space_defense_score(fight, ship) if level > 0 else NO_ROLL
    if ship.build.voidhawk:
        score = max(score, ship.build.mental + level)
    if score == NO_ROLL:
        return NO_ROLL
    return score + ship.penalty + (AGAINST_NUKES if nukes and level > 0 else 0)


@rule
def screen_score(battery: Battery) -> int:
    return battery.score + (LASER_SCREEN if battery.payload == Payload.LASER else 0)


@rule
def screen_defense(fight: Battle, ship: Ship, rack: Rack, nukes: bool) -> int:
    """What one battery adds to the die as a screen."""
    level = on_backup_power(ship, ship.build.space_defense_level)
    score = screen_score(rack.battery) + level + programming(fight, ship) + ship.penalty
    return score + (AGAINST_NUKES if nukes else 0)


@rule
def programming(fight: Battle, ship: Ship) -> int:
    """What the best of its crew adds to wasps."""
    return 0 if in_static(fight, ship) else ship.combat_wasp


@rule
def best_defense(fight: Battle, ship: Ship, nukes: bool) -> int:
    """What it could add to the die by itself, whatever that would cost; NO_ROLL if nothing."""
    own = own_defense(fight, ship, nukes)
    for rack in ship.screens:
        if rack.wasps > 0 and not is_offline(fight, ship):
            return max(own, screen_defense(fight, ship, rack, nukes))
    return own


@rule
def screen_size(fight: Battle, wasps: int) -> int:
    """One wasp for each that comes in, up to `largest_screen` (R10)."""
    return min(wasps, fight.house.largest_screen)


@rule
def screening_wasps(ship: Ship) -> int:
    left = 0
    for rack in ship.screens:
        left += rack.wasps
    return left


@rule
def spend_screen(ship: Ship, screen: int, wanted: int) -> int:
    """The next batteries make up for one that runs out, as far as they go (R10)."""
    spent = 0
    for number in range(screen, len(ship.screens)):
        rack = ship.screens[number]
        taken = min(wanted - spent, rack.wasps)
        rack.wasps -= taken
        spent += taken
    ship.tally.ammunition_spent += spent
    return spent


@rule
def choose_screen(
    fight: Battle, defender: Ship, salvo: Salvo, wasps: int, attack: int, to_beat: int
) -> tuple[int, int]:
    """The score and number of its best screen that is worth its wasps (R9), or else `to_beat`."""
    incoming = rack_of(salvo.launcher, salvo.task)
    fatal = hits_to_finish(fight, incoming, success_levels(attack), salvo.target)
    if is_offline(fight, defender) or fatal == NO_HARM:
        return to_beat, NOBODY
    # Hits beyond those that would finish the ship change nothing.
    telling = min(wasps, math.ceil(fatal))
    unscreened = hits_on_ten_faces(attack - to_beat, telling)
    desperate = min(wasps, attack - to_beat - 1) >= fatal
    for screen in range(len(defender.screens)):
        rack = defender.screens[screen]
        score = screen_defense(fight, defender, rack, incoming.battery.payload == Payload.NUKE)
        stopped = unscreened - hits_on_ten_faces(attack - score, telling)
        thrifty = rack.battery.duty == Duty.BOTH and not desperate
        if rack.wasps > 0 and stopped >= (screen_size(fight, wasps) if thrifty else 1):
            return score, screen
    return to_beat, NOBODY


@logged
def _log_own_defense(fight: Battle, ship: Ship, die: int, total: int, nukes: bool) -> Event:
    build = ship.build
    level, score = space_defense_level(fight, ship), space_defense_score(fight, ship)
    means, terms = "space defense", {"score": score}
    if level == 0 or (build.voidhawk and build.mental + level > score):
        means, terms = "own wits", {"mental": build.mental, "space_defense": level}
    terms |= {"nukes": AGAINST_NUKES if nukes and level > 0 else 0, "damage": ship.penalty}
    return Defense(ship.name, means, rolled(10, die, total, **terms), 0)


@logged
def _log_screen(
    fight: Battle, ship: Ship, rack: Rack, die: int, total: int, nukes: bool, spent: int
) -> Event:
    terms = {
        "score": rack.battery.score,
        "combat_wasp": programming(fight, ship),
        "lasers": LASER_SCREEN if rack.battery.payload == Payload.LASER else 0,
        "nukes": AGAINST_NUKES if nukes else 0,
        "space_defense": space_defense_level(fight, ship),
        "damage": ship.penalty,
    }
    return Defense(ship.name, rack.battery.name, rolled(10, die, total, **terms), spent)
