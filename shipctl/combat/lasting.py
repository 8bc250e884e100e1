"""What a ship takes from one fight to the next."""

from collections.abc import Iterator

from shipctl.combat.fight import AnyFight, AnyShip, Fate
from shipctl.findings import NOWHERE, Refusal
from shipctl.language.expressions import TRUTH
from shipctl.language.values import FLAG
from shipctl.language.words import Reference
from shipctl.model.engagement import Placed
from shipctl.model.losses import is_harm
from shipctl.model.state import Lasting, StartingState, StateLine, state, state_value
from shipctl.shell import command_line


@state(
    "Whether it is disabled or has surrendered; one that starts so cannot fight",
    FLAG,
    type=TRUTH,
    flag=True,
    in_results=False,
    lasts=Lasting(),
    only_at_start=True,
)
def disabled(fight: AnyFight, ship: AnyShip) -> bool:
    return ship.fate == Fate.DISABLED


def starts_disabled(placed: Placed) -> bool:
    return bool(placed.state and state_value(placed.state, disabled.word, 0))


def refuse_if_disabled(placed: Placed) -> None:
    """This is no finding, since that would stop every command on the ship's whole campaign."""
    if starts_disabled(placed):
        name = placed.vessel.name
        repair = command_line("shipctl", "repair", "--ship", name)
        raise Refusal(
            f'{placed.placement.place}: "{name}" is disabled, and cannot fight until it is '
            f"repaired: run `{repair}`, or take it out of the engagement"
        )


def lasting_state(fight: AnyFight, placed: Placed) -> StartingState:
    """All that the ship has lost and spent, against its design as built."""
    return {line.slot: line for line in _lasting_lines(fight, placed) if is_harm(line)}


def _lasting_lines(fight: AnyFight, placed: Placed) -> Iterator[StateLine]:
    ship = fight.ships[placed.number]
    for each in fight.game.states:
        if each.lasts is None:
            continue
        built = each.built(placed.vessel)
        values = each.lasts.read(fight, ship) if each.lasts.read else {"": each.read(fight, ship)}
        for name, value in values.items():
            number = int(value) if value == int(value) else value
            line = StateLine(each.word, Reference(name) if name else None, number, NOWHERE)
            if name in built:
                line = line.losing(max(0, built[name] - int(value)), built[name])
            yield line
