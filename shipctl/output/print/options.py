"""The options of `render`, and which of them apply to which format."""

from pathlib import Path
from typing import NamedTuple

from shipctl import limits
from shipctl.findings import Refusal
from shipctl.output.print.paper import (
    DUPLEX,
    MARGIN,
    NO_SHIFT,
    Backs,
    CardSize,
    Layout,
    Paper,
    Shift,
    Theme,
)
from shipctl.output.print.templating import BUILT_IN
from shipctl.suggestions import suggest

DPI = range(36, 601)
# The language of the template behind each format.
LANGUAGES = {"pdf": "typ", "png": "typ", "svg": "typ", "html": "html", "md": "md"}


class Options(NamedTuple):
    layout: Layout = Layout.CARD
    paper: Paper = Paper.A4
    size: CardSize = CardSize.POKER
    backs: Backs = Backs.NONE
    theme: Theme = Theme.COLOR
    copies: int = 1
    dpi: int = 300
    template: Path | None = None
    secrets: bool = False
    back_shift: Shift = NO_SHIFT


def format_of(out: Path) -> str:
    format = out.suffix.removeprefix(".").lower()
    if format not in LANGUAGES:
        help = suggest(out.suffix, (f".{known}" for known in LANGUAGES))
        raise Refusal(f"the ending of {out} must name a format: {help}")
    return format


def check_options(options: Options, format: str, ships: int) -> None:
    cards, on_paper = options.layout is Layout.CARD, format in ("pdf", "html")
    applies = {
        "paper": (on_paper or not (cards or format == "md"), "PDF, HTML and pictures of sheets"),
        "size": (cards and format != "md", "cards, in any format but Markdown"),
        "backs": (cards and format == "pdf", "cards in a PDF"),
        "back_shift": (options.backs in DUPLEX, "--backs long-edge and short-edge"),
        "theme": (format != "md", "every format but Markdown"),
        "copies": (on_paper, "PDF and HTML"),
        "dpi": (format == "png", "PNG"),
    }
    for name, (fits, where) in applies.items():
        if not fits and getattr(options, name) != Options._field_defaults[name]:
            raise Refusal(f"--{name.replace('_', '-')} would do nothing here: it is for {where}")
    if options.dpi not in DPI:
        raise Refusal(f"--dpi is from {DPI[0]} to {DPI[-1]}")
    if not all(abs(length) <= MARGIN for length in options.back_shift):
        raise Refusal(f"--back-shift is from -{MARGIN} to {MARGIN} millimetres each way")
    if options.copies < 1:
        raise Refusal("--copies is at least 1")
    if not 0 < ships * options.copies <= limits.CARDS:
        raise Refusal(f"one job prints from 1 to {limits.CARDS:,} ships, counting copies")


def find_template(given: Path | None, language: str) -> Path:
    usual = f"ships.{language}.j2"
    path = BUILT_IN / usual if given is None else given / usual if given.is_dir() else given
    if not path.is_file():
        raise Refusal(f"there is no template {path}")
    named = Path(path.name.removesuffix(".j2")).suffix.removeprefix(".")
    if named != language and named in LANGUAGES.values():
        raise Refusal(f"{path} is a .{named} template, and this output needs a .{language} one")
    return path
