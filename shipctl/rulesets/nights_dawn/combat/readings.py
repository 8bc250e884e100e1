"""A ship's state as conditions, results and the log see it."""

from shipctl.combat.distance import NO_ENEMY, gap, nearest_gap
from shipctl.combat.fight import NEVER, Fate
from shipctl.findings import plural
from shipctl.language.words import word_of
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.status import apart, effective_engines, jamming_of
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.starting_state import Reading, System
from shipctl.rulesets.nights_dawn.telling.events import km


@rule
def read(fight: Battle, ship: Ship, observer: Ship, reading: int) -> float:
    match reading:
        case Reading.CREW_DAMAGE:
            return ship.harm / 2 / max(1, ship.build.people)
        case Reading.SPEED:
            return ship.speed / KM
        case Reading.WITHDRAWN:
            return (ship.distance - fight.field.start) / KM
    return float(_count(fight, ship, reading))


@rule
def _count(fight: Battle, ship: Ship, reading: int) -> int:
    count = 0
    match reading:
        case Reading.DAMAGE_CAPACITY:
            count = ship.hit_points
        case Reading.WASPS:
            for rack in ship.build.racks:
                count += rack.wasps
        case Reading.INCOMING:
            for number in range(fight.flying):
                salvo = fight.sky.salvos[number]
                count += salvo.wasps if salvo.target is ship and ship.fate <= Fate.DISABLED else 0
        case Reading.OFFLINE:
            count = max(0, ship.offline_until - max(1, fight.turn) + 1)
        case Reading.OFF_COURSE:
            count = int(ship.off_course)
        case Reading.EFFECTIVE_ENGINES:
            count = effective_engines(ship)
        case Reading.GEES:
            count = ship.gees
        case Reading.AUTOPILOT:
            count = ship.autopilot
        case Reading.RECHARGE:
            count = max(0, ship.jump_turn - max(1, fight.turn))
        case Reading.RAPID_JUMPS:
            count = ship.rapid_jumps
        case Reading.DRAMA_POINTS:
            count = ship.drama_points
        case Reading.CRISIS:
            count = int(ship.crisis_due != NEVER)
        case Reading.HIDDEN:
            count = int(ship.hidden)
        case Reading.JAMMED:
            count = jamming_of(fight, ship)[0]
        case Reading.FLEEING:
            count = int(ship.awaited)
        case Reading.SURVIVORS:
            count = ship.survivors
        case _:
            count = ship.levels[reading]
    return count


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    return abs(ship.distance - other.distance) if ship.team is other.team else gap(ship, other)


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return apart(fight, ship, other) / KM if fight.field.ranged else 0.0


def describe(fight: Battle, ship: Ship) -> str:
    def count(reading: Reading) -> int:
        return _count(fight, ship, reading)

    nearest = nearest_gap(ship, Fate.ACTIVE)
    notes = [
        f"{ship.hit_points:,} of {ship.full_hit_points:,}"
        + f" (−{-ship.penalty})" * bool(ship.penalty),
        f"armor {ship.levels[System.ARMOR]:,}",
        *(
            f"{word_of(s).replace('_', ' ')} {ship.levels[s]:,}"
            for s in System
            if s and ship.levels[s] < ship.build.levels[s]
        ),
        plural(count(Reading.WASPS), "wasp") * bool(ship.build.racks),
        f"range {km(nearest / KM)}" if fight.field.ranged and nearest != NO_ENEMY else "",
        f"{count(Reading.INCOMING):,} incoming" * bool(count(Reading.INCOMING)),
        f"offline through turn {ship.offline_until}" * (ship.offline_until > fight.turn),
        "life-support crisis" * count(Reading.CRISIS),
        "hidden" * ship.hidden,
    ]
    return ", ".join(filter(None, notes))
