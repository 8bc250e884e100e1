"""The speed baseline for Abyss: dogfight.ship as a referee's one-off script.

It shares no code with shipctl, and so is a check on its odds too. Nobody steers, so a ship's place
is one number.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Weapon(NamedTuple):
    bac: int
    dice: int
    bonus: int
    range: int
    shots: int
    fore_only: bool


class Design(NamedTuple):
    mp: int
    hull: int
    armor: int
    computer: int
    space_tactics: int
    pnspd: int
    weapons: tuple


CUTTER = Design(
    14, 40, 2, 10, 55, 11, (Weapon(60, 2, 2, 14, 2, False), Weapon(55, 1, 1, 4, 3, False))
)
RAIDER = Design(20, 36, 1, 5, 50, 13, (Weapon(65, 2, 0, 8, 3, True),))


@dataclass(slots=True, eq=False)
class Ship:
    side: str
    design: Design
    hull: int
    place: int
    heading: int
    momentum: int = 0
    dodge: int = 0
    adrift: bool = False
    shots: list = field(default_factory=list)


def enemies_of(ship, ships):
    return [other for other in ships if other.side != ship.side and other.hull > 0]


def start_turn(ship):
    design = ship.design
    control = design.space_tactics + 100 * ship.hull // design.hull
    ship.adrift = control < 100 and random.randint(1, 100) > control
    ship.dodge = 0
    ship.shots = [weapon.shots for weapon in design.weapons]


def order_of_battle(ships):
    """The sides take turns to pick an enemy to move next."""
    designs = {ship.side: ship.design for ship in ships}
    rolls = {
        side: random.randint(1, 100) + design.computer + design.space_tactics + random.random()
        for side, design in designs.items()
    }
    sides, left, order = sorted(rolls, key=rolls.get, reverse=True), list(ships), []
    while left:
        picking = sides[len(order) % 2]
        order.append(random.choice([ship for ship in left if ship.side != picking] or left))
        left.remove(order[-1])
    return order


def give_orders(ship, enemies):
    mp, hexes = ship.design.mp, min(abs(enemy.place - ship.place) for enemy in enemies)
    if hexes > 10 and ship.momentum == 0:
        ship.momentum, mp = 4, mp - 4
    elif hexes <= 10 and ship.momentum > 0:
        ship.momentum, mp = 0, mp - 8
    ship.dodge = mp


def move(ship, number):
    covered = round(ship.momentum * number / 5) - round(ship.momentum * (number - 1) / 5)
    ship.place += ship.heading * covered


def can_hit(ship, weapon, enemy):
    ahead = (enemy.place - ship.place) * ship.heading
    return abs(ahead) <= weapon.range and (ahead >= 0 or not weapon.fore_only)


def shoot(ship, weapon, target):
    chance = weapon.bac - 2 * abs(target.place - ship.place) - target.dodge
    die = random.randint(1, 100)
    if die <= chance:
        critical = die <= chance // 10
        damage = sum(6 if critical else random.randint(1, 6) for _ in range(weapon.dice))
        target.hull -= max(0, damage + weapon.bonus - target.design.armor)


def fire(ship, ships):
    for number, weapon in enumerate(ship.design.weapons):
        if ship.shots[number]:
            targets = [enemy for enemy in enemies_of(ship, ships) if can_hit(ship, weapon, enemy)]
            if targets:
                least = min(target.hull for target in targets)
                ship.shots[number] -= 1
                shoot(ship, weapon, random.choice([t for t in targets if t.hull == least]))


def fight():
    ships = [Ship("Patrol", CUTTER, CUTTER.hull, 0, 1) for _ in range(2)]
    ships += [Ship("Raiders", RAIDER, RAIDER.hull, 20, -1) for _ in range(2)]
    for _ in range(30):
        ships = [ship for ship in ships if ship.hull > 0]
        for ship in ships:
            start_turn(ship)
        movers = order_of_battle(ships)
        ships.sort(key=lambda ship: random.randint(1, 10) - ship.design.pnspd + random.random())
        for number in range(1, 6):
            for ship in movers:
                if number == 1 and not ship.adrift:
                    give_orders(ship, enemies_of(ship, ships))
                if ship.momentum:
                    move(ship, number)
            for ship in ships:
                if ship.hull > 0 and any(ship.shots):
                    fire(ship, ships)
                    if not enemies_of(ship, ships):
                        return ship.side
    return "timeout"


def winners(fights):
    return Counter(fight() for _ in range(fights))
