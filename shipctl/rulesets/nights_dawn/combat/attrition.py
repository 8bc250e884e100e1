"""Spending wasps to empty a target's screen, so that later ones meet a weaker defense."""

import math

from shipctl.combat.prizes import wants_to_take
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import NO_HARM, hits_a_wasp, mean_hits
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    screen_defense,
    screen_size,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.reserves import screen_for_heavy_warheads
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    best_attack,
    does_damage,
    fatal_hits,
    salvo_share,
    wasps_to_attack,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload

# The most turns that such a plan may take, and the least share of the target that it must promise.
_LONGEST = 6
_LEAST = 0.2
# The most salvos that are spent on a screen.
_MOST_SALVOS = 3
# It is followed unless salvos that meet the screen would do this many times as much in a turn.
_PREFERENCE = 1.2
# A screen that adds this much to a defense is worth wearing out.
USEFUL_SCREEN = 3


@rule
def wasps_to_empty_screen(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> tuple[int, float]:
    """How many of these to send now, and the share of the target that the plan takes in a turn.
    At a range, or outnumbered, its own screen would be gone before the plan had paid."""
    if fight.ranged or screening_wasps(target) == 0 or is_offline(fight, target):
        return 0, 0.0
    first = target.screens[0].wasps
    if wasps_to_attack(ship) <= first or first > _MOST_SALVOS * fight.house.largest_screen:
        return 0, 0.0
    if target.side.active > ship.side.active or wants_to_take(ship, target):
        return 0, 0.0
    return _best_plan(fight, ship, rack, target)


@rare_rule
def _best_plan(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> tuple[int, float]:
    """Of each number of the target's batteries to empty, and each of its own to follow up with."""
    stock, steady = 0, 0.0
    for each in ship.racks:
        if draws_a_screen(fight, ship, each, target):
            stock += each.wasps
            steady = max(steady, salvo_share(fight, ship, each, target) if does_damage(each) else 0)
        elif each is rack:
            return 0, 0.0
    stock -= min(screen_for_heavy_warheads(fight, ship, target), screening_wasps(ship))
    others = max(0, stock - rack.wasps)
    send, best, screen = 0, steady / _PREFERENCE, 0
    for emptied in range(len(target.screens)):
        screen += target.screens[emptied].wasps
        for last in ship.racks:
            if 0 < screen < stock and last.wasps > 0 and does_damage(last):
                share = _follow_up(fight, ship, last, target, emptied + 1, screen, stock - screen)
                if share > best:
                    best, send = share, screen_size(fight, screen)
                    if last is rack:
                        send = max(0, min(send, screen - others, rack.wasps - 1))
    return send, best if send > 0 else 0.0


@rare_rule
def worth_of_disarming(fight: Battle, ship: Ship, rack: Rack, target: Ship, wasps: int) -> float:
    """What the target's next salvo loses, if it must screen with the last of its best wasps."""
    if not draws_a_screen(fight, ship, rack, target) or is_offline(fight, target):
        return 0.0
    for theirs in target.screens:
        if theirs.wasps > 0:
            if theirs.battery.duty != Duty.BOTH or not does_damage(theirs):
                return 0.0
            if theirs.wasps > screen_size(fight, wasps):
                return 0.0
            rest = salvo_share(fight, ship, rack, target)
            for other in target.racks:
                if other is not theirs and does_damage(other):
                    rest = max(rest, salvo_share(fight, target, other, ship))
            return max(0.0, salvo_share(fight, target, theirs, ship) - rest)
    return 0.0


@rule
def draws_a_screen(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> bool:
    """Whether a middling roll would be worth one (R9)."""
    if rack.battery.duty == Duty.DEFENSE or rack.wasps == 0:
        return False
    reaches = best_attack(fight, ship, rack) + 5 >= own_defense(fight, target, False)
    return reaches and fatal_hits(fight, ship, rack, target) < NO_HARM


@rule
def _follow_up(
    fight: Battle, ship: Ship, rack: Rack, target: Ship, emptied: int, screen: int, left: int
) -> float:
    """The share of the target in a turn, over the whole plan. `screen` is the wasps in the
    batteries that are emptied, and `left` those that the ship would then have."""
    nukes = rack.battery.payload == Payload.NUKE
    defense = own_defense(fight, target, nukes)
    if emptied < len(target.screens) and target.screens[emptied].wasps > 0:
        defense = max(defense, screen_defense(fight, target, target.screens[emptied], nukes))
    if defense + USEFUL_SCREEN > best_defense(fight, target, nukes):
        return 0.0
    lead, wasps = best_attack(fight, ship, rack) - defense, min(rack.wasps, left)
    fatal = max(1.0, fatal_hits(fight, ship, rack, target))
    hits = min(fatal, wasps * hits_a_wasp(lead))
    if hits < _LEAST * fatal:
        return 0.0
    turns = max(1.0, hits / mean_hits(lead, min(wasps, math.ceil(fatal))))
    turns += math.ceil(screen / fight.house.largest_screen)
    return hits / fatal / turns if turns <= _LONGEST else 0.0
