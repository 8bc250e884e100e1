"""Cards and sheets."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shipctl.api.checking import AnyPath
from shipctl.model.vessel import Vessel

if TYPE_CHECKING:
    pass


def render(ships: Iterable[Vessel[Any, Any]], out: AnyPath) -> list[Path]:
    """Print stat cards to a PDF. Returns the files that were written."""
    from shipctl.output.printing import print_cards

    return print_cards(list(ships), Path(out))
