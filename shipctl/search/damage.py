"""The damage that a ship's `state` brings into every fight of a search."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from shipctl import rulesets
from shipctl.experiments.changes import ReplaceVessel
from shipctl.language.words import quote
from shipctl.loading.assessment import AnyVessel
from shipctl.model.engagement import Engagement
from shipctl.model.losses import as_losses, is_harm
from shipctl.search.space import Space


def damage_of(vessel: AnyVessel) -> list[str]:
    """The lines of its state that `repair` would clear, as source."""
    rules = rulesets.ruleset(vessel.rules)
    states = {s.word: s for s in rules.states if s.word not in rules.placement.START_STATES}
    losses = as_losses(vessel, rules.states).values()
    return [
        states[line.word].write(line) for line in losses if line.word in states and is_harm(line)
    ]


def damage_notes(vessels: Iterable[AnyVessel]) -> Iterator[str]:
    for vessel in {each.design.place: each for each in vessels}.values():
        if damage := damage_of(vessel):
            name = quote(vessel.name)
            yield (
                f"{name} is damaged or depleted ({'; '.join(damage)}) as every fight begins. "
                f"`shipctl repair --ship {name}` restores it."
            )


def repaired_engagements(space: Space) -> list[Engagement] | None:
    """One for each matchup, with the first subject as written but undamaged. None if it has no
    damage, or if one of them cannot be fought.
    """
    vessel = space.subjects[0].vessel
    if not damage_of(vessel):
        return None
    course = rulesets.ruleset(vessel.rules).placement.START_STATES
    whole = replace(
        vessel, state={k: line for k, line in vessel.state.items() if line.word in course}
    )
    engagements = []
    for matchup in space.matchups:
        changed = matchup.engagement.changed(ReplaceVessel(n, whole) for n in matchup.lines[0])
        engagement, _ = changed.assemble()
        if engagement is None:
            return None
        engagements.append(engagement)
    return engagements
