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
    if len(fight.wings) == 1:
        for ship in fight.ships:
            if ship.fate == Fate.ACTIVE:
                fight.movers[fight.moving] = ship
                fight.moving += 1
        return
    sides = 0
    for wing in fight.wings:
        _muster(wing)
        if wing.to_pick > 0:
            fight.moving += wing.to_pick
            wing.initiative = _roll_for_side(fight, wing.unpicked[0])
            _rank_among_pickers(fight.pickers, sides, wing)
            sides += 1
    for place in range(fight.moving):
        fight.movers[place] = _pick(fight, fight.pickers[place % sides], fight.moving - place)
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE and len(ship.guns) > 0:
            _roll_to_fire(fight, ship)
    sort_by_initiative(fight)
    log_orders_of_battle(fight)


@rule
def _muster(wing: Wing) -> None:
    wing.to_pick = 0
    for ship in wing.ships:
        if ship.fate == Fate.ACTIVE:
            wing.unpicked[wing.to_pick] = ship
            wing.to_pick += 1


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
def _pick(fight: Battle, picker: Wing, left: int) -> Ship:
    """One of the ships that are `left`. Moving later is better, so a side picks an enemy's while
    there is one (R12)."""
    enemies, picked = left - picker.to_pick, picker
    choices = enemies if enemies > 0 else left
    at = lot(fight.cup, choices) if choices > 1 else 0
    for wing in fight.wings:
        if wing is not picker and enemies > 0:
            if at < wing.to_pick:
                picked = wing
                break
            at -= wing.to_pick
    ship = picked.unpicked[at]
    picked.to_pick -= 1
    picked.unpicked[at] = picked.unpicked[picked.to_pick]
    return ship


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
