"""The words and tables of a game under way, which the terminal and the page share."""

from typing import NamedTuple

from shipctl.combat.dice import Die
from shipctl.combat.live import Decision
from shipctl.output.fight_report import conclusion
from shipctl.output.figures import earned, percent
from shipctl.output.table_view import View
from shipctl.rulesets import ruleset
from shipctl.table.chances import Chance, Odds
from shipctl.table.sitting import AUTO, DONE, WAIT, Sitting
from shipctl.trials.statistics import half_width


class Choice(NamedTuple):
    """A row of what a ship can do."""

    # What to type for it.
    key: str
    order: str
    cost: str
    effect: str


def moment(sitting: Sitting) -> str:
    fight = sitting.fight
    if fight.turn == 0:
        return "At the start"
    words = [f"Turn {fight.turn:,}"]
    if ruleset(sitting.engagement.rules).rounds and isinstance(sitting.waiting_for, Decision):
        words += [f"round {fight.round}", sitting.guide.phase(fight)]
    return ", ".join(filter(None, words))


def headline(view: View) -> str:
    waiting = view.sitting.waiting_for
    if waiting is None:
        return conclusion(view.result())
    return die_question(view, waiting) if isinstance(waiting, Die) else f"{waiting.ship} to act"


def choices(sitting: Sitting) -> list[Choice]:
    """At a decision: the numbered orders, and then doing nothing and following tactics."""
    if not isinstance(sitting.waiting_for, Decision):
        return []
    guide, fight, offers = sitting.guide, sitting.fight, sitting.offers
    rows = [Choice(str(n), *offer) for n, offer in enumerate(sitting.numbered_offers, 1)]
    if guide.can_wait(fight):
        rows.append(Choice(WAIT, "not yet", "", ""))
    rows.append(Choice(DONE, f"no more {guide.phase(fight) or 'actions'}", "", offers.outlook()))
    usual = offers.by_tactics()
    return [*rows, Choice(AUTO, *usual) if usual else Choice(AUTO, "nothing now", "", "")]


def die_question(view: View, die: Die) -> str:
    """Such as "Mate's attack on Cutter 2, d10?"."""
    fight, target = view.sitting.fight, die.target
    if target is None and die.crew and die.ship == fight.actor.name and fight.acts:
        target = fight.target.name if fight.chosen.aimed else None
    dice = f"{die.left if die.left > 1 else ''}d{'%' if die.sides == 100 else die.sides}"
    on_target = f" on {target}" if target and target not in view.unknown() else ""
    return f"{die.crew or die.ship}'s {die.purpose.replace('_', ' ')}{on_target}, {dice}?"


def odds_rows(odds: Odds) -> list[tuple[str, str, str]]:
    """Each side's name, rate and margin, and then the share of draws and timeouts."""
    rows = [(side.name, rate(side), margin(side)) for side in odds.sides]
    if (undecided := 1 - sum(side.win_rate for side in odds.sides)) >= 0.005:
        rows.append(("nobody", percent(undecided, 0), ""))
    return rows


def rate(chance: Chance) -> str:
    return percent(chance.win_rate, min(1, earned([chance.ci95])))


def margin(chance: Chance) -> str:
    return f"± {half_width(chance.ci95) * 100:.1f}"
