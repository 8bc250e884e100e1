"""Cards and sheets."""

import warnings
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from shipctl.api.checking import AnyPath, Ships, ships_in
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.suggestions import suggest

Choice = TypeVar("Choice", bound=StrEnum)


def render(
    ships: Ships,
    out: AnyPath,
    *,
    layout: str = "card",
    paper: str = "a4",
    size: str = "poker",
    backs: str = "none",
    back_shift: tuple[float, float] = (0, 0),
    theme: str = "color",
    copies: int = 1,
    dpi: int = 300,
    template: AnyPath | None = None,
    secrets: bool = False,
    warn: Callable[[str], object] = warnings.warn,
) -> list[Path]:
    """Print cards or sheets in the format that `out` ends in. Returns the files written.

    The options are those of `shipctl render`. `warn` is told of characters that no font has.
    """
    from shipctl.output.overwriting import inputs_of
    from shipctl.output.print.options import Options
    from shipctl.output.print.paper import Backs, CardSize, Layout, Paper, Shift, Theme
    from shipctl.output.print.render import print_ships

    options = Options(
        _choose(Layout, layout),
        _choose(Paper, paper),
        _choose(CardSize, size),
        _choose(Backs, backs),
        _choose(Theme, theme),
        copies,
        dpi,
        None if template is None else Path(template),
        secrets,
        Shift(*back_shift),
    )
    chosen = ships_in(ships)
    inputs = inputs_of(ships if isinstance(ships, Fleet) else chosen)
    return print_ships(chosen, Path(out), options, inputs, warn)


def _choose(choices: type[Choice], word: str) -> Choice:
    try:
        return choices(word.lower())
    except ValueError:
        raise Refusal(f"`{word}` is not a choice: {suggest(word, choices)}") from None
