"""Who wins a batch and why, in sentences that say only what its figures do."""

import re
from collections.abc import Sequence

from shipctl.language.words import plural, quote, word_of
from shipctl.model.engagement import Goal, GoalKind
from shipctl.output.answers import Answer, is_clear_lead, listed
from shipctl.output.batch_report import copies
from shipctl.output.figures import mean, percent
from shipctl.trials.results import BatchResult, ShipResult

# One ship, or several that are numbered in a row.
Group = Sequence[ShipResult]

# The sides that win least are left to the tables.
_MOST_SIDES = 3
# A second fate or an ending that is rarer than this is left to the tables too.
_RARE = 0.01
# Each fate, as it is said of one ship and of several.
_FATES = {
    "destroyed": ("is destroyed", "are destroyed"),
    "disabled": ("is disabled", "are disabled"),
    "escaped": ("escapes", "escape"),
}


def answer(result: BatchResult) -> Answer:
    ranked = sorted(range(len(result.sides)), key=lambda side: -result.sides[side].wins)
    sides = (_side(result, side) for side in ranked[:_MOST_SIDES])
    return Answer(_winner(result), [*sides, _ending(result)])


def _share(count: int, result: BatchResult) -> str:
    return percent(count / result.trials, 0)


def _winner(result: BatchResult) -> str:
    first, *rivals = sorted(result.sides, key=lambda side: -side.wins)
    if not first.wins:
        return "Nobody wins any fight." if rivals else "With one side, this is a plot: nobody wins."
    # A lead too slight to show in whole percentages gets a decimal.
    is_slight = bool(rivals) and 0 < first.wins - rivals[0].wins < result.trials / 100
    lead, *others = (percent(side.win_rate, 1 if is_slight else 0) for side in (first, *rivals))
    if not rivals:
        return f"Victory for {first.name} in {lead} of fights."
    rest = listed([f"{rate} for {side.name}" for rate, side in zip(others, rivals, strict=True)])
    rates = f"in {lead} of fights, to {rest}."
    if 2 * (result.draws + result.timeouts) > result.trials:
        return f"Most fights have no winner: victory for {first.name} {rates}"
    if is_clear_lead(first.wins, rivals[0].wins):
        return f"The odds favor {first.name}: victory {rates}"
    return f"No clear favorite: victory for {first.name} {rates}"


def _side(result: BatchResult, number: int) -> str:
    """Its goal, who deals its damage, and what becomes of its ships."""
    side = result.engagement.sides[number]
    groups = _groups([ship for ship in result.ships if ship.side == side.name])
    goal = "" if side.goal == Goal() else f" (goal: {_goal(side.goal)})"
    story = _one_group(groups[0], result) if len(groups) == 1 else _several_groups(groups, result)
    note = " An escape counts only if it is on course." if _flees_off_course(result, number) else ""
    return f"{side.name}{goal}: {story}{note}"


def _groups(ships: Sequence[ShipResult]) -> list[list[ShipResult]]:
    groups: list[list[ShipResult]] = []
    next_copy = None
    for ship in ships:
        if ship.name != next_copy:
            groups.append([])
        groups[-1].append(ship)
        numbered = re.fullmatch(r"(.+) ([0-9]{1,3})", ship.name)
        next_copy = f"{numbered[1]} {int(numbered[2]) + 1}" if numbered else None
    return groups


def _flees_off_course(result: BatchResult, number: int) -> bool:
    """Whether the one ship that must escape does so more often than its side wins or draws."""
    side = result.engagement.sides[number]
    if side.goal.kind != GoalKind.ESCAPE or len(side.concerned) != 1:
        return False
    return result.ships[side.concerned[0]].escaped > result.sides[number].wins + result.draws


def _goal(goal: Goal) -> str:
    needed = [f"{goal.needed:,}"] if goal.needed > 1 else []
    named = [quote(goal.ships.name)] if goal.ships else []
    return " ".join([word_of(goal.kind), *needed, *named])


def _name(group: Group) -> str:
    return copies([ship.name for ship in group])


def _dealt(group: Group) -> float:
    return sum(ship.damage_dealt for ship in group)


def _lost(group: Group) -> int:
    """Over all the fights."""
    return sum(ship.destroyed + ship.disabled for ship in group)


def _deals(group: Group) -> str:
    return f"{_name(group)} {'deal' if len(group) > 1 else 'deals'}"


def _damage(amount: float, result: BatchResult) -> str:
    return f"{mean(amount, result.trials)} damage a fight" if amount else "no damage"


def _one_group(group: Group, result: BatchResult) -> str:
    damage, fates = f"{_deals(group)} {_damage(_dealt(group), result)}", _fates(group, result)
    if len(group) == 1:
        return f"{damage}. It {fates}." if fates else f"{damage}, and is never lost."
    # The table of ships gives each one's own damage.
    damage += " between them" if _dealt(group) else ""
    if not fates:
        return f"{damage}, and are never lost."
    return f"{damage}; {'on average ' if fates[0].isdigit() else ''}{fates}."


def _several_groups(groups: Sequence[Group], result: BatchResult) -> str:
    total, dealer = sum(map(_dealt, groups)), max(groups, key=_dealt)
    sentences = ["no ship deals any damage."]
    if total:
        share = "all" if _dealt(dealer) == total else percent(_dealt(dealer) / total, 0)
        sentences = [f"{_deals(dealer)} {share} of the side's {_damage(total, result)}."]
    lost, size = sum(map(_lost, groups)), sum(map(len, groups))
    losses = f"On average the side loses {_ships(lost, size, result)} of its {size:,} ships."
    sentences.append(losses if lost else "The side never loses a ship.")
    told = _most_at_stake(groups, result)
    if fates := _fates(told, result):
        subject = f"Of {_name(told)}," if len(told) > 1 else _name(told)
        sentences.append(f"{subject} {fates}.")
    return " ".join(sentences)


def _most_at_stake(groups: Sequence[Group], result: BatchResult) -> Group:
    """The ships that a goal singles out, or else those that are lost most often."""
    engagement = result.engagement
    wanted = {
        engagement.ships[ship].name
        for side in engagement.sides
        if side.goal.ships
        for ship in side.concerned
    }
    return max(
        groups,
        key=lambda group: (any(ship.name in wanted for ship in group), _lost(group) / len(group)),
    )


def _ships(count: int, among: int, result: BatchResult) -> str:
    """The mean for one fight, which is never rounded to none or to all."""
    if count == among * result.trials:
        return "all"
    shown = round(count / result.trials, 1)
    if shown == among:
        return "nearly all"
    return f"{shown:.1f}" if shown else "under 0.1"


def _fates(group: Group, result: BatchResult) -> str:
    """For one ship, shares of the fights; for several, mean counts. Empty if none leaves."""
    counts = {fate: sum(getattr(ship, fate) for ship in group) for fate in _FATES}
    told: list[str] = []
    for fate in sorted(filter(counts.get, counts), key=lambda fate: -counts[fate]):
        if told and counts[fate] < _RARE * len(group) * result.trials:
            break
        of_one, of_several = _FATES[fate]
        if len(group) > 1:
            told.append(f"{_ships(counts[fate], len(group), result)} {of_several}")
        else:
            told.append(f"{of_one} in {_share(counts[fate], result)}{'' if told else ' of fights'}")
    return listed(told) if told else ""


def _ending(result: BatchResult) -> str:
    turns, limit = result.turns, result.engagement.scene.turns
    at_the_limit = f"at the limit of {plural(limit, 'turn')}"
    if result.timeouts == result.trials:
        return f"Every fight times out {at_the_limit}."
    which = "Every" if turns.shortest == turns.longest else "A typical"
    told = [f"{which} fight ends in turn {turns.median:,}"]
    if result.timeouts >= _RARE * result.trials:
        told.append(f"{_share(result.timeouts, result)} time out {at_the_limit}")
    if result.draws >= _RARE * result.trials:
        told.append(f"{_share(result.draws, result)} are draws")
    return f"{'; '.join(told)}."
