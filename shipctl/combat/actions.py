"""Deciding on a line of tactics and on who aboard does it, and then carrying it out."""

from shipctl.combat.conditions import condition_holds
from shipctl.combat.events import Event, OutOfReach, logged, once_a_turn
from shipctl.combat.fight import NOBODY, AnyFight, AnyLine, AnyShip, Fate
from shipctl.combat.targets import choose_target, is_candidate, rank_by_promise
from shipctl.model.tactics import POSSIBLE, Obstacle, Pick
from shipctl.portable import rare_rule, rule

CONDITION_FALSE = Obstacle("its condition was false")
NO_TARGET = Obstacle("no target was in reach")
NO_CREW = Obstacle("nobody who could do it was free")
BETTER_WEAPON = Obstacle("another weapon promised more")


@rule
def can_act(fight: AnyFight, ship: AnyShip) -> bool:
    return ship.fate == Fate.ACTIVE and ship.held != fight.turn


@rule
def take_first_line(fight: AnyFight, ship: AnyShip) -> None:
    """Choose the first line that is unused this turn, and true and possible now."""
    for line in ship.lines:
        if is_open(fight, ship, line) and weigh(fight, ship, line) is POSSIBLE:
            return


@rule
def is_open(fight: AnyFight, ship: AnyShip, line: AnyLine) -> bool:
    return ship.last_used[line.number] != fight.turn and is_due(fight, line)


@rule
def is_due(fight: AnyFight, line: AnyLine) -> bool:
    """Whether the fight is within the line's `turn` and `round` blocks."""
    in_turn = line.first_turn <= fight.turn <= line.last_turn
    return in_turn and line.first_round <= fight.round <= line.last_round


@rule
def weigh(fight: AnyFight, ship: AnyShip, line: AnyLine) -> Obstacle:
    """As `choose`, but counted for the report on tactics, and with the best of a line's weapons."""
    obstacle = choose(fight, ship, line)
    if obstacle is POSSIBLE and line.other_weapons > 0:
        _choose_best_weapon(fight, ship, line)
    else:
        _count(fight, ship, line, obstacle)
    return obstacle


@rule
def _rank_of_choice(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """For a line that has just been chosen. If it picked the `best` target, the rank is known."""
    if line.pick == Pick.BEST:
        return fight.target_rank
    return rank_by_promise(fight, ship, line, fight.target)


@rule
def _count(fight: AnyFight, ship: AnyShip, line: AnyLine, obstacle: Obstacle) -> None:
    ship.tally.lines[line.first_count + fight.game.obstacles.index(obstacle)] += 1


@rare_rule
def _choose_best_weapon(fight: AnyFight, ship: AnyShip, first: AnyLine) -> None:
    """The first has been chosen, and gives way to any later one that promises more."""
    best, target, member = first, fight.target, fight.member
    best_rank = _rank_of_choice(fight, ship, best)
    for number in range(first.number + 1, first.number + first.other_weapons + 1):
        line = ship.lines[number]
        if not is_open(fight, ship, line):
            continue
        obstacle = choose(fight, ship, line)
        if obstacle is not POSSIBLE:
            _count(fight, ship, line, obstacle)
            continue
        rank = _rank_of_choice(fight, ship, line)
        if rank < best_rank:
            _count(fight, ship, best, BETTER_WEAPON)
            best, target, member, best_rank = line, fight.target, fight.member, rank
        else:
            _count(fight, ship, line, BETTER_WEAPON)
    fight.chosen, fight.target, fight.member = best, target, member
    _count(fight, ship, best, POSSIBLE)


@rule
def choose(fight: AnyFight, ship: AnyShip, line: AnyLine) -> Obstacle:
    """Make the line the ship's decision if it is POSSIBLE, or else say what is in the way."""
    obstacle = fight.game.blocked_by(fight, ship, line)
    if obstacle is not POSSIBLE:
        return obstacle
    member = free_member(fight, ship, line)
    if line.takes_action and member == NOBODY:
        return NO_CREW
    # A condition that does not need the target is quicker to try than choosing one.
    if line.asks_about_self and not condition_holds(fight, ship, line.condition, NOBODY):
        return CONDITION_FALSE
    chosen = NOBODY
    if line.aimed or line.asks_about_target:
        chosen = choose_target(fight, ship, line)
    if line.aimed and chosen == NOBODY:
        _log_out_of_reach(fight, ship, line)
        return NO_TARGET
    if line.asks_about_target and not condition_holds(fight, ship, line.condition, chosen):
        return CONDITION_FALSE

    target = fight.ships[chosen] if line.aimed else ship
    obstacle = line.order.blocked_at(fight, ship, line, target)
    if obstacle is POSSIBLE:
        fight.acts, fight.chosen, fight.target, fight.member = True, line, target, member
    return obstacle


@rule
def free_member(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """The best at it of those who have yet to act this turn, or NOBODY."""
    for member in line.crew:
        if ship.last_acted[member] < fight.turn:
            return member
    return NOBODY


@rule
def carry_out(fight: AnyFight) -> None:
    ship, line, member = fight.actor, fight.chosen, fight.member
    ship.last_used[line.number] = fight.turn
    if member != NOBODY:
        ship.last_acted[member] = fight.turn
    fight.game.perform(fight, ship, line, fight.target, member)


@logged
def _log_out_of_reach(fight: AnyFight, ship: AnyShip, line: AnyLine) -> Event | None:
    if not line.scripted or line.asks_about_target:
        return None
    others = [fight.ships[number] for number in line.candidates]
    others = [other for other in others if is_candidate(line, other)]
    if not others:
        return None
    nearest = min(others, key=lambda other: (fight.game.separation(fight, ship, other), other.name))
    reason = line.order.out_of_reach(fight, ship, line, nearest).words
    event = OutOfReach(ship.name, line.order.word, nearest.name, reason)
    return once_a_turn(fight, ship, line, event)
