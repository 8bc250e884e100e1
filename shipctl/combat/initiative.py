"""The order of play. The dice settle every tie, so the order of listing never changes the odds."""

from typing import Any

from shipctl.combat.dice import lot
from shipctl.combat.events import OrderOfPlay, log
from shipctl.combat.fight import Combatant, Fate, Fight
from shipctl.portable import rule

_LOTS = 1 << 20
# Above the limit on ships, so that a ship's number makes its precedence unique.
_SEATS = 256


@rule
def give_precedence(fight: Fight[Any], ship: Combatant[Any], score: int) -> None:
    """A higher score will go first."""
    ship.precedence = (score * _LOTS + lot(fight.cup, _LOTS)) * _SEATS + ship.number


@rule
def line_up(fight: Fight[Any]) -> None:
    """Sort `fight.order` by precedence. Counting has no branch for the dice to surprise."""
    for ship in fight.ships:
        ahead = 0
        for other in fight.ships:
            ahead += other.precedence > ship.precedence
        fight.order[ahead] = ship


def log_order(fight: Fight[Any]) -> None:
    log(fight, OrderOfPlay(tuple(ship.name for ship in fight.order if ship.fate == Fate.ACTIVE)))
