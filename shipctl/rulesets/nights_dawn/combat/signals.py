"""Orders that work on another ship without harming it: scanning, jamming and guarding."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, NOBODY
from shipctl.combat.targets import is_lurking
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, succeeds
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.stats import MASS_SENSE, STEALTH, VOIDHAWK_STEALTH
from shipctl.rulesets.nights_dawn.telling.events import Guards, Jams, Revealed, Static


@rare_rule
def scan(fight: Battle, ship: Ship, member: int) -> None:
    """One roll for each hidden enemy. What is found is found for everyone."""
    for other in fight.order:
        if other.team is not ship.team and is_lurking(other):
            stealth = VOIDHAWK_STEALTH if other.build.voidhawk else STEALTH
            if succeeds(fight, ship, member, Skill.SCAN, MASS_SENSE * ship.build.voidhawk, stealth):
                other.hidden = False
                log(fight, Revealed(other.name, ship.name))


@rare_rule
def jam(fight: Battle, ship: Ship, target: Ship) -> None:
    """The target's best listener tries to filter the static, at no cost of an action."""
    stop_jamming(fight, ship)
    level = ship.build.electronic_warfare
    log(fight, Jams(ship.name, target.name, level))
    listener, crew = len(target.hands) - 1, target.build.crew
    for hand in target.hands:
        better = crew[hand.member].skills[Skill.FILTER] > crew[listener].skills[Skill.FILTER]
        if better and hand.spent != NEVER:
            listener = hand.member
    ship.jam_blinds = attempt(fight, target, listener, Skill.FILTER, 0, 0)[2] < level
    log(fight, Static(target.name, level, not ship.jam_blinds))
    ship.jamming, ship.jam_lapses = target.number, fight.moment + fight.field.segments
    target.jammers += 1
    fight.sustained += 1


@rare_rule
def guard(fight: Battle, ship: Ship, ally: Ship) -> None:
    stop_guarding(fight, ship)
    log(fight, Guards(ship.name, ally.name))
    ship.guarding, ship.guard_lapses = ally.number, fight.moment + fight.field.segments
    ally.guards += 1
    fight.sustained += 1


@rare_rule
def lapse(fight: Battle, ship: Ship) -> None:
    """A jam or a guard lasts until the same action of the ship's next turn comes round."""
    if ship.jam_lapses <= fight.moment:
        stop_jamming(fight, ship)
    if ship.guard_lapses <= fight.moment:
        stop_guarding(fight, ship)


@rule
def stop_jamming(fight: Battle, ship: Ship) -> None:
    if ship.jamming != NOBODY:
        fight.ships[ship.jamming].jammers -= 1
        fight.sustained -= 1
        ship.jamming, ship.jam_lapses = NOBODY, NEVER


@rule
def stop_guarding(fight: Battle, ship: Ship) -> None:
    if ship.guarding != NOBODY:
        fight.ships[ship.guarding].guards -= 1
        fight.sustained -= 1
        ship.guarding, ship.guard_lapses = NOBODY, NEVER
