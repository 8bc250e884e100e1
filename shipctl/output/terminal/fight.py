"""`fight`: the log of one fight, as text or Markdown."""

from shipctl.combat.events import Event, FateMet, Initiative, OrderOfPlay, Standing
from shipctl.combat.record import FightResult
from shipctl.model.engagement import Engagement
from shipctl.output.fight_report import conclusion, subtitle, turn_heading
from shipctl.output.markdown import escape
from shipctl.output.text import Paint

_STYLES: dict[type, tuple[str, ...]] = {
    Initiative: ("dim",),
    OrderOfPlay: ("dim",),
    Standing: ("cyan",),
    FateMet: ("bold", "red"),
}


class TextLog:
    def __init__(self, paint: Paint) -> None:
        self._paint = paint
        self._turn: int | None = None

    def opening(self, engagement: Engagement, seed: int, trial: int) -> str:
        title = self._paint(engagement.name, "bold", "cyan")
        return f"{title}\n{self._paint(subtitle(engagement, seed, trial), 'dim')}\n"

    def entry(self, turn: int, event: Event) -> str:
        lines = [] if turn == self._turn else ["", self._paint(turn_heading(turn), "bold")]
        self._turn = turn
        styles = _STYLES.get(type(event), ())
        lines += (self._paint(f"  {line}", *styles) for line in event.tell().splitlines())
        return "".join(f"{line}\n" for line in lines)

    def closing(self, result: FightResult) -> str:
        return f"\n{self._paint(conclusion(result), 'bold')}\n"


class MarkdownLog:
    def __init__(self) -> None:
        self._turn: int | None = None

    def opening(self, engagement: Engagement, seed: int, trial: int) -> str:
        return f"# {escape(engagement.name)}\n\n{escape(subtitle(engagement, seed, trial))}\n"

    def entry(self, turn: int, event: Event) -> str:
        heading = "" if turn == self._turn else f"\n## {turn_heading(turn)}\n\n"
        self._turn = turn
        return heading + "".join(map(_list_item, event.tell().splitlines()))

    def closing(self, result: FightResult) -> str:
        return f"\n**{escape(conclusion(result))}**\n"


def _list_item(line: str) -> str:
    """An indented line becomes an item of a nested list."""
    text = line.lstrip(" ")
    return f"{line.removesuffix(text)}- {escape(text)}\n"
