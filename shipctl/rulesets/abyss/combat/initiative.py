"""Who starts where, who moves first, and who fires first."""

from shipctl.combat.dice import lot, roll
from shipctl.combat.events import Initiative, log, rolled
from shipctl.combat.fight import Fate
from shipctl.combat.initiative import set_initiative, sort_by_initiative
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, Wing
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
        for ship in fight.wings[side].ships:
            ship.q, ship.r, ship.heading, ship.facing = at.q, at.r, at.heading, at.heading
            if ship.fate == Fate.ACTIVE:
                log(fight, Deploys(ship.name, at.q, at.r, at.heading * DEGREES_PER_POINT))


@rule
def roll_order_of_battle(fight: Battle) -> None:
    """Puts `fight.movers` in the order of moving, `fight.by_initiative` in that of firing (R13)."""
    fight.moving = 0
    for ship in fight.ships:
        # Until it rolls to fire, a ship's place is by lot.
        set_initiative(fight, ship, -1)
        if ship.fate == Fate.ACTIVE:
            fight.movers[fight.moving] = ship
            fight.moving += 1
    if len(fight.wings) == 1:
        return
    sides = 0
    for side in fight.sides:
        wing = fight.wings[side.number]
        wing.to_pick = side.active
        for ship in wing.ships:
            if ship.fate == Fate.ACTIVE:
                wing.initiative = _roll_for_side(fight, ship)
                _rank_among_pickers(fight.pickers, sides, wing)
                sides += 1
                break
    for place in range(fight.moving - 1):
        _pick(fight, fight.pickers[place % sides], place)
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE and len(ship.guns) > 0:
            _roll_to_fire(fight, ship)
    sort_by_initiative(fight)
    log_orders_of_battle(fight)


@rule
def _rank_among_pickers(pickers: list[Wing], count: int, wing: Wing) -> None:
    """Add it to the first `count` of them, highest initiative first."""
    at = count
    while at > 0 and pickers[at - 1].initiative < wing.initiative:
        pickers[at] = pickers[at - 1]
        at -= 1
    pickers[at] = wing


@rule
def _roll_for_side(fight: Battle, leader: Ship) -> int:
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
    return leader.initiative


@rule
def _pick(fight: Battle, picker: Wing, place: int) -> None:
    """Moving later is better, so a side picks an enemy's ship while one is left (R12)."""
    movers, side, left = fight.movers, picker.ships[0].side, fight.moving - place
    enemies = left - picker.to_pick
    # Which of those that it could pick, counted from 1.
    wanted, at = lot(fight.cup, enemies if enemies else left) + 1, place - 1
    while wanted > 0:
        at += 1
        wanted -= int(enemies == 0 or movers[at].side is not side)
    movers[place], movers[at] = movers[at], movers[place]
    fight.wings[movers[place].side.number].to_pick -= 1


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
