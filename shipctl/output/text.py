"""Text for a terminal: color, columns, and making a user's text harmless."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from shipctl.output.directions import marked

# Control characters, which a terminal would obey, and those that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
# GitHub's runner acts on `##[` anywhere in a line, and on `::` at its start.
_WORKFLOW_COMMAND = re.compile(r"(?<=##)(?=\[)|(?m:^\s*:(?=:))")
_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "cyan": 36}


def inert(text: str) -> str:
    """Text that neither a terminal nor a CI runner will act on."""
    text = _UNSAFE.sub("\ufffd", text)
    return _WORKFLOW_COMMAND.sub("\\g<0>\u200b", text) if "##[" in text or "::" in text else text


class Paint:
    """Styles text if the stream takes color. All that it returns is inert."""

    def __init__(self, color: bool = False) -> None:
        self.color = color

    def __call__(self, text: str, *styles: str) -> str:
        if not self.color or not styles:
            return inert(text)
        return f"\x1b[{';'.join(str(_STYLES[style]) for style in styles)}m{inert(text)}\x1b[0m"


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(
        2
        if unicodedata.east_asian_width(c) in "WF"
        else unicodedata.category(c) not in ("Mn", "Cf")
        for c in text
    )


def columns(
    rows: Iterable[Sequence[str]],
    align: str,
    paint: Paint,
    header: bool = False,
    indent: str = "  ",
) -> list[str]:
    """Rows as aligned lines. `align` has a `<` or a `>` for each column."""
    table = [[marked(inert(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        pads = (" " * (most - width(cell)) for cell, most in zip(row, widths, strict=True))
        cells = (
            cell + pad if side == "<" else pad + cell
            for cell, pad, side in zip(row, pads, align, strict=True)
        )
        lines.append((indent + "  ".join(cells)).rstrip())
    if header and lines:
        lines[0] = paint(lines[0], "dim")
    return lines
