"""How many wasps a salvo is worth."""

import math

from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attrition import USEFUL_SCREEN, wasps_to_empty_screen
from shipctl.rulesets.nights_dawn.combat.chances import hits_to_finish, mean_hits
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    screen_size,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import has_lasers
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.outlook import (
    turns_to_be_finished,
    update_outlook,
)
from shipctl.rulesets.nights_dawn.combat.reserves import (
    screen_for_heavy_warheads,
    wasps_to_spare,
)
from shipctl.rulesets.nights_dawn.combat.rolls import success_levels
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    fatal_hits,
    leads,
    outer_screen,
    screen_left,
)
from shipctl.rulesets.nights_dawn.combat.shots import (
    actions_left,
    chance_to_hit,
    has_actions_for_shots,
    worth_of_a_hit,
    worth_of_shots,
)
from shipctl.rulesets.nights_dawn.combat.threats import (
    turns_to_arrive,
    turns_to_strike,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# A screen that adds this much to a defense is one that the target cannot do without.
_VITAL_SCREEN = 5
# With this lead, one wasp gets through 10 times in 100.
_HOPELESS = -5
# With this lead, one wasp gets through 21 times in 100.
_POOR = -3
# Wasps beyond the attack's lead. The last of this many gets through 3 times in 100.
_FULL_SALVO = 8
# As that, for a stock that the ship's screen is using up. The last gets through 10 times in 100.
_BRISK_SALVO = 6
# Wasps short of the attack's lead. The last of this many gets through 85 times in 100.
_NEARLY_SURE = 4
# The share of a stock that also screens the ship that is sent before the enemy's wasps arrive.
_SENT_FIRST = 2 / 3
# The part of a shot's worth that counts against a salvo that takes its action.
_SHOT_GIVEN_UP = 0.5
# A fight lasts this many times as long as it would if every salvo were a full one.
_SETBACKS = 1.3
# The part of a salvo's flight that has to be over by the end of the fight.
_LATE = 0.4
# The most turns that a stock is spread over, and one of explosives that open the way for lasers.
_LONGEST_PLAN = 8
_STRIPPING = 6
# The turns that a ship takes to launch a small stock.
_TURNS_TO_LAUNCH = 4


@rare_rule
def salvo_size(
    fight: Battle, ship: Ship, task: Task, target: Ship, attack: int, fatal: float
) -> int:
    """No more than would finish the target on a poor roll or could get through, and no more than
    leaves some for the rest of the fight, since each wasp of a small salvo is likelier to hit."""
    rack, stock = rack_of(ship, task), wasps_to_spare(fight, ship, task, target)
    lead, unscreened = leads(fight, attack, rack, target)
    enough = _enough_hits(fight, ship, rack, target, attack) if fatal > 1 else 1.0
    most = max(1, min(math.ceil(min(float(stock), enough)), lead + _FULL_SALVO))
    screen, for_attack = screen_left(target), rack.battery.duty == Duty.ATTACK
    if unscreened >= lead + USEFUL_SCREEN and _meets_the_last_wasp(fight, ship, rack, target):
        return 1
    if unscreened >= lead + _VITAL_SCREEN and _can_disarm(fight, ship, rack, target, fatal):
        return max(most, min(stock, screen_size(fight, screen)))
    emptying, _ = wasps_to_empty_screen(fight, ship, rack, target)
    if emptying > 0:
        return max(1, min(stock, emptying))

    # Few of these could get through, and they are sent to use up the battery that stops them.
    if lead <= _HOPELESS and 0 < outer_screen(target) < stock:
        return screen_size(fight, outer_screen(target))

    # Wasps that have no other use can wear a screen out, whether or not they get through.
    wears_out = for_attack and unscreened >= lead + USEFUL_SCREEN and screen < stock
    if wears_out and lead <= _POOR:
        return screen_size(fight, screen)
    least = max(1, lead - _NEARLY_SURE)
    if not for_attack and most > least and _will_screen(fight, ship, target, stock):
        least = max(least, _pace_of_exchange(fight, ship, rack, target, stock, lead))
    if most > least and not has_actions_for_shots(fight, ship, target, 0):
        cost = _shot_given_up(fight, ship, target) * fatal
        while least < most and _yield(lead, least + 1, cost) > _yield(lead, least, cost):
            least += 1
    if most <= least and not wears_out:
        return most
    turns = update_outlook(fight, ship, target).end - fight.turn
    if stock < most * turns or wears_out:
        turns = min(turns, turns_to_be_finished(fight, ship, target))
    if wears_out:
        most = max(most, screen_size(fight, screen))
    return min(most, max(least, math.ceil(stock / _salvos_left(fight, ship, rack, target, turns))))


@rule
def _enough_hits(fight: Battle, ship: Ship, rack: Rack, target: Ship, attack: int) -> float:
    """On the worst roll. With other enemies to use wasps on, it counts on Toughness rolls too."""
    levels = success_levels(attack + 1)
    hits = hits_to_finish(fight, rack, levels, target)
    damage = rack.damage + levels - target.levels[System.ARMOR]
    if len(ship.enemies) == 1 or damage <= 0:
        return hits
    return min(hits, _SETBACKS / worth_of_a_hit(target, damage))


@rule
def _meets_the_last_wasp(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> bool:
    """Whether this is the first salvo at a target that will by then have launched all of its screen
    but one wasp. That stops a large salvo as well as a small one (R10)."""
    if not fight.ranged or len(ship.enemies) > 1 or target.incoming > 0:
        return False
    small = screen_left(target) <= fight.house.largest_screen
    launched = small and target.screens[0].battery.duty == Duty.BOTH
    return launched and turns_to_arrive(ship, rack, target) >= _TURNS_TO_LAUNCH


@rule
def _shot_given_up(fight: Battle, ship: Ship, target: Ship) -> float:
    """The share of the target that a launch costs, when it takes the action of a laser."""
    strong, weak = worth_of_shots(fight, ship, target)
    worth = weak if actions_left(fight, ship) > 0 else strong
    return _SHOT_GIVEN_UP * worth * chance_to_hit(ship, 0)


@rule
def _yield(lead: int, wasps: int, cost: float) -> float:
    """In hits for each wasp, of a salvo that costs so many."""
    return (mean_hits(lead, wasps) - cost) / wasps


@rule
def _can_disarm(fight: Battle, ship: Ship, rack: Rack, target: Ship, fatal: float) -> bool:
    """Whether a salvo from each of its side would have the target spend, as a screen, all that it
    could launch back."""
    theirs, outnumbered = target.screens[0], target.side.active > ship.side.active
    if fight.ranged or outnumbered or fatal <= 1 or theirs.battery.duty != Duty.BOTH:
        return False
    if screen_left(target) > fight.house.largest_screen * ship.side.active:
        return False
    # It would thin its own screen as fast, and needs that for the enemy's heavy warheads.
    if rack.battery.duty == Duty.BOTH and screen_for_heavy_warheads(fight, ship, target) > 0:
        return False
    return fatal_hits(fight, target, theirs, ship) < 2 * fatal


@rule
def _will_screen(fight: Battle, ship: Ship, target: Ship, stock: int) -> bool:
    """Whether the target's salvos will use up some of this stock, as the ship's screen."""
    coming = ship.screens_needed
    for rack in target.racks:
        if rack.battery.duty != Duty.DEFENSE:
            coming += rack.wasps
    if coming <= screening_wasps(ship) - stock:
        return False
    return best_defense(fight, ship, False) > own_defense(fight, ship, False)


@rule
def _pace_of_exchange(
    fight: Battle, ship: Ship, rack: Rack, target: Ship, stock: int, lead: int
) -> int:
    """A wasp that is launched costs the target one from its screen, and one that is kept is lost
    to the ship's own. So most are sent before the enemy's arrive."""
    if ship.leading_salvo == NOBODY:
        turns = turns_to_arrive(ship, rack, target)
    else:
        turns = turns_to_strike(fight.salvos[ship.leading_salvo])
    return min(lead + _BRISK_SALVO, math.ceil(_SENT_FIRST * stock / turns) if turns > 0 else stock)


@rule
def _salvos_left(fight: Battle, ship: Ship, rack: Rack, target: Ship, turns: float) -> float:
    """In a fight that should last so many turns more. A salvo that arrives after its end can still
    make a draw of a defeat, but not after the turn limit."""
    flight = turns_to_arrive(ship, rack, target)
    in_time = fight.turn_limit - fight.turn + 1 - flight
    # Armor that is stripped early adds to more of the lasers' hits.
    strips = rack.battery.payload == Payload.EXPLOSIVE and target.levels[System.ARMOR] > 0
    longest = _STRIPPING if strips and has_lasers(ship) else _LONGEST_PLAN
    # Among several enemies, a ship may launch at two in a turn.
    longest *= min(2, len(ship.enemies))
    return max(1.0, min(_SETBACKS * turns - _LATE * flight, in_time, longest))
