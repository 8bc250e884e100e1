"""Harm, fates and who has won."""

from shipctl.combat.events import FateMet, log
from shipctl.combat.fight import NOBODY, AnyFight, AnyShip, Fate, Outcome
from shipctl.language.words import word_of
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule

# Taken off the initiative of a ship that is out of the fight, so that it comes after all others.
_OUT_OF_THE_FIGHT = 1 << 60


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
def meet_fate(fight: AnyFight, ship: AnyShip, fate: Fate) -> None:
    """Put a ship out of the fight, or finish off one that is disabled."""
    if ship.fate == fate:
        return
    if ship.fate == Fate.ACTIVE:
        ship.side.active -= 1
        fight.fates_changed = True
        ship.initiative -= _OUT_OF_THE_FIGHT
        if fate != Fate.ESCAPED:
            for hunter in ship.hunted_by:
                hunter.still_needed -= 1
    ship.fate = fate
    log(fight, FateMet(ship.name, word_of(fate)))


@rule
def escape(fight: AnyFight, ship: AnyShip, on_course: bool) -> None:
    if on_course and ship.escaping:
        ship.side.still_needed -= 1
    meet_fate(fight, ship, Fate.ESCAPED)


@rule
def is_over(fight: AnyFight) -> bool:
    """This is asked after every action, so the sides are looked at only when a fate has changed."""
    if not fight.fates_changed:
        return False
    if fight.outcome == Outcome.UNDECIDED and not fight.game.in_doubt(fight):
        judge(fight, False)
    return fight.outcome != Outcome.UNDECIDED


@rare_rule
def judge(fight: AnyFight, at_limit: bool) -> None:
    """A goal that is met comes before surviving to the limit, or being the last side standing."""
    goal_met = False
    for side in fight.sides:
        if side.still_needed <= 0:
            goal_met = True
    winners, winner, standing, survivor = 0, NOBODY, 0, NOBODY
    for side in fight.sides:
        if side.active > 0:
            standing, survivor = standing + 1, side.number
        survived = at_limit and side.goal == GoalKind.SURVIVE and side.active > 0
        if side.still_needed <= 0 or (survived and not goal_met):
            winners, winner = winners + 1, side.number
    if winners == 1:
        fight.outcome, fight.winner = Outcome.WIN, winner
    elif winners > 1 or standing == 0:
        fight.outcome = Outcome.DRAW
    elif standing == 1 and len(fight.sides) > 1:
        fight.outcome, fight.winner = Outcome.WIN, survivor
    elif at_limit:
        fight.outcome = Outcome.TIMEOUT
    fight.fates_changed = fight.outcome != Outcome.UNDECIDED
