"""Harm, fates and who has won."""

from shipctl.combat.events import FateMet, log
from shipctl.combat.fight import (
    NOBODY,
    OUT_OF_THE_FIGHT,
    AnyFight,
    AnyShip,
    Fate,
    Outcome,
    SideInPlay,
)
from shipctl.language.words import word_of
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule


@rule
def credit_damage(attacker: AnyShip, ship: AnyShip, amount: int) -> None:
    """Count damage that has landed. Harm to its own side is not counted as dealt."""
    ship.tally.damage_taken += amount
    if attacker.side is not ship.side:
        attacker.tally.damage_dealt += amount


@rule
def lose_hit_points(attacker: AnyShip, ship: AnyShip, amount: int) -> None:
    lost = min(amount, ship.hit_points)
    ship.hit_points -= lost
    credit_damage(attacker, ship, lost)


@rule
def arrive(ship: AnyShip) -> None:
    ship.fate, ship.initiative = Fate.ACTIVE, ship.number
    ship.side.unarrived -= 1
    ship.side.active += 1
    ship.squadron.active += 1


@rule
def meet_fate(fight: AnyFight, ship: AnyShip, fate: Fate) -> None:
    """Put a ship out of the fight, or finish off one that is disabled."""
    if ship.fate == fate:
        return
    if ship.fate == Fate.ACTIVE:
        ship.side.active -= 1
        ship.squadron.active -= 1
        fight.fates_changed = True
        ship.initiative -= OUT_OF_THE_FIGHT
        if ship.escaping:
            ship.side.still_available -= 1
    if len(ship.hunted_by) > 0:
        _count_for_hunters(fight, ship, fate)
    ship.fate = fate
    log(fight, FateMet(ship.name, word_of(fate)))


@rare_rule
def _count_for_hunters(fight: AnyFight, ship: AnyShip, fate: Fate) -> None:
    """A goal to disable a ship is lost with the ship, even after it had been met."""
    for hunter in ship.hunted_by:
        if ship.fate == Fate.ACTIVE:
            hunter.still_available -= 1
            destroyed_as_wanted = fate == Fate.DESTROYED and hunter.goal == GoalKind.DESTROY
            if fate == Fate.DISABLED or destroyed_as_wanted:
                hunter.still_needed -= 1
        elif hunter.goal == GoalKind.DISABLE:
            hunter.still_needed += 1
            fight.fates_changed = True


@rule
def escape(fight: AnyFight, ship: AnyShip, on_course: bool) -> None:
    if on_course and ship.escaping:
        ship.side.still_needed -= 1
    ship.side.escaped += 1
    meet_fate(fight, ship, Fate.ESCAPED)


@rule
def is_over(fight: AnyFight) -> bool:
    """This is asked after every action, so the sides are looked at only when a fate has changed."""
    if not fight.fates_changed:
        return False
    if fight.outcome == Outcome.UNDECIDED and not fight.game.in_doubt(fight):
        judge(fight, False)
    return fight.outcome != Outcome.UNDECIDED


@rule
def has_failed(side: SideInPlay) -> bool:
    """Whether too few ships are left for its goal ever to be met."""
    return side.still_available < side.still_needed


@rare_rule
def judge(fight: AnyFight, at_limit: bool) -> None:
    """A goal that is met comes first, then surviving, and then being the last side standing."""
    achievers, achiever, standing, last_standing, hopeful = 0, NOBODY, 0, NOBODY, 0
    for side in fight.sides:
        if side.still_needed <= 0:
            achievers, achiever = achievers + 1, side.number
        if side.active + side.unarrived > 0:
            standing += 1
            if not has_failed(side):
                hopeful, last_standing = hopeful + 1, side.number
    contested = len(fight.sides) > 1
    ended = standing == 0 or (contested and (standing == 1 or hopeful == 0))

    if achievers == 0 and (ended or at_limit):
        for side in fight.sides:
            # A ship that has escaped has survived.
            if side.goal == GoalKind.SURVIVE and side.active + side.unarrived + side.escaped > 0:
                achievers, achiever = achievers + 1, side.number
    if achievers == 0 and ended and hopeful == 1:
        achievers, achiever = 1, last_standing

    if achievers == 1:
        fight.outcome, fight.winner = Outcome.WIN, achiever
    elif achievers > 1 or ended:
        fight.outcome = Outcome.DRAW
    elif at_limit:
        fight.outcome = Outcome.TIMEOUT
    fight.fates_changed = fight.outcome != Outcome.UNDECIDED
