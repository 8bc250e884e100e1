"""Night's Dawn at the table: the orders to offer, and what follows from setting a state."""

from collections.abc import Sequence

from shipctl.combat.fight import NEVER
from shipctl.combat.guide import Guide
from shipctl.language.words import fold, quote, word_of
from shipctl.model.engagement import Engagement
from shipctl.model.state import StateLine
from shipctl.model.tactics import Order
from shipctl.rulesets.nights_dawn.combat.damage import check_life_support, lose_power
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.rolls import damage_penalty
from shipctl.rulesets.nights_dawn.combat.salvos import LONGEST_FLIGHT
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.rolls import signed

_SYSTEMS = {word_of(system): system for system in System}


class DawnGuide(Guide[Battle, Ship]):
    first = ("launch", "fire", "jam", "close", "withdraw")
    stores = (("wasps", "wasps"), ("drama_points", "drama points"))
    hit_points = "damage_capacity"

    def can_wait(self, fight: Battle) -> bool:
        return fight.segment + 1 < len(fight.actor.last_acted)

    def arguments(self, fight: Battle, order: Order) -> Sequence[str] | None:
        match order.word:
            case "launch":
                return [quote(rack.battery.name) for rack in fight.actor.racks]
            case "present":
                return ["armor"]
            case "program":
                return [""]
            case "attack":
                # It comes to a `launch` or a `fire`, and those are offered.
                return []
        return None

    def prospect(self, fight: Battle) -> str:
        totals = fight.chosen.task.roll.totals
        if not totals:
            return ""
        return f"skill {signed(totals[fight.member])}"

    def set_state(self, engagement: Engagement, fight: Battle, ship: Ship, line: StateLine) -> None:
        value = line.value
        match line.word:
            case "damage_capacity":
                ship.hit_points, ship.penalty = value, damage_penalty(value, ship.full_hit_points)
            case "wasps":
                for rack in ship.racks:
                    if line.part is None or line.part.folded == fold(rack.battery.name):
                        _set_wasps(fight, ship, rack, value)
            case "crew_damage":
                ship.crew_half_points = 2 * ship.build.people * value
            case "offline":
                ship.offline_until, ship.emp_levels = fight.turn + value - 1, value
            case "off_course":
                ship.off_course = bool(value)
            case "crisis":
                due = min(ship.crisis_due, fight.turn + TURNS_A_MINUTE)
                ship.crisis_due = due if value else NEVER
                fight.next_timer = min(fight.next_timer, ship.crisis_due)
            case word if word in _SYSTEMS:
                _set_level(fight, ship, _SYSTEMS[word], value)
            case word:
                setattr(ship, word, value)


def _set_wasps(fight: Battle, ship: Ship, rack: Rack, wasps: int) -> None:
    """A fight has room only for the salvos that its ships' wasps could make."""
    more = min(wasps - rack.wasps, len(ship.crew_names) * LONGEST_FLIGHT)
    fight.salvos += [Salvo(ship, ship, Task()) for _ in range(more)]
    rack.wasps = wasps


def _set_level(fight: Battle, ship: Ship, system: System, level: int) -> None:
    before, ship.levels[system] = ship.levels[system], level
    if system == System.LIFE_SUPPORT and level < before:
        check_life_support(fight, ship)
    elif system == System.ENGINES and level == 0:
        lose_power(fight, ship)
    elif system == System.ENGINES:
        ship.fade_due, ship.faded = NEVER, 0


GUIDE = DawnGuide()
