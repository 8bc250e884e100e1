"""`fight`: the log of one fight, as text or Markdown."""

from shipctl.combat.brief import Summary
from shipctl.combat.events import (
    Arrives,
    Event,
    FateMet,
    Initiative,
    OrderOfPlay,
    Standing,
    class_of,
)
from shipctl.combat.record import REFEREE, Audience, FightResult
from shipctl.model.engagement import Engagement
from shipctl.output.fight_report import conclusion, subtitle, turn_heading
from shipctl.output.markdown import escape
from shipctl.output.text import Paint

_STYLES: dict[type, tuple[str, ...]] = {
    Initiative: ("dim",),
    OrderOfPlay: ("dim",),
    Standing: ("cyan",),
    Arrives: ("bold",),
    FateMet: ("bold", "red"),
}


class TextLog:
    def __init__(self, paint: Paint) -> None:
        self._paint = paint
        self._turn: int | None = None

    def opening(
        self, engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
    ) -> str:
        title = self._paint(engagement.name, "bold", "cyan")
        return f"{title}\n{self._paint(subtitle(engagement, seed, trial, audience), 'dim')}\n"

    def entry(self, turn: int, event: Event) -> str:
        if isinstance(event, Summary):
            return self._summary(turn, event)
        lines = [] if turn == self._turn else ["", self._paint(turn_heading(turn), "bold")]
        self._turn = turn
        styles = _STYLES.get(class_of(event), ())
        lines += (self._paint(f"  {line}", *styles) for line in event.tell().splitlines())
        return "".join(f"{line}\n" for line in lines)

    def closing(self, result: FightResult) -> str:
        return f"\n{self._paint(conclusion(result), 'bold')}\n"

    def _summary(self, turn: int, summary: Summary) -> str:
        """The turn's number starts its line, and has no heading of its own."""
        gap, self._turn = "" if self._turn else "\n", turn
        first, *news = summary.tell().splitlines()
        lines = [f"{self._paint(f'{turn_heading(turn)}:', 'bold')} {self._paint(first)}"]
        lines += (self._paint(f"  {line}") for line in news)
        return gap + "".join(f"{line}\n" for line in lines)


class MarkdownLog:
    def __init__(self) -> None:
        self._turn: int | None = None

    def opening(
        self, engagement: Engagement, seed: int, trial: int, audience: Audience = REFEREE
    ) -> str:
        about = subtitle(engagement, seed, trial, audience)
        return f"# {escape(engagement.name)}\n\n{escape(about)}\n"

    def entry(self, turn: int, event: Event) -> str:
        if isinstance(event, Summary):
            gap, self._turn = "" if self._turn else "\n", turn
            text = " ".join(event.tell().splitlines())
            return f"{gap}- **{turn_heading(turn)}:** {escape(text)}\n"
        heading = "" if turn == self._turn else f"\n## {turn_heading(turn)}\n\n"
        self._turn = turn
        return heading + "".join(map(_list_item, event.tell().splitlines()))

    def closing(self, result: FightResult) -> str:
        return f"\n**{escape(conclusion(result))}**\n"


def _list_item(line: str) -> str:
    """An indented line becomes an item of a nested list."""
    text = line.lstrip(" ")
    return f"{line.removesuffix(text)}- {escape(text)}\n"
