"""Ships to leagues, and each league to its duels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from shipctl import limits, rulesets
from shipctl.experiments.edits import Berth, Workshop
from shipctl.experiments.grid import Settings, settings_of
from shipctl.experiments.vary_option import NoSuchKey, apply, pass_over, read_axes
from shipctl.findings import Refusal
from shipctl.language.schema import keys_of
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.loading.assessment import AnyVessel, Law
from shipctl.loading.engagements import Contingent, Force, Scenario
from shipctl.loading.files import absolute
from shipctl.loading.loader import Loader
from shipctl.model.engagement import Engagement, SideBlock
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
    settings: Settings
    entrants: tuple[Entrant, ...]
    # In an order that gives each entrant about as many at any point.
    duels: tuple[Engagement, ...]
    notes: tuple[str, ...]


class _Duelling(Workshop):
    """A line that names an enemy means the opponent; one that names an ally has nobody to mean."""

    def tactics(self, written: Reference | Statement | None) -> Tactics | None:
        tactics = super().tactics(written)
        if tactics is None:
            return None
        lines = (
            line._replace(target=Pick.NEAREST) if isinstance(line.target, Reference) else line
            for line in tactics.instructions
            if not isinstance(line.target, Reference) or line.order.aim != Aim.ALLY
        )
        return tactics._replace(instructions=tuple(lines))


def form_leagues(
    ships: Sequence[AnyVessel],
    setting: Engagement | None,
    variations: Sequence[str],
    campaign: Path | None,
    on_notice: Callable[[str], None],
) -> list[League]:
    """A league for each game, each set of house numbers and each variant."""
    if setting and all(ship.rules != setting.rules for ship in ships):
        raise Refusal(f'"{setting.name}" is an engagement for {setting.rules}, and no ship is')
    fields: dict[tuple[object, ...], list[AnyVessel]] = {}
    for ship in {ship.design.place: ship for ship in ships}.values():
        numbers = (getattr(ship.house, key.field) for key in keys_of(type(ship.house)).values())
        fields.setdefault((ship.rules, *numbers), []).append(ship)
    for rules, count in Counter(field[0].rules for field in fields.values()).items():
        if count > 1:
            title = rulesets.ruleset(rules).title
            on_notice(f"{title} ships meet only those with the same house numbers: {count} groups")

    # A vessel does not keep the keys that it was built from, nor the tactics that they name.
    loader = Loader(absolute(campaign) if campaign else None, None)
    variants, refusals = [], []
    for field in fields.values():
        if len(field) == 1:
            on_notice(f'"{field[0].name}" has no ship to meet')
            continue
        workshop = _workshop(field, setting, loader)
        try:
            axes = read_axes(variations, workshop)
        except NoSuchKey as refusal:
            refusals.append(refusal)
            axes = []
        variants += [(workshop, axes, row) for row in product(*(axis.asked for axis in axes))]
    pass_over(refusals, any(axes for _, axes, _ in variants), on_notice)
    duels = sum(len(w.berths) * (len(w.berths) - 1) // 2 for w, _, _ in variants)
    if duels > limits.DUELS:
        raise Refusal(f"that makes {duels:,} pairs of ships, and the limit is {limits.DUELS:,}")
    leagues = [_league(apply(a, row, w), settings_of(a, row)) for w, a, row in variants]
    if not any(league.duels for league in leagues):
        why = "".join(f"; {note}" for league in leagues[:1] for note in league.notes[:3])
        raise Refusal(f"a tournament needs two ships of one rule system that can meet{why}")
    return leagues


def _workshop(field: list[AnyVessel], setting: Engagement | None, loader: Loader) -> Workshop:
    """One scenario with every ship as a side, so that `--vary` names keys as it does anywhere."""
    ruleset, house = rulesets.ruleset(field[0].rules), field[0].house
    uses = Counter(fold(ship.name) for ship in field)
    forces, berths = [], {}
    # By name, so that the order of the files changes no die.
    for ship in sorted(field, key=lambda ship: (fold(ship.name), ship.file)):
        place = ship.design.place
        name = ship.name if uses[fold(ship.name)] == 1 else f"{ship.name} ({ship.file})"
        line = Contingent(Reference(name, place), None, ruleset.placement(name=name, place=place))
        forces.append(Force(SideBlock(name=name, place=place), (line,)))
        draft = loader.library.document(place.source.path).ships[fold(ship.name)]
        law = Law(ruleset, house, loader.campaigns.governing(place.source.path))
        berths[line.ship] = Berth(ship, loader.lineage.entries(draft), law)
    scene = ruleset.scene()
    if setting and setting.rules == ruleset.name:
        scene = replace(setting.scene, sides=(), expectations=())
    return _Duelling(Scenario(scene, tuple(forces)), loader, ruleset, house, berths)


def _league(workshop: Workshop, settings: Settings) -> League:
    entrants, solos, notes = [], [], []
    for force in workshop.scenario.forces:
        name, (line,) = force.side.name, force.contingents
        alone, errors = workshop.assemble(force)
        problems = tuple(error.message for error in errors)
        if alone is None:
            notes.append(f'"{name}" is left out: {"; ".join(problems)}')
            continue
        vessel, placement = workshop.vessel(line.ship), line.placement
        own = Workshop.tactics(workshop, placement.tactics or vessel.design.tactics)
        if own and any(isinstance(order.target, Reference) for order in own.instructions):
            notes.append(f'"{name}" has orders that name a ship; any enemy named is its opponent')
        worn = bool(alone.ships[0].state or placement.damage)
        if worn:
            notes.append(f'"{name}" does not start as it was built, so its price is not judged')
        entrants.append(Entrant(name, vessel, vessel.points * placement.count, problems, worn))
        solos.append(alone)

    duels = []
    for first, second in sorted(combinations(range(len(solos)), 2), key=lambda p: p[1] - p[0]):
        duel = _joined(solos[first], solos[second])
        if error := next(
            (f for f in workshop.ruleset.check_engagement(duel) if f.blocks_play), None
        ):
            names = f'"{entrants[first].name}" and "{entrants[second].name}"'
            notes.append(f"{names} cannot meet: {error.message}")
        else:
            duels.append(duel)
    written = next(iter(workshop.berths.values())).written.house
    house = written.place.file if written.places else None
    rules, borrowed = workshop.ruleset.name, workshop.scenario.scene.name or None
    return League(rules, house, borrowed, settings, tuple(entrants), tuple(duels), tuple(notes))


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
