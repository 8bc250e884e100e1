"""How dangerous each ship is to its enemies, so that they know which to finish first."""

from shipctl.combat.fight import Fate, Squadron
from shipctl.combat.targets import active_enemies
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.outlook import look_ahead

# A ship that can harm nobody counts for this much, since it too has to be beaten.
_HARMLESS = 0.01


@rule
def has_unlike_enemies(fight: Battle) -> bool:
    """Whether any ship has a choice of sorts. Otherwise all count the same."""
    return len(fight.squadrons) > 2


@rare_rule
def weigh_menace(fight: Battle) -> None:
    """The share of an enemy that each ship should take in a turn, with the weapons it has left.

    That is the mean over its enemies, of whom one stands for each squadron.
    """
    for ship in fight.ships:
        ship.menace = _HARMLESS
    for squadron in fight.squadrons:
        if squadron.active > 0:
            victim = _first_active(fight, squadron)
            for ship in victim.enemies:
                if ship.fate == Fate.ACTIVE:
                    part = squadron.active / active_enemies(fight, ship)
                    ship.menace += part * _share_a_turn(fight, ship, victim)


@rule
def _first_active(fight: Battle, squadron: Squadron) -> Ship:
    at = 0
    while fight.ships[squadron.members[at]].fate != Fate.ACTIVE:
        at += 1
    return fight.ships[squadron.members[at]]


@rule
def _share_a_turn(fight: Battle, ship: Ship, victim: Ship) -> float:
    """Salvos in flight do not count, since they strike whatever becomes of their launcher."""
    turns, share, _, _ = look_ahead(fight, ship, victim, 0)
    return share * victim.hit_points / victim.full_hit_points / max(1.0, turns)
