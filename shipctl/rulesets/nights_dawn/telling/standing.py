"""A ship's condition in a few words, for the log at the end of each turn."""

from collections.abc import Iterator

from shipctl.combat.distance import NO_ENEMY, nearest_distance
from shipctl.language.words import plural, word_of
from shipctl.rulesets.nights_dawn.combat import states
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.wording import km, spaced


def describe(fight: Battle, ship: Ship) -> str:
    return ", ".join(_notes(fight, ship))


def _notes(fight: Battle, ship: Ship) -> Iterator[str]:
    penalty = f" (−{-ship.penalty} to rolls)" if ship.penalty else ""
    yield f"{ship.hit_points:,} of {ship.full_hit_points:,}{penalty}"
    for system in System:
        if system == System.ARMOR or ship.levels[system] < ship.build.levels[system]:
            yield f"{spaced(word_of(system))} {ship.levels[system]:,}"
    if ship.racks:
        yield plural(states.wasps.read(fight, ship), "wasp")
    if fight.ranged and (nearest := nearest_distance(fight, ship)) != NO_ENEMY:
        yield f"range {km(nearest / KM)}"
    if incoming := states.incoming.read(fight, ship):
        yield f"{incoming:,} incoming"
    if ship.offline_until > fight.turn:
        yield f"offline through turn {ship.offline_until}"
    if states.crisis.read(fight, ship):
        yield "life-support crisis"
    if ship.hidden:
        yield "hidden"
