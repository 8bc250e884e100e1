"""The speed baseline for Infinite Macabre: broadside.ship as a referee's one-off script.

It shares no code with shipctl, and so is a check on its odds too.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

# Damage, reach, piercing and Power.
WEAPONS = ((3, 3, 1, 1), (1, 1, 0, 0))
GUNNERS = (8, 6)
THRUST, SILHOUETTE, DEFENSE, PILOTING, REPAIR = 2, 2, 5, 5, 5


@dataclass(slots=True)
class Ship:
    side: str
    boxes: int
    armor: int
    shields: int
    place: float = 3.5
    power: int = 8
    # 3 is Critical, 2 Structural, 1 Superficial; 1.5 is Superficial that cannot be cleared.
    hull: list = field(default_factory=list)
    attacks: int = 0
    evading: bool = False
    closed_with: object = None
    first_face: int = 0

    def empty(self):
        return self.boxes - len(self.hull)

    def active(self):
        return self.empty() > 0 or self.hull[-1] < 2

    def penalty(self):
        return min(0, self.empty() - 3) if self.hull else 0

    def roll(self, dice):
        self.first_face = face = random.randint(1, 10)
        if dice <= 0:
            return int(face == 10)
        successes = face >= 8
        dice -= face < 10
        while dice:
            face = random.randint(1, 10)
            successes += face >= 8
            dice -= face < 10
        return successes

    def pay(self, power):
        power += self.empty() == 0
        if power > self.power:
            return False
        self.power -= power
        return True

    def mark(self, grade):
        if self.empty():
            self.hull.append(grade)
        elif self.hull[-1] < 2:
            self.hull[next(i for i, box in enumerate(self.hull) if box < 2)] = 2
        else:
            self.hull[-1] = 3
        self.hull.sort(reverse=True)

    def mend(self):
        if 1 in self.hull:
            self.hull.pop()
        elif 2 in self.hull:
            self.hull[self.hull.index(2)] = 1.5
            self.hull.sort(reverse=True)


def gap(ship, enemy):
    return abs(ship.place + enemy.place)


def lowest(ships, key):
    best = min(map(key, ships))
    return random.choice([ship for ship in ships if key(ship) == best])


def attack(ship, target, dice, damage, piercing):
    dice, defense = dice + ship.penalty(), max(0, DEFENSE - target.attacks)
    successes = ship.roll(dice - defense)
    target.attacks += 1
    sure = ship.first_face == 10
    if successes > sure and target.evading:
        lost = min(defense, dice - 1)
        regained = ship.roll(lost) if lost > 0 else 0
        cancelled = target.roll(PILOTING + SILHOUETTE + target.penalty())
        successes = max(sure, successes - max(0, cancelled - regained))
    if successes > 0:
        shields = target.shields if target.power else 0
        softened = min(successes + damage, max(0, shields - piercing))
        points = [2] * (successes + damage - softened) + [1] * softened
        for grade in points[max(0, target.armor - max(0, piercing - shields)) :] or [1]:
            target.mark(grade)


def act(ship, enemies):
    ship.evading = False
    nearest = lowest(enemies, lambda enemy: gap(ship, enemy))
    distance = gap(ship, nearest)
    if distance and ship.pay(0):
        move = min(THRUST, distance - (distance > 1 and ship.closed_with is not nearest))
        ship.place -= move if ship.place + nearest.place > 0 else -move
        ship.closed_with = nearest if distance - move <= 1 else None
    gunners = list(GUNNERS)
    for damage, reach, piercing, power in WEAPONS:
        targets = [enemy for enemy in enemies if enemy.active() and gap(ship, enemy) <= reach]
        if targets and ship.pay(power):
            attack(ship, lowest(targets, Ship.empty), gunners.pop(0), damage, piercing)
    ship.evading = ship.pay(0)
    if (1 in ship.hull or 2 in ship.hull) and ship.pay(0):
        for _ in range(ship.roll(REPAIR + ship.penalty())):
            ship.mend()


def fight():
    ships = [Ship("Navy", 6, 0, 2) for _ in range(2)] + [Ship("Raiders", 8, 1, 0) for _ in range(2)]
    ships.sort(key=lambda ship: random.randint(1, 10) + random.random())
    for _ in range(30):
        for ship in ships:
            if ship.active():
                enemies = [other for other in ships if other.side != ship.side and other.active()]
                act(ship, enemies)
                if not any(enemy.active() for enemy in enemies):
                    return ship.side
        for ship in ships:
            ship.attacks = 0
    return "timeout"


def winners(fights):
    return Counter(fight() for _ in range(fights))
