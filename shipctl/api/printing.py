"""Cards and sheets."""

import warnings
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from shipctl.api.checking import AnyPath, Ships, ships_in
from shipctl.findings import Refusal, suggest

Choice = TypeVar("Choice", bound=StrEnum)


def render(
    ships: Ships,
    out: AnyPath,
    *,
    layout: str = "card",
    paper: str = "a4",
    size: str = "poker",
    backs: str = "none",
    theme: str = "color",
    copies: int = 1,
    dpi: int = 300,
    template: AnyPath | None = None,
    warn: Callable[[str], object] = warnings.warn,
) -> list[Path]:
    """Print cards or sheets in the format that `out` ends in. Returns the files written.

    The options are those of `shipctl render`. `warn` is told of characters that no font has.
    """
    from shipctl.output.print.paper import Backs, CardSize, Layout, Paper, Theme
    from shipctl.output.print.render import Options, print_ships

    options = Options(
        _choose(Layout, layout),
        _choose(Paper, paper),
        _choose(CardSize, size),
        _choose(Backs, backs),
        _choose(Theme, theme),
        copies,
        dpi,
        None if template is None else Path(template),
    )
    return print_ships(ships_in(ships), Path(out), options, warn)


def _choose(choices: type[Choice], word: str) -> Choice:
    try:
        return choices(word.lower())
    except ValueError:
        raise Refusal(f"`{word}` is not a choice: {suggest(word, choices)}") from None
