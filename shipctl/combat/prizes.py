"""`goal disable`: a prize is a ship that an enemy wants out of the fight, and in one piece."""

from shipctl.combat.fight import AnyFight, AnyShip, Fate
from shipctl.combat.outcomes import has_failed
from shipctl.combat.targets import is_quarry
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule

# The chance of destroying a prize, if it hits, above which a shot is never taken.
TOO_RISKY = 0.5
# How much more risk a weapon may carry than the ship's safest, and still be used.
_RISK_MARGIN = 0.1
# In place of a risk, where no weapon can reach the prize and harm it.
NO_SHOT = 2.0


@rule
def is_prize(ship: AnyShip) -> bool:
    """Once the goal is lost, nobody has a reason to spare it."""
    for hunter in ship.hunted_by:
        if hunter.goal == GoalKind.DISABLE and not has_failed(hunter):
            return True
    return False


@rule
def wants_to_take(ship: AnyShip, other: AnyShip) -> bool:
    """Whether the other is a prize of the ship's side."""
    if ship.side.goal != GoalKind.DISABLE or has_failed(ship.side):
        return False
    return is_quarry(ship, other)


@rule
def has_a_third_left(fight: AnyFight, ship: AnyShip) -> bool:
    """Or less, of its hit points."""
    return 3 * ship.hit_points <= ship.full_hit_points


@rare_rule
def is_beaten(fight: AnyFight, prize: AnyShip) -> bool:
    """Whether a prize has reason to surrender. Its captors must be able to harm it, and be winning.

    Then it is enough that it is nearly wrecked, or that any hit of theirs would more likely destroy
    it than not and it has no such weapon itself.
    """
    least_risk, can_reply, their_hit_points, their_share = NO_SHOT, False, 0, 0.0
    for enemy in prize.enemies:
        if enemy.fate == Fate.ACTIVE and not enemy.hidden and wants_to_take(enemy, prize):
            safest, _ = fight.game.risks(fight, enemy, prize)
            _, deadliest = fight.game.risks(fight, prize, enemy)
            least_risk, can_reply = min(least_risk, safest), can_reply or deadliest > TOO_RISKY
            their_hit_points += enemy.hit_points
            their_share = max(their_share, enemy.hit_points / enemy.full_hit_points)
    winning = (
        their_hit_points >= prize.hit_points
        or their_share > prize.hit_points / prize.full_hit_points
    )
    if least_risk == NO_SHOT or not winning:
        return False
    return fight.game.is_nearly_wrecked(fight, prize) or (least_risk > TOO_RISKY and not can_reply)


@rare_rule
def is_safe_enough(
    fight: AnyFight, ship: AnyShip, prize: AnyShip, risk: float, could_disable: bool
) -> bool:
    """For a shot with this chance of destroying the prize if it hits.

    No risk is taken with one that has reason to surrender, unless the shot could disable it and it
    has let a whole turn go by.
    """
    if risk == 0:
        return True
    safest, _ = fight.game.risks(fight, ship, prize)
    if risk > min(TOO_RISKY, safest + _RISK_MARGIN):
        return False
    return (could_disable and prize.turns_beaten > 1) or not is_beaten(fight, prize)


@rare_rule
def count_turns_beaten(fight: AnyFight) -> None:
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE and is_prize(ship):
            ship.turns_beaten = ship.turns_beaten + 1 if is_beaten(fight, ship) else 0


@rule
def with_risk(safest: float, deadliest: float, risk: float) -> tuple[float, float]:
    """A game's `risks` so far, with one more weapon's."""
    return min(safest, risk), deadliest if risk == NO_SHOT else max(deadliest, risk)
