"""Who aboard would take a weapon's line (R7)."""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import skill_bonus
from shipctl.rulesets.nights_dawn.combat.chances import chance_of_success
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import DawnLine, uses_wasps

# What each point of `combat_wasp` adds to a salvo's hits.
A_POINT_OF_WASPS = 0.15


@rule
def who_would_take(fight: Battle, ship: Ship, line: DawnLine) -> int:
    """If nobody is free, the one who would in the next turn."""
    member = free_member(fight, ship, line)
    return line.crew[0] if member == NOBODY else member


@rule
def best_free(fight: Battle, ship: Ship, totals: tuple[int, ...], other_than: int) -> int:
    """The member with the best of these totals, of those who have yet to act; or NOBODY."""
    best = NOBODY
    for member in range(len(totals)):
        free = member != other_than and ship.last_acted[member] < fight.turn
        if free and (best == NOBODY or totals[member] > totals[best]):
            best = member
    return best


@rare_rule
def best_when_blind(fight: Battle, ship: Ship, line: DawnLine) -> int:
    """Without sensors, the same member has to succeed at the reckoning too."""
    best, most = fight.member, 0.0
    for member in line.crew:
        if uses_wasps(line):
            worth = 1 + A_POINT_OF_WASPS * ship.build.combat_wasp[member]
        else:
            worth = chance_of_success(skill_bonus(ship, member, line.task.roll))
        worth *= chance_of_success(skill_bonus(ship, member, ship.build.reckoning))
        if worth > most and ship.last_acted[member] < fight.turn:
            best, most = member, worth
    return best
