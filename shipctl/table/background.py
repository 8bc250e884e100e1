"""A game's compiled rules, fetched while people play."""

import atexit
import threading
from typing import TYPE_CHECKING

from shipctl import limits
from shipctl.model.engagement import Engagement
from shipctl.trials.compiling import compiled_rules

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules


class BackgroundRules:
    def __init__(self, engagement: Engagement) -> None:
        self._rules: CompiledRules | None = None
        self._cache_read = threading.Event()
        # A compile ends with the program. Loading machine code is short, and unsafe to cut off.
        atexit.register(self._cache_read.wait)
        self._thread = threading.Thread(target=self._fetch, args=[engagement], daemon=True)
        self._thread.start()

    @property
    def compiling(self) -> bool:
        return self._thread.is_alive()

    def get(self, wait: bool) -> "CompiledRules | None":
        """None if they will not compile, or, without `wait`, if they have yet to."""
        self._cache_read.wait()
        if wait:
            self._thread.join()
        return self._rules

    def _fetch(self, engagement: Engagement) -> None:
        try:
            # No trials are not worth a compile, so this only looks in the cache.
            self._rules = compiled_rules([engagement], 0, False, _ignore)
        finally:
            self._cache_read.set()
        self._rules = self._rules or compiled_rules([engagement], limits.TRIALS, False, _ignore)


def _ignore(notice: str) -> None:
    """It would break into the prompt. Odds that are rough for want of a compile say so."""


_by_game: dict[str, BackgroundRules] = {}


def background_rules(engagement: Engagement) -> BackgroundRules:
    """The first call for a game starts fetching them."""
    if engagement.rules not in _by_game:
        _by_game[engagement.rules] = BackgroundRules(engagement)
    return _by_game[engagement.rules]
