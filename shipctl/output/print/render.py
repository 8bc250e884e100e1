"""`render`: ships to the files that hold their cards or sheets."""

import os
import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from mimetypes import guess_type
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from shipctl import limits
from shipctl.files import write_whole
from shipctl.findings import Refusal, suggest
from shipctl.model.vessel import Vessel
from shipctl.output.print import paper
from shipctl.output.print.paper import SIZES, Backs, Card, CardSize, Face, Layout, Paper, Theme
from shipctl.output.print.pictures import Asset, picture_of
from shipctl.output.print.templating import OURS, Template
from shipctl.output.print.typesetting import FONTS, Typeset, Typesetter, describe
from shipctl.output.profile import Profile, profile_of

DPI = range(36, 601)
# The language of the template behind each format.
_LANGUAGES = {"pdf": "typ", "png": "typ", "svg": "typ", "html": "html", "md": "md"}
# Typst keeps its last ten documents in memory, so a long job is typeset in small parts.
_SHIPS_AT_ONCE = {Layout.CARD: 13, Layout.SHEET: 4}
_MOST_THREADS = 4


class Options(NamedTuple):
    layout: Layout = Layout.CARD
    paper: Paper = Paper.A4
    size: CardSize = CardSize.POKER
    backs: Backs = Backs.NONE
    theme: Theme = Theme.COLOR
    copies: int = 1
    dpi: int = 300
    template: Path | None = None


def print_ships(
    ships: Sequence[Vessel[Any, Any]], out: Path, options: Options, warn: Callable[[str], object]
) -> list[Path]:
    """Nothing is written until all of it has been made."""
    with TemporaryDirectory() as folder:
        job = _Job(ships, out, options, Path(folder))
        if job.language == "typ":
            made = job.typeset(warn)
        else:
            made = {out: job.template.fill(job.context(job.ships)).encode()}
    sources = {path.resolve() for path in (job.template.path, *(s.image for s in ships)) if path}
    for path in made:
        if path.resolve() in sources:
            raise Refusal(f"{path} is a ship's image or the template: name another file")
    return _write(made)


def export_templates(folder: Path) -> list[Path]:
    copies = {folder / path.name: path.read_bytes() for path in sorted(OURS.glob("*.j2"))}
    for path, content in copies.items():
        if path.exists() and path.read_bytes() != content:
            raise Refusal(f"{path} is there already, and differs from ours: name another folder")
    return _write(copies)


def _write(contents: dict[Path, bytes]) -> list[Path]:
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)


def _check(options: Options, format: str, ships: int) -> None:
    cards, on_paper = options.layout is Layout.CARD, format in ("pdf", "html")
    applies = {
        "paper": (on_paper or not (cards or format == "md"), "PDF, HTML and pictures of sheets"),
        "size": (cards and format != "md", "cards, in any format but Markdown"),
        "backs": (cards and format == "pdf", "cards in a PDF"),
        "theme": (format != "md", "every format but Markdown"),
        "copies": (on_paper, "PDF and HTML"),
        "dpi": (format == "png", "PNG"),
    }
    for name, (fits, where) in applies.items():
        if not fits and getattr(options, name) != Options._field_defaults[name]:
            raise Refusal(f"--{name} would do nothing here: it is for {where}")
    if options.dpi not in DPI:
        raise Refusal(f"--dpi is from {DPI[0]} to {DPI[-1]}")
    if options.copies < 1:
        raise Refusal("--copies is at least 1")
    if not 0 < ships * options.copies <= limits.CARDS:
        raise Refusal(f"one job prints from 1 to {limits.CARDS:,} ships, counting copies")


def _find_template(given: Path | None, language: str) -> Path:
    usual = f"ships.{language}.j2"
    path = OURS / usual if given is None else given / usual if given.is_dir() else given
    if not path.is_file():
        raise Refusal(f"there is no template {path}")
    named = Path(path.name.removesuffix(".j2")).suffix[1:]
    if named != language and named in _LANGUAGES.values():
        raise Refusal(f"{path} is a .{named} template, and this output needs a .{language} one")
    return path


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].rstrip("-")


def _all_text(value: object) -> str:
    if isinstance(value, tuple):
        return "".join(map(_all_text, value))
    return value if isinstance(value, str) else ""


class _Job:
    def __init__(
        self, ships: Sequence[Vessel[Any, Any]], out: Path, options: Options, scratch: Path
    ) -> None:
        self.out, self.options, self.scratch = out, options, scratch
        self.format = out.suffix[1:].lower()
        if self.format not in _LANGUAGES:
            help = suggest(out.suffix, (f".{format}" for format in _LANGUAGES))
            raise Refusal(f"the ending of {out} must name a format: {help}")
        if out.is_dir():
            raise Refusal(f"{out} is a folder: name a file in it")
        _check(options, self.format, len(ships))
        self.language = _LANGUAGES[self.format]
        self.template = Template(_find_template(options.template, self.language), self.language)
        self.face = SIZES[options.size if options.layout is Layout.CARD else options.paper]
        self.grid = paper.grid_for(SIZES[options.paper], self.face, options.backs)
        self.ships = [ship for ship in self._profiles(ships) for _ in range(options.copies)]

    def _profiles(self, ships: Sequence[Vessel[Any, Any]]) -> Iterator[Profile]:
        pictures: dict[Path, Asset] = {}
        addresses: dict[Asset | None, str] = {None: ""}
        for ship in ships:
            picture = picture_of(ship, pictures)
            if picture and picture not in addresses:
                addresses[picture] = self._address(picture)
            yield profile_of(ship)._replace(image=addresses[picture])

    def _address(self, asset: Asset) -> Markup:
        """What this template's language needs to find a file by."""
        if self.language == "html":
            return Markup(f"data:{asset.media_type};base64,{b64encode(asset.content).decode()}")
        if self.language == "md":
            relative = Path(os.path.relpath(asset.path, self.out.resolve().parent))
            return Markup(quote(relative.as_posix()))
        # With no ending, so that Typst goes by what is in it.
        name = sha256(asset.content).hexdigest()
        (self.scratch / name).write_bytes(asset.content)
        return Markup(name)

    def _embed(self, path: Path) -> Markup:
        media_type = guess_type(path)[0] or "application/octet-stream"
        return self._address(Asset(path.resolve(), path.read_bytes(), media_type))

    def context(self, ships: Sequence[Profile]) -> dict[str, Any]:
        return {
            "ships": ships,
            "layout": self.options.layout.value,
            "theme": self.options.theme.value,
            "backs": self.options.backs is not Backs.NONE,
            "size": self.face,
            "paper": self.grid.paper,
            "cuts_x": self.grid.xs,
            "cuts_y": self.grid.ys,
            "file": lambda name: self._embed(self.template.path.parent / name),
            "font": lambda style: self._embed(FONTS / f"FiraSansCondensed-{style}.ttf"),
        }

    def typeset(self, warn: Callable[[str], object]) -> dict[Path, bytes]:
        texts = {_all_text(ship): ship.name for ship in self.ships}
        typesetter = Typesetter(self.scratch, "".join(texts), self.options.template is not None)
        for text, name in texts.items():
            if lacking := sorted(typesetter.unprintable.intersection(text)):
                listed = ", ".join(f"{c} ({describe(c)})" for c in lacking)
                warn(f'"{name}": no font on this system has {listed}; install one that does')
        if self.format == "pdf":
            return {self.out: self._pdf(typesetter)}
        pictures = dict(self._pictures(typesetter))
        return pictures if len(pictures) > 1 else {self.out: pictures.popitem()[1]}

    def _in_parts(self, typesetter: Typesetter, ships: int, **options: Any) -> list[Typeset]:
        def typeset(start: int) -> Typeset:
            context = self.context(self.ships[start : start + ships])
            return typesetter.typeset(self.template, context, **options)

        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
            return list(threads.map(typeset, range(0, len(self.ships), ships)))

    def _pictures(self, typesetter: Typesetter) -> Iterator[tuple[Path, bytes]]:
        """The ship's number keeps the files apart; its name is only there to be read."""
        parts = self._in_parts(typesetter, 1, format=self.format, ppi=self.options.dpi)
        for number, (ship, part) in enumerate(zip(self.ships, parts, strict=True), 1):
            place = f"{number:0{len(str(len(self.ships)))}}"
            for page, content in enumerate(part.files, 1):
                words = self.out.stem, place, _slug(ship.name), f"{page}" * (page > 1)
                yield self.out.with_stem("-".join(filter(None, words))), content

    def _pdf(self, typesetter: Typesetter) -> bytes:
        """The template draws a card to a page; those pages are then laid out on the paper."""
        backed = self.options.backs is not Backs.NONE
        cards: list[Card] = []
        for number, part in enumerate(
            self._in_parts(typesetter, _SHIPS_AT_ONCE[self.options.layout])
        ):
            if not part.ship_ends:
                # A template that lays out its own paper.
                return typesetter.typeset(self.template, self.context(self.ships)).files[0]
            if backed and part.ship_backs != [last + 1 for last in part.ship_ends]:
                missing = "a page marked <ship-back> after each <ship-end>"
                raise Refusal(f"{self.template.path}: --backs needs {missing}")
            file, first = f"{number}.pdf", 1
            (self.scratch / file).write_bytes(part.files[0])
            for last in part.ship_ends:
                back = Face(file, last + 1) if backed else None
                cards += (Card(Face(file, page), back) for page in range(first, last + 1))
                first = last + 1 + backed
        pages = list(paper.impose(cards, self.grid, self.options.backs))
        beside = self.template.path.with_name("paper.typ.j2")
        layout = Template(beside if beside.is_file() else OURS / beside.name, "typ")
        return typesetter.typeset(layout, self.context(()) | {"pages": pages}).files[0]
