"""Harm, fates and who has won."""

from typing import Any

from shipctl.combat.events import FateMet, log
from shipctl.combat.fight import NOBODY, Combatant, Fate, Fight, Outcome
from shipctl.language.words import word_of
from shipctl.model.engagement import Aspiration
from shipctl.portable import rare_rule, rule

_OUT_OF_PLAY = 1 << 60


@rule
def credit_damage(attacker: Combatant[Any], ship: Combatant[Any], amount: int) -> None:
    """Count damage that has landed. Harm to its own side is not counted as dealt."""
    ship.tally.damage_taken += amount
    if attacker.team is not ship.team:
        attacker.tally.damage_dealt += amount


@rule
def lose_hit_points(attacker: Combatant[Any], ship: Combatant[Any], amount: int) -> None:
    lost = min(amount, ship.hit_points)
    ship.hit_points -= lost
    credit_damage(attacker, ship, lost)


@rule
def meet_fate(fight: Fight[Any], ship: Combatant[Any], fate: Fate) -> None:
    """Put a ship out of the fight, or finish off one that is disabled."""
    if ship.fate == fate:
        return
    if ship.fate == Fate.ACTIVE:
        ship.team.active -= 1
        fight.unsettled = True
        # Last in any later order of play, where skipping it is no surprise to the processor.
        ship.precedence -= _OUT_OF_PLAY
        if fate != Fate.ESCAPED:
            for hunter in ship.hunted_by:
                hunter.wanted -= 1
    ship.fate = fate
    log(fight, FateMet(ship.name, word_of(fate)))


@rule
def escape(fight: Fight[Any], ship: Combatant[Any], on_course: bool) -> None:
    if on_course and ship.awaited:
        ship.team.wanted -= 1
    meet_fate(fight, ship, Fate.ESCAPED)


@rule
def is_over(fight: Fight[Any]) -> bool:
    """Asked after every action, and so next to free while no ship meets its fate."""
    if not fight.unsettled:
        return False
    if fight.outcome == Outcome.UNDECIDED and not fight.game.in_doubt(fight):
        judge(fight, False)
    return fight.outcome != Outcome.UNDECIDED


@rare_rule
def judge(fight: Fight[Any], at_limit: bool) -> None:
    """A goal that is met comes before surviving to the limit, or being the last side standing."""
    open_contest = at_limit
    for team in fight.teams:
        open_contest &= team.wanted > 0
    achievers, achiever, standing, survivor = 0, NOBODY, 0, NOBODY
    for team in fight.teams:
        if team.active > 0:
            standing, survivor = standing + 1, team.number
        surviving = open_contest and team.aspiration == Aspiration.SURVIVE and team.active > 0
        if surviving or team.wanted <= 0:
            achievers, achiever = achievers + 1, team.number
    if achievers == 1:
        fight.outcome, fight.winner = Outcome.WIN, achiever
    elif achievers > 1 or standing == 0:
        fight.outcome = Outcome.DRAW
    elif standing == 1 and len(fight.teams) > 1:
        fight.outcome, fight.winner = Outcome.WIN, survivor
    elif at_limit:
        fight.outcome = Outcome.TIMEOUT
    fight.unsettled = fight.outcome != Outcome.UNDECIDED
