"""Abyss at the table: the maneuvers to offer, and where each would leave the ship."""

from collections.abc import Sequence
from dataclasses import replace

from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.guide import Guide
from shipctl.language.words import fold, word_of
from shipctl.model.engagement import Engagement
from shipctl.model.state import StateLine
from shipctl.model.tactics import Order
from shipctl.rulesets.abyss.combat.extent import measure_extents
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, separation, speed_of
from shipctl.rulesets.abyss.combat.gunnery import chance_against
from shipctl.rulesets.abyss.combat.hexes import points_to, turned
from shipctl.rulesets.abyss.combat.movement import move
from shipctl.rulesets.abyss.combat.prices import (
    fastest_steer,
    most_affordable,
    note_motion,
    spare_mp,
    thrust_price,
)
from shipctl.rulesets.abyss.combat.setup import new_ship
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE
from shipctl.rulesets.abyss.design.tables import (
    DEGREES_PER_POINT,
    POINTS_PER_HEX_SIDE,
    ROUNDS,
    Axis,
    ordinary_method,
)
from shipctl.rulesets.abyss.telling.events import figure, hex_at
from shipctl.rulesets.abyss.telling.log import gees

_AXES = {word_of(axis): axis for axis in Axis}


class AbyssGuide(Guide[Battle, Ship]):
    first = ("pursue", "flee", "accelerate", "brake", "steer", "dodge", "slip", "spin")
    stores = (("mp", "MP"),)
    hit_points = "hull"
    adds_dice = True

    def phase(self, fight: Battle) -> str:
        return "firing" if fight.firing else "moving"

    def is_flying(self, fight: Battle) -> bool:
        return not fight.firing

    def can_wait(self, fight: Battle) -> bool:
        return fight.round < ROUNDS

    def means(self, fight: Battle) -> str:
        ship = fight.actor
        if fight.firing:
            left = (f"{gun.mount.name} {gun.left:,}" for gun in ship.guns)
            return f"shots left this turn: {', '.join(left)}"
        safe = gees(ship.build.safe_speed)
        return f"{ship.mp:,} MP left; {gees(ship.load):,} G, and safe to {safe:,}"

    def arguments(self, fight: Battle, order: Order) -> Sequence[str] | None:
        ship = fight.actor
        spare = spare_mp(ship)
        match order.word:
            case "accelerate":
                room = ship.build.safe_speed - speed_of(ship)
                most = most_affordable(ship, Axis.MOMENTUM, max(0, room), spare)
                return _amounts(max(1, most // 2), most)
            case "brake":
                to_stop = -max(0, ship.motion[Axis.MOMENTUM])
                return _amounts(max(1, -most_affordable(ship, Axis.MOMENTUM, to_stop, spare)))
            case "climb" | "dive":
                return ["1"]
            case "dodge":
                return _amounts(max(1, spare))
            case "halt" if not _is_worth_halting(ship, spare):
                return []
            case "slip":
                return ["left 1", "right 1"]
            case "steer":
                return _steers(fight, ship, spare)
            case "pursue" | "flee" if ship.mp == 0:
                return []
        return None

    def prospect(self, fight: Battle) -> str:
        if not fight.firing or not fight.chosen.aimed:
            return ""
        hexes = separation(fight, fight.actor, fight.target)
        weapon = fight.actor.guns[fight.chosen.task.weapon].mount
        chance = min(BEST_CHANCE, chance_against(fight, weapon, fight.target, hexes))
        return f"range {hexes:,}: {chance}% to hit, for {weapon.damage}"

    def outlook(self, fight: Battle) -> str:
        """Where the ship would be at the turn's end."""
        ship = fight.actor
        if fight.firing or ship.fate != Fate.ACTIVE:
            return ""
        for number in range(fight.round, ROUNDS + 1):
            fight.round = number
            move(fight, ship)
        facing = turned(ship.facing, POINTS_PER_HEX_SIDE * ship.spin)
        height = f" {'▲' if ship.height > 0 else '▼'}{abs(ship.height):,}" if ship.height else ""
        notes = [
            f"to {hex_at(ship.q, ship.r)}{height} on {ship.heading * DEGREES_PER_POINT}°",
            f"facing {facing * DEGREES_PER_POINT}°" if facing != ship.heading else "",
            f"speed {figure(speed_of(ship))}",
            f"{gees(ship.load):,} G",
            "OVER its structure" if ship.load > ship.build.safe_speed else "",
        ]
        return ", ".join(filter(None, notes))

    def set_state(self, engagement: Engagement, fight: Battle, ship: Ship, line: StateLine) -> None:
        """The MP of a turn that has begun stay as they are."""
        if line.word == "hull":
            ship.hit_points = line.value
        elif line.word in ("heading", "facing"):
            setattr(ship, line.word, turned(0, line.value // DEGREES_PER_POINT))
        elif line.word in _AXES:
            ship.motion[_AXES[line.word]] = line.value
        elif line.word == "ammunition":
            _set_ammunition(ship, line)
        elif line.word == "drives":
            placed = replace(engagement.ships[ship.number], state={(line.word, ""): line})
            ship.build = new_ship(placed, engagement).build
        else:
            setattr(ship, line.word, line.value)
        if line.word == "heading":
            ship.run[Axis.MOMENTUM] = ship.run[Axis.SLIP] = 0
        if line.word in ("heading", *_AXES):
            # The change is not the ship's own doing, so no steer is priced against it.
            note_motion(ship.at_turn_start, ship)
            note_motion(ship.before_steering, ship)
            ship.load = max(ship.strain, speed_of(ship))
        for other in fight.ships:
            other.stance.enemy = NOBODY
        measure_extents(fight)

    def note_fates(self, fight: Battle) -> None:
        fight.any_disabled = any(ship.fate == Fate.DISABLED for ship in fight.ships)


def _set_ammunition(ship: Ship, line: StateLine) -> None:
    for gun in ship.guns:
        if gun.mount.limited and (line.part is None or line.part.folded == fold(gun.mount.name)):
            gun.ammunition, gun.left = line.value, min(gun.left, line.value)
    ship.shots_left = sum(gun.left for gun in ship.guns)


def _amounts(*amounts: int) -> list[str]:
    return [str(amount) for amount in dict.fromkeys(amounts) if amount > 0]


def _is_worth_halting(ship: Ship, spare: int) -> bool:
    """Whether `halt` would bring it to rest, where `brake` alone would not."""
    price = sum(thrust_price(ship, axis, -ship.motion[axis]) for axis in Axis)
    return price <= spare and speed_of(ship) != ship.motion[Axis.MOMENTUM]


def _steers(fight: Battle, ship: Ship, spare: int) -> list[str]:
    """A hex side each way, and at the nearest enemy; each as fast as the ship safely can."""
    turns = [-POINTS_PER_HEX_SIDE, POINTS_PER_HEX_SIDE]
    if enemies := [enemy for enemy in ship.enemies if enemy.fate == Fate.ACTIVE]:
        nearest = min(enemies, key=lambda enemy: separation(fight, ship, enemy))
        turns.append(points_to(nearest.q - ship.q, nearest.r - ship.r, ship.heading))
    method, now = ordinary_method(ship.build.drives), abs(ship.motion[Axis.MOMENTUM])
    steers = []
    for points in filter(None, dict.fromkeys(turns)):
        speed = min(now, fastest_steer(ship, method, points, spare))
        angle = f"{'right' if points > 0 else 'left'} {abs(points) * DEGREES_PER_POINT}"
        steers.append(angle if speed == now else f"{angle} speed {max(0, speed)}")
    return steers


GUIDE = AbyssGuide()
