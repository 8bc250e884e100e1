"""The order of play. The dice settle every tie, so the order of listing never changes the odds."""

from shipctl.combat.dice import lot
from shipctl.combat.events import Event, OrderOfPlay, logged
from shipctl.combat.fight import AnyFight, AnyShip, Fate
from shipctl.portable import rare_rule, rule

_TIE_BREAKS = 1 << 20
# Above the limit on ships.
_SHIP_NUMBERS = 256
# Up to this many, comparing every pair is quicker than sorting.
_MOST_TO_COMPARE = 32


@rule
def set_initiative(fight: AnyFight, ship: AnyShip, score: int) -> None:
    """A higher score goes first. A lot settles ties, and the ship's number keeps each distinct."""
    tie_break = lot(fight.cup, _TIE_BREAKS)
    ship.initiative = (score * _TIE_BREAKS + tie_break) * _SHIP_NUMBERS + ship.number


@rule
def sort_by_initiative(fight: AnyFight) -> None:
    """A ship's place is the number of ships that go before it."""
    if len(fight.ships) > _MOST_TO_COMPARE:
        _sort_many(fight.by_initiative)
        return
    for ship in fight.ships:
        ahead = 0
        for other in fight.ships:
            if other.initiative > ship.initiative:
                ahead += 1
        fight.by_initiative[ahead] = ship


@rare_rule
def _sort_many(ships: list[AnyShip]) -> None:
    """Shell's sort, since a rule cannot call `sort`."""
    for gap in (40, 13, 4, 1):
        for start in range(gap, len(ships)):
            ship, at = ships[start], start
            while at >= gap and ships[at - gap].initiative < ship.initiative:
                ships[at] = ships[at - gap]
                at -= gap
            ships[at] = ship


@logged
def log_order_of_play(fight: AnyFight) -> Event:
    return OrderOfPlay(tuple(ship.name for ship in fight.by_initiative if ship.fate == Fate.ACTIVE))
