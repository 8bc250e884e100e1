"""An engagement to a fight that is ready for its first turn."""

from typing import Any

from shipctl.combat.fight import (
    NEVER,
    Combatant,
    Condition,
    Fate,
    Fight,
    Game,
    Hand,
    Hindrance,
    Input,
    Line,
    LineTally,
    LineUse,
    Team,
)
from shipctl.language.expressions import Formula
from shipctl.model.engagement import Aspiration, Engagement, PlannedLine, Side
from shipctl.model.tactics import Aim, Pick, Subject

_ALWAYS = Condition((), [], (), about_target=False)


def set_up(engagement: Engagement, game: Game[Any, Any]) -> Fight[Any]:
    ships = tuple(game.new_ship(placed, engagement) for placed in engagement.ships)
    sides = [placed.side for placed in engagement.ships]
    teams = tuple(_team(n, side, sides.count(n)) for n, side in enumerate(engagement.sides))
    enemies = [tuple(s for s, n in zip(ships, sides, strict=True) if n != t.number) for t in teams]
    for placed, ship in zip(engagement.ships, ships, strict=True):
        ship.name, ship.number, ship.team = placed.name, placed.number, teams[placed.side]
        ship.precedence = ship.number
        ship.enemies = enemies[placed.side]
        ship.allies = tuple(
            s for s, side in zip(ships, sides, strict=True) if side == placed.side and s is not ship
        )
        ship.hands = tuple(Hand(member) for member in range(game.crew_size(ship)))
        ship.lines = tuple(_line(line, ship, ships, game) for line in placed.lines)
    for team, side in zip(teams, engagement.sides, strict=True):
        for number in side.concerned:
            ships[number].awaited |= team.aspiration == Aspiration.ESCAPE
            ships[number].hunted_by += (team,) if team.aspiration == Aspiration.DESTROY else ()

    fight: Fight[Any] = game.new_fight(engagement, ships)
    fight.game, fight.teams = game, teams
    fight.order, fight.turn_limit = list(ships), engagement.scene.turns
    return fight


def _team(number: int, side: Side, ships: int) -> Team:
    """A plain `destroy` is won by being the last side standing, and so wants no ship."""
    aspiration = side.goal.aspiration
    wanted = side.goal.needed if aspiration == Aspiration.ESCAPE else NEVER
    if aspiration == Aspiration.DESTROY and side.concerned:
        wanted = len(side.concerned)
    return Team(number, aspiration, wanted, ships)


def _line(
    planned: PlannedLine, ship: Combatant[Any], ships: tuple[Any, ...], game: Game[Any, Any]
) -> Line[Any]:
    instruction, plan, named = planned
    aimed = instruction.order.aim != Aim.NOBODY if plan.aimed is None else plan.aimed
    candidates = ship.allies if instruction.order.aim == Aim.ALLY else ship.enemies
    if named is not None:
        candidates = tuple(ships[number] for number in named if ships[number] is not ship)
    pick = instruction.target if isinstance(instruction.target, Pick) else Pick.NEAREST
    reasons = max([Hindrance.GAME - 1, *game.hindrances]) + 1
    return Line(
        verb=instruction.order.verb,
        order=plan.order,
        first_turn=instruction.turns.start,
        last_turn=instruction.turns.stop - 1,
        first_round=instruction.rounds.start,
        last_round=instruction.rounds.stop - 1,
        free=plan.hands is None,
        hands=tuple(ship.hands[member] for member in plan.hands or ()),
        aimed=aimed,
        hostile=instruction.order.aim != Aim.ALLY,
        worst_fate=Fate.ACTIVE if named is None else Fate.DISABLED,
        pick=pick,
        by_hit_points=(pick == Pick.WEAKEST) - (pick == Pick.STRONGEST),
        candidates=candidates,
        conditional=instruction.condition is not None,
        condition=_condition(instruction.condition) if instruction.condition else _ALWAYS,
        use=LineUse(),
        tally=LineTally([0] * reasons),
    )


def _condition(formula: Formula) -> Condition:
    inputs = tuple(Input(register, *reading) for register, reading, _ in formula.inputs)
    about_target = any(name.subject in (Subject.TARGET, Subject.RANGE) for name in inputs)
    return Condition(formula.steps, list(formula.registers), inputs, about_target)
