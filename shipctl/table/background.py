"""A game's compiled rules, fetched while people play."""

from threading import Thread
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.model.engagement import Engagement
from shipctl.trials.compiling import compiled_rules

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules


class BackgroundRules:
    def __init__(self, engagement: Engagement) -> None:
        self._engagement = engagement
        self._rules: CompiledRules | None = None
        # Loading is short, and llvmlite must not be imported while Python shuts down, so the
        # program waits for it. A compile just ends with the program.
        self._loading = Thread(target=self._load)
        self._compiling = Thread(target=self._compile, daemon=True)
        self._loading.start()
        self._compiling.start()

    @property
    def compiling(self) -> bool:
        return self._compiling.is_alive()

    def get(self, wait: bool) -> "CompiledRules | None":
        """None if they will not compile, or, without `wait`, if they have yet to."""
        (self._compiling if wait else self._loading).join()
        return self._rules

    def _load(self) -> None:
        """Zero trials are never worth a compile, so this only looks in the cache."""
        self._rules = compiled_rules([self._engagement], 0, False, _ignore)

    def _compile(self) -> None:
        self._loading.join()
        if self._rules is None:
            self._rules = compiled_rules([self._engagement], limits.TRIALS, False, _ignore)


def _ignore(notice: str) -> None:
    """It would break into the prompt. Odds that are rough for want of a compile say so."""


_by_game: dict[str, BackgroundRules] = {}


def background_rules(engagement: Engagement) -> BackgroundRules:
    """The first call for a game starts fetching them."""
    if engagement.rules not in _by_game:
        _by_game[engagement.rules] = BackgroundRules(engagement)
    return _by_game[engagement.rules]
