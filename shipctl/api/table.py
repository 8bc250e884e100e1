"""A fight that people command, one entry at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from shipctl.api import between_games
from shipctl.api.checking import AnyPath
from shipctl.api.fighting import checked_seed
from shipctl.api.reporting import page_path
from shipctl.combat.record import Audience, FightResult
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement
from shipctl.output.audience import audience_for
from shipctl.output.overwriting import inputs_of, refuse_to_replace
from shipctl.output.table_view import View
from shipctl.output.terminal.table import Screens
from shipctl.output.text import Paint
from shipctl.table import entries, saved_game
from shipctl.table.background import background_rules
from shipctl.table.chances import Forecast, Odds
from shipctl.table.entries import EntryReader
from shipctl.table.save_file import SaveFile
from shipctl.table.sitting import Sitting
from shipctl.table.sources import Sources, are_alike, copy_sources

if TYPE_CHECKING:
    from shipctl.experiments.saving import Saved
    from shipctl.table.offers import Offer


def _ignore(notice: str) -> None:
    pass


class Table:
    """A game under way. `enter` takes what a person would type."""

    def __init__(
        self,
        sitting: Sitting,
        sources: Sources,
        audience: Audience,
        odds: list[Odds],
        on_notice: Callable[[str], None],
    ) -> None:
        # One for each `odds` entry.
        self.odds = odds
        # Whether `quit` has been entered.
        self.has_quit = False
        # Whether `odds` and `hint` wait for a first compile, or give rough figures meanwhile.
        self.waits_for_compile = True
        self.sitting, self._sources, self._on_notice = sitting, sources, on_notice
        sitting.tells_prospects = audience.side is None
        self.view = View(sitting, audience)
        self.screens = Screens(self.view, Paint())
        self._file: SaveFile | None = None
        self._page: Path | None = None
        self._state_saved: saved_game.StateSaved = {}
        # The latest odds, for as long as the fight stands where they were asked for.
        self._current_odds: Odds | None = None

    @property
    def over(self) -> bool:
        return self.sitting.waiting_for is None

    @property
    def result(self) -> FightResult:
        return self.view.result()

    @property
    def offers(self) -> "list[Offer]":
        return self.sitting.numbered_offers

    @property
    def question(self) -> str:
        return self.screens.question() + self.screens.prompt()

    @property
    def saved_to(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def reader(self) -> EntryReader:
        return EntryReader(self.sitting, self.view.unknown())

    def enter(self, line: str) -> str:
        """Gives the answer. An entry that cannot be carried out is a Refusal, and costs nothing."""
        kind, text = self.reader.read(line)
        sitting, screens = self.sitting, self.screens
        match kind:
            case entries.MOVE:
                sitting.move(text)
                self.view.catch_up()
                answer, self._current_odds = screens.news(), None
            case entries.UNDO:
                was_over, taken_back = self.over, sitting.undo()
                for side in self._state_saved if was_over else ():
                    self._on_notice(f"The ships of {side} keep the state that was saved in them.")
                self.view.catch_up()
                answer, self._current_odds = screens.undone(taken_back), None
            case entries.ODDS:
                forecast = self._forecast()
                self._current_odds = forecast.odds()
                self.odds.append(self._current_odds)
                answer = screens.odds(self._current_odds, forecast.caveat)
            case entries.HINT:
                sitting.require_decision()
                forecast = self._forecast()
                return screens.hint(forecast.hint(), forecast.caveat)
            case entries.TRY:
                return screens.tried(sitting.offers.of(text))
            case entries.STATUS:
                return screens.status()
            case entries.ORDERS:
                return screens.orders()
            case entries.HELP:
                return screens.help()
            case _:
                self.has_quit |= kind == entries.QUIT
                return ""
        self._keep_up(self.save)
        self._keep_up(self._write_page)
        return answer

    def check_saving(self, fleet: Fleet, side: str) -> None:
        """Refuses a side whose state could not be saved when the fight is over."""
        if (name := self._side_named(side)) in self._state_saved:
            raise Refusal(
                f'the state of "{name}" has been saved from this game already, '
                "and no fight is saved twice"
            )
        between_games.check_saving(fleet, self._engagement_in(fleet), side)

    def save_state(self, fleet: Fleet, side: str) -> "Saved":
        """Write what the finished fight has cost a side into its ships, and note that it was."""
        self.check_saving(fleet, side)
        before, ending = self._state_saved, self.sitting.latest_check
        for other, saved_ending in before.items():
            if saved_ending != ending:
                raise Refusal(
                    f'the state of "{other}" was saved from another ending of this game, '
                    "and so this one cannot be saved"
                )
        # The note is written first, so that no failure can leave a saved fight without it.
        self._state_saved = before | {self._side_named(side): ending}
        try:
            self.save()
            engagement = self._engagement_in(fleet)
            return between_games.save_fight(fleet, engagement, self.sitting.fight, side)
        except (OSError, Refusal):
            self._state_saved = before
            self._keep_up(self.save)
            raise

    def prepare(self) -> None:
        """Start fetching the compiled rules that `odds` and `hint` use."""
        background_rules(self.sitting.engagement)

    def save(self) -> None:
        if self._file:
            path = self._file.path
            self._file.write(self._content())
            if self._file.path != path:
                self._on_notice(f"Something else has changed {path}: saving to {self._file.path}.")

    def _side_named(self, typed: str) -> str:
        played = self.sitting.engagement
        return played.sides[played.side_named(typed)].name

    def _engagement_in(self, fleet: Fleet) -> Engagement:
        """This game's, among files that have been read since. Refuses ships that have changed."""
        played = self.sitting.engagement
        for engagement in fleet.engagements_named(played.name):
            if are_alike(engagement, played, but_for=self._state_saved):
                return engagement
        raise Refusal(
            f'the ships of "{played.name}" or their states have changed since this game began, '
            "and so its end cannot be written into them"
        )

    def _keep_up(self, write: Callable[[], None]) -> None:
        """A file that is locked for a moment must not end the game. The next entry tries again."""
        try:
            write()
        except OSError as error:
            self._on_notice(f"{error.filename} could not be written: {error.strerror}.")

    def _content(self) -> bytes:
        told_to = self.view.audience.side
        return saved_game.as_bytes(
            self.sitting, self._sources, told_to, self.odds, self._state_saved
        )

    def _forecast(self) -> Forecast:
        return Forecast(self.sitting, self.view.unknown(), self.waits_for_compile)

    def _write_page(self) -> None:
        if self._page:
            from shipctl.output.pages.table import table_page

            write_whole(self._page, table_page(self.view, self._current_odds).encode())

    def _start_files(self, save: Path | Literal[True] | None, page: Path | None) -> None:
        """A game that could not start leaves no saved game behind."""
        if isinstance(save, Path):
            self._file = SaveFile.named(save, self._content())
        elif save:
            self._file = SaveFile.unused(Path(), self.sitting.engagement.name, self._content())
        self._page = page
        try:
            if page and saved_game.is_saved_game(page):
                raise Refusal(f"{page} is a saved game: name another file for the page")
            self._write_page()
        except (OSError, Refusal):
            if save and self._file and self._file.path.is_file():
                with suppress(OSError):
                    self._file.path.unlink()
            raise


def play(
    fleet: Fleet,
    engagement: str | None = None,
    *,
    sides: Iterable[str] = (),
    dice: str = "auto",
    seed: int | None = None,
    save: AnyPath | bool = False,
    html: AnyPath | None = None,
    told_to: str | None = None,
    secrets: bool = False,
    campaign: AnyPath | None = None,
    on_notice: Callable[[str], None] = _ignore,
) -> Table:
    """Start a game. `save` is a new file, or True for one that is named for the engagement.

    With `told_to`, it tells only what that side could know. `campaign` is the one that the fleet
    was loaded with, if it was.
    """
    chosen = fleet.engagement(engagement)
    if dice not in ("auto", "ask"):
        raise Refusal(f"the dice are auto or ask, and not {dice!r}")
    audience = audience_for(chosen, told_to, secrets)
    commanded = _sides_named(chosen, sides or ([audience.side] if audience.side else []))
    _check_audience(audience, commanded)
    page = page_path(html, fleet) if html else None
    file = _save_path(save, fleet)
    sources = copy_sources(fleet, chosen, Path(campaign) if campaign else None)
    sitting = Sitting(chosen, checked_seed(seed, 0), commanded, dice == "ask")
    table = Table(sitting, sources, audience, [], on_notice)
    table._start_files(file, page)
    return table


def resume(
    file: AnyPath,
    *,
    save: AnyPath | None = None,
    html: AnyPath | None = None,
    told_to: str | None = None,
    on_notice: Callable[[str], None] = _ignore,
) -> Table:
    """Go on with a saved game, which is kept up to date unless `save` names a new file."""
    path, page = Path(file), page_path(html) if html else None
    if not path.is_file():
        raise Refusal(f"there is no saved game {path}")
    content = path.read_bytes()
    saved = saved_game.from_bytes(content, path)
    sitting, difference = saved_game.replay(saved)
    audience = audience_for(sitting.engagement, told_to or saved.told_to, False)
    _check_audience(audience, sitting.sides)
    # Odds that were the referee's count ships that the side may not know of.
    odds = saved.odds if audience.side == saved.told_to else []
    table = Table(sitting, saved.sources, audience, odds, on_notice)
    table._state_saved = saved.state_saved
    if save and Path(save).resolve() != path.resolve():
        table._start_files(_save_path(save, None), page)
    else:
        table._file = SaveFile(path, content)
        table._start_files(None, page)
        if difference:
            difference += (
                f". The game as it was saved is kept in {table._file.beside(content).path}"
            )
            table.save()
    if difference:
        on_notice(f"{difference}.")
    return table


def _check_audience(audience: Audience, commanded: Iterable[str]) -> None:
    for side in commanded:
        if audience.side not in (None, side):
            raise Refusal(
                f'a game that is told to "{audience.side}" cannot ask for the orders of "{side}"'
            )


def _save_path(save: AnyPath | bool, fleet: Fleet | None) -> Path | Literal[True] | None:
    if isinstance(save, bool):
        return True if save else None
    refuse_to_replace(Path(save), inputs_of(fleet or ()))
    return Path(save)


def _sides_named(engagement: Engagement, typed: Iterable[str]) -> list[str]:
    """All of them, if none is named."""
    wanted = set(map(engagement.side_named, [typed] if isinstance(typed, str) else typed))
    return [side.name for n, side in enumerate(engagement.sides) if not wanted or n in wanted]
