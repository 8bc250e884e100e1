"""Who starts where, who moves first, and who fires first."""

from shipctl.combat.dice import lot, roll
from shipctl.combat.events import Initiative, log, rolled
from shipctl.combat.fight import Fate, SideInPlay
from shipctl.combat.initiative import set_initiative, sort_by_initiative
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.design.rolls import (
    FIRING_ORDER_DIE,
    PERCENTILE,
    firing_order_modifier,
    order_of_battle_bonus,
)
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT
from shipctl.rulesets.abyss.telling.events import Deploys, WingLeader
from shipctl.rulesets.abyss.telling.log import log_orders_of_battle


@rare_rule
def draw_stations(fight: Battle) -> None:
    """Around a ring some sides are neighbours and some are not, so lots decide which."""
    stations = fight.stations
    for side in range(len(stations)):
        drawn = side + lot(fight.cup, len(stations) - side)
        at = stations[drawn]
        stations[drawn] = stations[side]
        for ship in fight.wings[side]:
            ship.q, ship.r, ship.heading, ship.facing = at.q, at.r, at.heading, at.heading
            if ship.fate == Fate.ACTIVE:
                log(fight, Deploys(ship.name, at.q, at.r, at.heading * DEGREES_PER_POINT))


@rule
def roll_order_of_battle(fight: Battle) -> None:
    """Puts `fight.movers` in the order of moving, `fight.by_initiative` in that of firing (R13)."""
    fight.moving = 0
    for ship in fight.ships:
        # Below any roll, so that the wing leaders line up first.
        set_initiative(fight, ship, -1)
        if ship.fate == Fate.ACTIVE:
            fight.movers[fight.moving] = ship
            fight.moving += 1
    if len(fight.wings) == 1:
        return
    sides = 0
    for wing in fight.wings:
        for ship in wing:
            if ship.fate == Fate.ACTIVE:
                _roll_for_side(fight, ship)
                sides += 1
                break
    sort_by_initiative(fight)
    for place in range(fight.moving - 1):
        _pick(fight, fight.by_initiative[place % sides].side, place)
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE and len(ship.guns) > 0:
            _roll_to_fire(fight, ship)
    sort_by_initiative(fight)
    log_orders_of_battle(fight)


@rule
def _roll_for_side(fight: Battle, leader: Ship) -> None:
    computer, skill = leader.build.computer, leader.build.space_tactics
    die = roll(fight.cup, PERCENTILE, leader, "order_of_battle")
    total = die + order_of_battle_bonus(computer, skill)
    log(
        fight,
        WingLeader(
            leader.name, rolled(PERCENTILE, die, total, computer=computer, space_tactics=skill)
        ),
    )
    set_initiative(fight, leader, total)


@rule
def _pick(fight: Battle, side: SideInPlay, place: int) -> None:
    """Moving later is better, so a side picks an enemy's ship while one is left (R12)."""
    movers, enemies = fight.movers, 0
    for at in range(place, fight.moving):
        if movers[at].side is not side:
            enemies += 1
    skipped = lot(fight.cup, enemies if enemies else fight.moving - place)
    for at in range(place, fight.moving):
        if enemies == 0 or movers[at].side is not side:
            if skipped == 0:
                movers[place], movers[at] = movers[at], movers[place]
                return
            skipped -= 1


@rule
def _roll_to_fire(fight: Battle, ship: Ship) -> None:
    pnspd, delay = ship.build.pnspd, ship.build.computer_speed
    die = roll(fight.cup, FIRING_ORDER_DIE, ship, "initiative")
    total = die + firing_order_modifier(pnspd, delay)
    log(
        fight,
        Initiative(
            ship.name, rolled(FIRING_ORDER_DIE, die, total, pnspd=-pnspd, computer_speed=delay)
        ),
    )
    set_initiative(fight, ship, -total)
