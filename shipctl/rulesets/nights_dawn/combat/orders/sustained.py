"""`jam` and `guard`, which last until the same action of the ship's next turn (R29, R34)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, NOBODY, Fate
from shipctl.combat.targets import part_in_goal
from shipctl.model.engagement import GoalKind
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Pick, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import roll_success_levels
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    screen_defense,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import begun_this_turn, best_listener
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NO_NEED,
    NO_WASPS,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    Task,
)
from shipctl.rulesets.nights_dawn.combat.orders.wisely import UNWISE, WISELY
from shipctl.rulesets.nights_dawn.combat.power import on_backup_power
from shipctl.rulesets.nights_dawn.combat.precautions import jams_first, may_go_first
from shipctl.rulesets.nights_dawn.combat.threats import (
    has_wasps_to_attack,
    importance,
    is_threatened,
)
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.keys import Duty
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.telling.events import Guards, Jams, Static


@rare_rule
def lapse(fight: Battle, ship: Ship) -> None:
    if ship.jam_lapses <= fight.moment:
        stop_jamming(fight, ship)
    if ship.guard_lapses <= fight.moment:
        stop_guarding(fight, ship)


def plan_jam(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    """Only the target rolls, so anyone can do it."""
    if vessel.stat("electronic_warfare"):
        yield Plan(Task(wisely="wisely" in instruction.arguments), roster_of(vessel).anyone())


@rule
def cannot_jam(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if on_backup_power(ship, ship.build.electronic_warfare) == 0:
        return SYSTEM_OUT
    if begun_this_turn(fight, ship.jam_lapses):
        return ALREADY_DONE
    if line.task.wisely and not (may_go_first(fight, ship) and jams_first(fight, ship, line)):
        return UNWISE
    return POSSIBLE


@rule
def jam_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    """It does most against a crew that programs wasps, and that nobody else is jamming."""
    others = target.jammers - (1 if ship.jamming == target.number else 0)
    programmed = target.combat_wasp if len(target.racks) > 0 else 0
    return importance(target) * min(10, 1 + programmed) / (1 + 3 * others)


@rare_rule
def jam(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The target tries at once to filter the static, at no cost of an action."""
    stop_jamming(fight, ship)
    level = on_backup_power(ship, ship.build.electronic_warfare)
    log(fight, Jams(ship.name, target.name, level))
    filtered = roll_success_levels(fight, target, best_listener(target), target.build.filtering, 0)
    ship.jam_unfiltered = filtered < level
    log(fight, Static(target.name, level, not ship.jam_unfiltered))
    ship.jamming, ship.jam_lapses = target.number, fight.moment + fight.segments
    target.jammers += 1
    if ship.jam_unfiltered:
        target.unfiltered_jammers += 1
        target.latest_unfiltered = ship.number
    fight.jams_and_guards += 1


@rule
def stop_jamming(fight: Battle, ship: Ship) -> None:
    if ship.jamming != NOBODY:
        target = fight.ships[ship.jamming]
        target.jammers -= 1
        if ship.jam_unfiltered:
            target.unfiltered_jammers -= 1
        fight.jams_and_guards -= 1
        ship.jamming, ship.jam_lapses = NOBODY, NEVER


JAM = DawnOrder(
    "jam",
    "Floods an enemy with static and viruses; `wisely`, only if that is worth putting off an "
    "attack",
    arguments=(WISELY,),
    aim=Aim.ENEMY,
    plan=plan_jam,
    needs="`electronic_warfare`",
    blocked_by=cannot_jam,
    promise=jam_promise,
    perform=jam,
)


def plan_guard(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    if any(battery.duty != Duty.ATTACK for battery in vessel.design.batteries):
        yield Plan(Task(wisely="wisely" in instruction.arguments), roster_of(vessel).anyone())


@rule
def cannot_guard(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if len(line.candidates) == 0 or (line.task.wisely and not _has_goal_to_protect(fight, ship)):
        return NO_NEED
    if screening_wasps(ship) == 0:
        return NO_WASPS
    if begun_this_turn(fight, ship.guard_lapses):
        return ALREADY_DONE
    return NO_NEED if line.pick == Pick.BEST and not _may_meet_wasps(fight, ship) else POSSIBLE


@rule
def _has_goal_to_protect(fight: Battle, ship: Ship) -> bool:
    """Whether any goal can depend on one of its allies."""
    for side in fight.sides:
        if side is not ship.side and side.still_needed != NEVER and side.goal != GoalKind.ESCAPE:
            return True
    return ship.side.goal == GoalKind.ESCAPE


@rule
def _may_meet_wasps(fight: Battle, ship: Ship) -> bool:
    if fight.ranged:
        return fight.in_flight > 0
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and has_wasps_to_attack(enemy):
            return True
    return False


@rule
def needless_to_guard(fight: Battle, ship: Ship, line: DawnLine, ally: Ship) -> Obstacle:
    """At a range, `guard best` is only against salvos in flight."""
    if line.pick == Pick.BEST and fight.ranged and ally.incoming == 0:
        return NO_NEED
    if line.task.wisely and not (part_in_goal(ship, ally) > 0 and is_threatened(fight, ally)):
        return NO_NEED
    return POSSIBLE


@rule
def guard_promise(fight: Battle, ship: Ship, line: DawnLine, ally: Ship) -> float:
    """The wasps that are coming at an ally whose own defense is worse, or will run out."""
    screened = screening_wasps(ally) >= ally.screens_needed
    held = best_defense(fight, ally, False) if screened else own_defense(fight, ally, False)
    if screen_defense(fight, ship, ship.screens[0], False) <= held:
        return 0.0
    # With combat joined nothing is ever in flight, and the enemy will go for the weakest.
    return min(1000.0, ally.incoming) if fight.ranged else 1 / ally.hit_points


@rare_rule
def guard(fight: Battle, ship: Ship, line: DawnLine, ally: Ship, member: int) -> None:
    stop_guarding(fight, ship)
    log(fight, Guards(ship.name, ally.name))
    ship.guarding, ship.guard_lapses = ally.number, fight.moment + fight.segments
    ally.guards += 1
    fight.jams_and_guards += 1


@rule
def stop_guarding(fight: Battle, ship: Ship) -> None:
    if ship.guarding != NOBODY:
        fight.ships[ship.guarding].guards -= 1
        fight.jams_and_guards -= 1
        ship.guarding, ship.guard_lapses = NOBODY, NEVER


GUARD = DawnOrder(
    "guard",
    "Extends its wasp screen to an ally; `wisely`, only to one that a goal depends on and that "
    "is `threatened`",
    arguments=(WISELY,),
    aim=Aim.ALLY,
    preposition="",
    plan=plan_guard,
    needs="a battery that is not on `attack` duty",
    blocked_by=cannot_guard,
    out_of_reach=needless_to_guard,
    promise=guard_promise,
    perform=guard,
)
