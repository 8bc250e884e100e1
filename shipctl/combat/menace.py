"""How dangerous each ship is to its enemies, so that they know which to finish first."""

from shipctl.combat.fight import NOBODY, AnyFight, Fate, Squadron
from shipctl.combat.targets import active_enemies
from shipctl.portable import rare_rule, rule

# The menace of a ship that would take one whole enemy a turn. A promise is ranked in whole steps,
# which this keeps fine enough.
_AN_ENEMY_A_TURN = 10.0
# A ship that can harm nobody counts for something, since it too has to be beaten.
_LEAST, _MOST = 0.05, 100.0


@rule
def has_unlike_enemies(fight: AnyFight) -> bool:
    """Whether any ship has a choice of sorts. Otherwise all count the same."""
    return len(fight.squadrons) > 2


@rare_rule
def weigh_menace(fight: AnyFight) -> None:
    """By the share of an enemy that each ship should take in a turn, with the weapons it has left.

    That is the mean over its enemies, of whom one stands for each squadron.
    """
    for ship in fight.ships:
        ship.menace = _LEAST
    for squadron in fight.squadrons:
        if squadron.active > 0:
            victim = fight.ships[_first_active(fight, squadron)]
            for ship in victim.enemies:
                if ship.fate == Fate.ACTIVE:
                    share = fight.game.share_a_turn(fight, ship, victim)
                    part = squadron.active / active_enemies(fight, ship)
                    ship.menace = min(_MOST, ship.menace + _AN_ENEMY_A_TURN * part * share)


@rule
def _first_active(fight: AnyFight, squadron: Squadron) -> int:
    """In the order of play, so that the order in which ships are listed changes nothing."""
    for ship in fight.by_initiative:
        if ship.squadron is squadron and ship.fate == Fate.ACTIVE:
            return int(ship.number)
    return NOBODY
