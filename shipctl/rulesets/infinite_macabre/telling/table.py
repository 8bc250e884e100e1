"""Infinite Macabre at the table: an attack's pool, and the range that a move leaves."""

from collections.abc import Sequence

from shipctl.combat.fight import Fate
from shipctl.combat.guide import Guide
from shipctl.combat.outcomes import meet_fate
from shipctl.findings import Refusal
from shipctl.language.words import quote, word_of
from shipctl.model.engagement import Engagement
from shipctl.model.state import StateLine
from shipctl.model.tactics import Order
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Switch, defense_now
from shipctl.rulesets.infinite_macabre.combat.hull import review_hull
from shipctl.rulesets.infinite_macabre.combat.modules import review_modules
from shipctl.rulesets.infinite_macabre.combat.pools import attack_pool
from shipctl.rulesets.infinite_macabre.design.bands import band_at, band_name
from shipctl.rulesets.infinite_macabre.design.keys import Grade

_GRADES = [word_of(grade) for grade in Grade]


class MacabreGuide(Guide[Battle, Ship]):
    first = ("fire", "close", "withdraw", "evade")
    stores = (("power", "Power"), ("mana", "Mana"))

    def arguments(self, fight: Battle, order: Order) -> Sequence[str] | None:
        if order.word != "activate":
            return None
        waiting = (fitting for fitting in fight.actor.fittings if fitting.switch == Switch.WAITING)
        return [quote(fitting.module.name) for fitting in waiting]

    def prospect(self, fight: Battle) -> str:
        line = fight.chosen
        if line.order.word != "fire":
            return ""
        dice = attack_pool(fight.actor, line.task.dice[fight.member]) - defense_now(fight.target)
        pool = f"{dice:,}d10" if dice > 0 else "a chance die"
        weapon = fight.actor.build.weapons[line.task.weapon]
        return f"{pool}, for {weapon.damage:,} {word_of(weapon.grade).title()}"

    def outlook(self, fight: Battle) -> str:
        ship = fight.actor
        seen = [enemy for enemy in ship.enemies if enemy.fate == Fate.ACTIVE and not enemy.hidden]
        if not seen or not fight.acts or fight.chosen.order.word not in ("close", "withdraw"):
            return ""
        nearest = min(apart(ship, enemy) for enemy in seen)
        return f"to range {nearest:,}, {band_name(band_at(nearest))}"

    def set_state(self, engagement: Engagement, fight: Battle, ship: Ship, line: StateLine) -> None:
        if line.word in _GRADES and line.value > (
            room := getattr(ship, line.word) + ship.hit_points
        ):
            raise Refusal(f"{ship.name} has boxes for {room:,} such marks: clear others first")
        setattr(ship, line.word, line.value)
        ship.patched = min(ship.patched, ship.superficial)
        review_hull(ship)
        review_modules(ship)
        fight.situation = 0
        if ship.hit_points == 0 and ship.superficial == 0:
            ship.stricken = fight.turn
            meet_fate(fight, ship, Fate.DISABLED if ship.structural > 0 else Fate.DESTROYED)


GUIDE = MacabreGuide()
