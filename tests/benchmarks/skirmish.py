"""The speed baseline: skirmish.ship as the one-off script that a referee would write.

Usage: python skirmish.py [FIGHTS]
"""

import json
import random
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace

SYSTEMS = ("armor", "engines", "life_support", "maneuvering", "sensors")
CREW_LIFE = 26


@dataclass(slots=True)
class Ship:
    side: str
    capacity: int
    left: int
    armor: int
    engines: int
    life_support: int
    maneuvering: int
    sensors: int
    toughness: int
    initiative: int
    gunnery: int
    laser: str
    laser_damage: int
    space_defense: int
    wasp_attack: int
    payload: str
    payload_damage: int
    wasps: int = 40
    people: int = 30
    crew_damage: float = 0
    active: bool = True


AEGIS = Ship("Navy", 600, 600, 120, 6, 2, 4, 4, 6, 8, 6, "xray", 150, 20, 17, "kinetic", 150)
SHRIKE = Ship("Raiders", 500, 500, 100, 5, 2, 5, 3, 5, 7, 5, "maser", 150, 15, 21, "explosive", 100)


def d10() -> int:
    return random.randint(1, 10)


def success_levels(total: int) -> int:
    if total < 17:
        return max(0, (total - 7) // 2)
    return 5 if total < 21 else total // 3 - 1


def penalty(ship: Ship) -> int:
    if ship.left * 5 <= ship.capacity:
        return -4
    return -2 if ship.left * 4 <= ship.capacity else 0


def hit(ship: Ship, weapon: str, force: int) -> None:
    damage = force - ship.armor - (10 if weapon == "xray" else 0)
    if damage > 0:
        ship.left -= damage
        if ship.armor == 0:
            ship.crew_damage += damage / 2 / ship.people
        if ship.left <= 0 or ship.crew_damage >= CREW_LIFE:
            ship.active = False
            return
        system = SYSTEMS[(d10() - 1) // 2]
        die = d10()
        frail = 2 if weapon == "maser" and system in ("sensors", "life_support") else 0
        if die + ship.toughness - frail < 9:
            level = getattr(ship, system)
            setattr(ship, system, max(0, level - (10 if system == "armor" else 2)))
            if system == "engines" and (level == 0 or (level <= 2 and die == 1)):
                ship.active = False
    if weapon == "explosive":
        ship.armor = max(0, ship.armor - 20)


def can_aim(ship: Ship) -> bool:
    return ship.sensors > 0 or d10() + 2 + penalty(ship) >= 9


def launch(ship: Ship, target: Ship) -> None:
    if not can_aim(ship):
        return
    fired = min(4, ship.wasps)
    ship.wasps -= fired
    attack = d10() + ship.wasp_attack + penalty(ship)
    defense = d10() + target.space_defense + penalty(target)
    for _ in range(min(fired, attack - defense)):
        if target.active:
            hit(target, ship.payload, ship.payload_damage + success_levels(attack))


def fire(ship: Ship, target: Ship) -> None:
    if not can_aim(ship):
        return
    total = d10() + ship.gunnery + penalty(ship)
    if total >= 9:
        hit(target, ship.laser, ship.laser_damage + min(ship.sensors, success_levels(total)))


def fight() -> tuple[str, int]:
    ships = [replace(AEGIS), replace(AEGIS), replace(SHRIKE), replace(SHRIKE)]
    for turn in range(1, 31):
        order = [ship for ship in ships if ship.active]
        order.sort(key=lambda s: d10() + s.initiative + penalty(s) + random.random(), reverse=True)
        plans = [(ship, [launch, fire] if ship.wasps else [fire]) for ship in order]
        for segment in range(2):
            for ship, plan in plans:
                if ship.active and segment < len(plan):
                    enemies = [s for s in ships if s.active and s.side != ship.side]
                    plan[segment](ship, min(enemies, key=lambda s: s.left))
                    if not any(enemy.active for enemy in enemies):
                        return ship.side, turn
    return "timeout", 30


def winners(fights: int) -> Counter[str]:
    return Counter(winner for winner, _ in (fight() for _ in range(fights)))


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    started = time.process_time()
    results = [fight() for _ in range(trials)]
    rate = trials / (time.process_time() - started)
    shares = {name: n / trials for name, n in Counter(name for name, _ in results).items()}
    mean_turns = sum(turns for _, turns in results) / trials
    print(
        json.dumps({"shares": shares, "mean_turns": mean_turns, "fights_per_second": round(rate)})
    )
