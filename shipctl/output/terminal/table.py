"""`play`: what happened, the question that is waiting, and the answers to entries."""

from collections.abc import Iterable

from shipctl.combat.dice import Die
from shipctl.combat.live import Decision
from shipctl.findings import Refusal
from shipctl.output.table_report import choices, die_question, margin, moment, odds_rows, rate
from shipctl.output.table_view import View
from shipctl.output.terminal.fight import TextLog
from shipctl.output.text import Paint, columns, inert
from shipctl.table.chances import Hint, Odds
from shipctl.table.offers import Offer
from shipctl.table.referee import settable
from shipctl.table.sitting import AUTO

_HELP = (
    ("3", "Gives the order that has this number"),
    ("ORDER", "An order as in tactics. Words and names can be cut short, as in `fire j2`"),
    ("try ORDER", "Shows what it would cost, and does nothing"),
    ("Enter", "On a terminal, the choice that is marked. At a die, has it rolled"),
    ("auto, auto turn", "Does what the ship's tactics would: now, or for the rest of its turn"),
    ("done, wait", "The ship does no more this turn; or nothing yet"),
    ("skip N, finish", "Plays N turns by tactics, counting this one; or all the rest"),
    ("undo", "Takes back the last entry that changed the fight"),
    ("status, orders", "Shows every ship; every order, and what is possible now"),
    ("odds, hint", "Each side's chances from here; the best few orders"),
    ("set SHIP STATE VALUE", "The referee's word"),
    ("quit", "Leaves. The game is saved after every entry"),
)


class Screens:
    def __init__(self, view: View, paint: Paint, marks_enter: bool = False) -> None:
        """`marks_enter` is whether a blank line makes the usual move."""
        self._view, self._sitting = view, view.sitting
        self._paint, self._marks_enter = paint, marks_enter
        self._log = TextLog(paint)
        # How many events have been shown.
        self._told = 0

    def opening(self) -> str:
        """A game that is resumed is told from the turn before this one."""
        sitting = self._sitting
        if sitting.journal:
            self._told = sum(turn < sitting.fight.turn - 1 for turn, _ in self._view.events)
        return (
            self._log.opening(sitting.engagement, sitting.seed, 0, self._view.audience)
            + self.news()
        )

    def news(self) -> str:
        """What has happened since it was last asked."""
        events = self._view.events
        news = "".join(self._log.entry(*entry) for entry in events[self._told :])
        self._told = len(events)
        if self._sitting.waiting_for is None:
            news += self._log.closing(self._view.result())
        return news

    def undone(self, entry: str) -> str:
        self._told = len(self._view.events)
        return _text([self._paint(f"Taken back: {entry}", "yellow")])

    def question(self) -> str:
        """The ship that is deciding, and its choices."""
        view, sitting, paint = self._view, self._sitting, self._paint
        if not isinstance(sitting.waiting_for, Decision):
            return ""
        ships = (ship for ships in view.sides().values() for ship in ships)
        ship = next(ship for ship in ships if ship.name == sitting.fight.actor.name)
        title = paint(ship.name, "bold", "green") + paint(f"  {moment(sitting)}", "bold")
        state = (f"  {ship.summary}", f"  {sitting.guide.means(sitting.fight)}")
        return _text(["", title, *(paint(line, "green") for line in state), *self._choices()])

    def prompt(self) -> str:
        waiting = self._sitting.waiting_for
        if waiting is None:
            return "The fight is over. undo, status or quit> "
        if isinstance(waiting, Die):
            return inert(f"{die_question(self._view, waiting)} ")
        return inert(f"{waiting.ship}> ")

    def status(self) -> str:
        rows = [
            (side, ship.name, ship.summary)
            for side, ships in self._view.sides().items()
            for ship in ships
        ]
        return _text(
            [self._paint(moment(self._sitting), "bold"), *columns(rows, "<<<", self._paint)]
        )

    def orders(self) -> str:
        sitting, paint = self._sitting, self._paint
        offered = {offer.order.split()[0] for offer in sitting.numbered_offers}
        lines = [paint("The orders", "bold")]
        for order in sorted(sitting.fight.game.orders, key=lambda order: order.word):
            why_not = "" if order.word in offered else self._why_not(order.word)
            lines += [paint(f"  {order.form}", "dim" if why_not else "bold")]
            lines += [paint(f"      {why_not or order.help}", "dim")]
        lines.append(paint('  Any may be followed by `by "Crew"` or `if CONDITION`.', "dim"))
        return _text(lines) + self.question()

    def help(self) -> str:
        states = f"  The states to set: {', '.join(settable(self._sitting.fight))}."
        dice = "  Dice: a pool goes on one line, as in `8 3 10`"
        dice += ", or as its total, as in `=21`." if self._sitting.guide.adds_dice else "."
        return _text([*columns(_HELP, "<<", self._paint), states, dice])

    def tried(self, offer: Offer) -> str:
        return _text([self._paint(f"  {in_a_line(offer)}")])

    def odds(self, odds: Odds, caveat: str) -> str:
        rows = odds_rows(odds)
        return self._figures("Who wins from here, if all follow their tactics", rows, "<><", caveat)

    def hint(self, hint: Hint, caveat: str) -> str:
        keys = {
            choice.order: choice.key for choice in choices(self._sitting) if choice.key.isdigit()
        }
        usual = self._sitting.offers.by_tactics()
        names = {AUTO: f"{AUTO}: {usual.order if usual else 'nothing now'}"}
        rows = [
            (
                keys.get(entry.name, ""),
                names.get(entry.name, entry.name),
                rate(entry),
                margin(entry),
            )
            for entry in hint.entries
        ]
        title = f"How often {hint.side} wins after each, if all then follow their tactics"
        return self._figures(title, rows, "><><", caveat)

    def _figures(self, title: str, rows: Iterable[Iterable[str]], align: str, caveat: str) -> str:
        table = columns(map(list, rows), align, self._paint)
        note = [self._paint(f"  {caveat}", "yellow")] if caveat else []
        return _text([self._paint(title, "bold"), *table, *note])

    def _choices(self) -> list[str]:
        listed = choices(self._sitting)
        usual = self._sitting.usual_move() if self._marks_enter else ""
        keys = ["Enter" if choice.key == usual else choice.key for choice in listed]
        # The tactics' choice can be long, and so is kept out of the columns.
        *aligned, by_tactics = listed
        lines = columns((choice[1:] for choice in aligned), "<<<", self._paint, indent="")
        lines.append(in_a_line(Offer(*by_tactics[1:])))
        return [
            self._paint(f" {key:>5}  {line}", *(["bold"] if key == "Enter" else []))
            for key, line in zip(keys, lines, strict=True)
        ]

    def _why_not(self, word: str) -> str:
        """Only where the order is whole without arguments."""
        sitting = self._sitting
        if isinstance(sitting.waiting_for, Decision) and sitting.offers.is_an_order(word):
            try:
                sitting.offers.of(word)
            except Refusal as refusal:
                return str(refusal)
        return ""


def in_a_line(offer: Offer) -> str:
    return "  ".join(filter(None, offer))


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
