"""What a ship adds to each of its rolls, as the fight's own rules work it out."""

from collections.abc import Iterator
from dataclasses import replace

from shipctl.rulesets.nights_dawn.combat.attempts import RECKONING, skill_bonus
from shipctl.rulesets.nights_dawn.combat.defense import best_defense, own_defense
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import FILTERING
from shipctl.rulesets.nights_dawn.combat.orders.cover import EVADING, PRESENTING
from shipctl.rulesets.nights_dawn.combat.orders.engineering import PUSHING, REBOOTING, STABILIZING
from shipctl.rulesets.nights_dawn.combat.orders.flying import PROGRAMMING
from shipctl.rulesets.nights_dawn.combat.orders.jump import HASTENING
from shipctl.rulesets.nights_dawn.combat.orders.scan import SCANNING, mass_sense
from shipctl.rulesets.nights_dawn.combat.power import engines_for_rolls, is_offline
from shipctl.rulesets.nights_dawn.combat.setup import new_battle, ship_in_state
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.engagement import Encounter
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import System


def alone(vessel: NightsDawnVessel) -> tuple[Battle, Ship]:
    """The ship in its own state, in a fight that has no other."""
    ship = ship_in_state(vessel, vessel.state)
    return new_battle(Encounter(), vessel.house, (ship,)), ship


def signed(bonus: int) -> str:
    return f"{bonus:+,}".replace("-", "−")


def d10(bonus: int) -> str:
    return f"d10 + {bonus:,}" if bonus >= 0 else f"d10 − {-bonus:,}"


def best_bonus(ship: Ship, skill: Skill, flying: bool = False) -> int:
    """That of whoever is best at it; if it is `flying`, of those who can fly the ship."""
    roster = ship.build.roster
    able = roster.flyers if flying else range(len(roster.members))
    return max(skill_bonus(ship, member, roster.skill(skill)) for member in able)


def defenses(fight: Battle, ship: Ship) -> str:
    """The best that it has, and then what is left when its screens have run out."""
    own = own_defense(fight, ship, False)
    best = best_defense(fight, ship, False)
    now = "none" if best == NO_ROLL else d10(best)
    if is_offline(fight, ship):
        return f"{now} while offline, then {defenses(fight, replace(ship, offline_until=-1))}"
    if best == own:
        return now
    without = "" if own == NO_ROLL else f", else {signed(own)}"
    screen = next(rack for rack in ship.screens if rack.wasps)
    return f"{now} with {screen.battery.name}{without}"


def rarer_rolls(vessel: NightsDawnVessel, ship: Ship) -> Iterator[tuple[str, int]]:
    """Each by the word of its order, if the ship as built could ever make it."""
    stat, levels = vessel.stat, ship.levels
    if stat("sensors"):
        yield "scan", best_bonus(ship, SCANNING) + mass_sense(ship)
    if stat("maneuvering"):
        yield "present", best_bonus(ship, PRESENTING, flying=True)
        yield "evade", best_bonus(ship, EVADING, flying=True)
        yield "program", best_bonus(ship, PROGRAMMING, flying=True) + levels[System.MANEUVERING]
    if stat("engines"):
        yield "push", best_bonus(ship, PUSHING) + engines_for_rolls(ship)
    if stat("nodes"):
        yield "hasten", best_bonus(ship, HASTENING) + engines_for_rolls(ship)
    if stat("complement"):
        yield "stabilize", best_bonus(ship, STABILIZING) + levels[System.LIFE_SUPPORT]
    yield "reboot (less the EMP's SL)", best_bonus(ship, REBOOTING) + levels[System.ENGINES]
    yield "filter static", best_bonus(ship, FILTERING)
    yield "aim with no sensors", best_bonus(ship, RECKONING)
