"""Ships to leagues, and each league to its duels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import comb
from pathlib import Path
from typing import NamedTuple

from shipctl import limits, rulesets
from shipctl.combat.lasting import starts_disabled
from shipctl.experiments.edits import CheckedVessel, EditableEngagement
from shipctl.experiments.entries import NoSuchKey
from shipctl.experiments.grid import VariedValues, varied_values
from shipctl.experiments.vary_option import AxisReader, changes_of, report_missing_keys
from shipctl.findings import Finding, Refusal
from shipctl.language.words import Reference, fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.engagements import Scenario, ScenarioSide, ShipLine
from shipctl.loading.files import absolute
from shipctl.loading.loader import Loader
from shipctl.model.engagement import Engagement, Placed, Placement, SideBlock
from shipctl.model.tactics import Aim, Pick, Tactics


class Entrant(NamedTuple):
    name: str
    vessel: AnyVessel
    points: int
    # The budgets and limits that it breaks.
    problems: tuple[str, ...]
    # Whether it starts from a `state` or with `damage`, and so is not the ship that was paid for.
    worn: bool


class League(NamedTuple):
    """Ships of one game under one set of house numbers."""

    rules: str
    # The file that sets its house numbers, if one does.
    house: str | None
    # The engagement whose range, turn limit and so on it borrows, if any.
    engagement: str | None
    settings: VariedValues
    entrants: tuple[Entrant, ...]
    # In an order that gives each entrant about as many at any point.
    duels: tuple[Engagement, ...]
    notes: tuple[str, ...]


class Duel(EditableEngagement):
    """A line that names an enemy means the opponent; one that names an ally has nobody to mean."""

    def tactics(
        self, placement: Placement, vessel: AnyVessel, findings: list[Finding]
    ) -> Tactics | None:
        tactics = super().tactics(placement, vessel, findings)
        if tactics is None:
            return None
        lines = (
            replace(line, target=Pick.NEAREST) if isinstance(line.target, Reference) else line
            for line in tactics.instructions
            if not isinstance(line.target, Reference) or line.order.aim != Aim.ALLY
        )
        return tactics._replace(instructions=tuple(lines))


def under_campaign(ships: Sequence[AnyVessel], campaign: Path) -> list[AnyVessel]:
    """The same ships, to be judged by this campaign if they are changed."""
    campaigns = Loader(absolute(campaign), None).campaigns
    chains = [campaigns.governing(ship.design.place.source.path) for ship in ships]
    return [
        replace(ship, origin=ship.origin._replace(campaigns=chain))
        for ship, chain in zip(ships, chains, strict=True)
    ]


def form_leagues(
    ships: Sequence[AnyVessel],
    borrowed: Engagement | None,
    variations: Sequence[str],
    on_notice: Callable[[str], None],
) -> list[League]:
    """A league for each game, each set of house numbers and each variant."""
    if borrowed and all(ship.rules != borrowed.rules for ship in ships):
        raise Refusal(f'"{borrowed.name}" is an engagement for {borrowed.rules}, and no ship is')
    fields: dict[tuple[object, ...], list[AnyVessel]] = {}
    for ship in {ship.design.place: ship for ship in ships}.values():
        fields.setdefault((ship.rules, *ship.house.key_values), []).append(ship)
    for rules, count in Counter(field[0].rules for field in fields.values()).items():
        if count > 1:
            title = rulesets.ruleset(rules).title
            on_notice(f"{title} ships meet only those with the same house numbers: {count} groups")

    variants, refusals = [], []
    for field in fields.values():
        if len(field) == 1:
            on_notice(f'"{field[0].name}" has no ship to meet')
            continue
        everyone = one_side_each(field, borrowed)
        try:
            axes = AxisReader(everyone).read(variations)
        except NoSuchKey as refusal:
            refusals.append(refusal)
            axes = []
        variants += [(everyone, axes, row) for row in product(*(axis.asked for axis in axes))]
    report_missing_keys(refusals, any(axes for _, axes, _ in variants), on_notice)
    duels = sum(comb(len(everyone.vessels), 2) for everyone, _, _ in variants)
    if duels > limits.DUELS:
        raise Refusal(f"that makes {duels:,} pairs of ships, and the limit is {limits.DUELS:,}")
    leagues = [
        _league(
            everyone.changed(changes_of(axes, row)),
            varied_values(axes, row),
            everyone.house.place.file if everyone.house.places else None,
        )
        for everyone, axes, row in variants
    ]
    if not any(league.duels for league in leagues):
        why = "".join(f"; {note}" for league in leagues[:1] for note in league.notes[:3])
        raise Refusal(f"a tournament needs two ships of one rule system that can meet{why}")
    return leagues


def one_side_each(field: list[AnyVessel], borrowed: Engagement | None) -> EditableEngagement:
    """One scenario with every ship as a side, so that `--vary` names keys as it does anywhere."""
    ruleset, house = rulesets.ruleset(field[0].rules), field[0].house
    uses = Counter(fold(ship.name) for ship in field)
    written_sides, vessels = [], []
    # By name, so that the order of the files changes no die.
    for ship in sorted(field, key=lambda ship: (fold(ship.name), ship.file)):
        place = ship.design.place
        name = ship.name if uses[fold(ship.name)] == 1 else f"{ship.name} ({ship.file})"
        line = ShipLine(Reference(name, place), None, ruleset.placement(name=name, place=place))
        written_sides.append(ScenarioSide(SideBlock(name=name, place=place), (line,)))
        vessels.append(CheckedVessel(ship, ship.breaches))
    scene = ruleset.scene()
    if borrowed and borrowed.rules == ruleset.name:
        scene = replace(borrowed.scene, sides=(), expectations=())
    return EditableEngagement(ruleset, Scenario(scene, tuple(written_sides)), house, tuple(vessels))


def _league(everyone: EditableEngagement, settings: VariedValues, house_file: str | None) -> League:
    ruleset, house, scene = everyone.ruleset, everyone.house, everyone.scenario.scene
    entrants, solos, notes = [], [], []
    for written_side, checked in zip(
        everyone.scenario.written_sides, everyone.vessels, strict=True
    ):
        name, (line,) = written_side.side.name, written_side.ship_lines
        alone, errors = Duel(
            ruleset, Scenario(scene, (written_side,)), house, (checked,)
        ).assemble()
        problems = tuple(error.message for error in errors)
        if alone is None:
            notes.append(f'"{name}" is left out: {"; ".join(problems)}')
            continue
        if starts_disabled(alone.ships[0]):
            notes.append(f'"{name}" is left out: it is disabled')
            continue
        vessel, placement = checked.vessel, line.placement
        own = everyone.tactics(placement, vessel, [])
        if own and any(isinstance(order.target, Reference) for order in own.instructions):
            notes.append(f'"{name}" has orders that name a ship; any enemy named is its opponent')
        placed = _at_common_start(alone)
        if placed.ships[0].state != alone.ships[0].state:
            notes.append(f'"{name}" starts where every ship does, and not where its state says')
        alone = placed
        worn = bool(alone.ships[0].state or placement.damage)
        if worn:
            notes.append(f'"{name}" does not start as it was built, so its price is not judged')
        entrants.append(Entrant(name, vessel, vessel.points * placement.count, problems, worn))
        solos.append(alone)

    duels = []
    count = len(solos)
    for first, second in ((n, n + gap) for gap in range(1, count) for n in range(count - gap)):
        duel = _joined(solos[first], solos[second])
        if error := next((f for f in ruleset.check_engagement(duel) if f.blocks_play), None):
            names = f'"{entrants[first].name}" and "{entrants[second].name}"'
            notes.append(f"{names} cannot meet: {error.message}")
        else:
            duels.append(duel)
    return League(
        ruleset.name,
        house_file,
        scene.name or None,
        settings,
        tuple(entrants),
        tuple(duels),
        tuple(notes),
    )


def _at_common_start(alone: Engagement) -> Engagement:
    """A ship's own `state` keeps its wear, but does not choose where it starts or how it moves."""
    words = alone.ships[0].placement.START_STATES

    def moved(ship: Placed) -> Placed:
        own = ship.vessel.state
        chosen = {
            slot
            for slot, line in ship.state.items()
            if line.word in words and line is own.get(slot)
        }
        return replace(ship, state={s: line for s, line in ship.state.items() if s not in chosen})

    return replace(alone, ships=tuple(map(moved, alone.ships)))


def _joined(first: Engagement, second: Engagement) -> Engagement:
    """Two one-sided engagements as a duel, in a fraction of the time that arranging it takes."""

    def moved(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(len(first.ships) + number for number in numbers)

    (side,) = second.sides
    ships = (replace(ship, side=1, number=len(first.ships) + ship.number) for ship in second.ships)
    return replace(
        first,
        sides=(*first.sides, side._replace(concerned=moved(side.concerned))),
        ships=(*first.ships, *ships),
        groups={**first.groups, **{name: moved(own) for name, own in second.groups.items()}},
    )
