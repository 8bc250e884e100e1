"""One run of `render`: the ships, the template, and all that the template sees."""

import os
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from shipctl.model.vessel import Vessel
from shipctl.output.directions import ISOLATED, MARKED
from shipctl.output.print.options import LANGUAGES, Options, check_options, find_template, format_of
from shipctl.output.print.paper import MARGIN, SIZES, Backs, Layout, grid_for
from shipctl.output.print.pictures import Asset, picture_of
from shipctl.output.print.templating import Template
from shipctl.output.print.typesetting import FONTS
from shipctl.output.profile import Profile, profile_of
from shipctl.output.profile_text import with_directions_contained


class Job:
    """It holds only plain data, so that it can be pickled for another process."""

    def __init__(
        self, ships: Sequence[Vessel[Any, Any]], out: Path, options: Options, scratch: Path
    ) -> None:
        self.out, self.options, self.scratch = out, options, scratch
        self.format = format_of(out)
        check_options(options, self.format, len(ships))
        self.language = LANGUAGES[self.format]
        self.template_path = find_template(options.template, self.language)
        self.face = SIZES[options.size if options.layout is Layout.CARD else options.paper]
        self.grid = grid_for(SIZES[options.paper], self.face, options.backs)
        # The templates and the files that they embed, which no output may replace.
        self.files_read: set[Path] = set()
        self.ships = list(self._profiles(ships))

    def template(self, path: Path | None = None) -> Template:
        return Template(path or self.template_path, self.language, self.files_read.add)

    def with_copies(self) -> list[Profile]:
        return [ship for ship in self.ships for _ in range(self.options.copies)]

    def context(self, ships: Sequence[Profile]) -> dict[str, Any]:
        pictures = dict.fromkeys(ship.image for ship in ships if ship.image)
        return {
            "ships": ships,
            "pictures": {address: number for number, address in enumerate(pictures, 1)},
            "layout": self.options.layout.value,
            "theme": self.options.theme.value,
            "backs": self.options.backs is not Backs.NONE,
            "size": self.face,
            "paper": self.grid.paper,
            "cuts_x": self.grid.xs,
            "cuts_y": self.grid.ys,
            "margin": MARGIN,
            "file": lambda name: self._embed(self.template_path.parent / name),
            "font": lambda style: self._embed(FONTS / f"FiraSansCondensed-{style}.ttf"),
        }

    def _profiles(self, ships: Sequence[Vessel[Any, Any]]) -> Iterator[Profile]:
        pictures: dict[Path, Asset] = {}
        addresses: dict[Asset | None, str] = {None: ""}
        for ship in ships:
            picture = picture_of(ship, pictures)
            if picture and picture not in addresses:
                addresses[picture] = self._address(picture)
            secret = ship.design.secret if self.options.secrets else ""
            form = MARKED if self.language == "md" else ISOLATED
            profile = with_directions_contained(
                profile_of(ship)._replace(secret=secret), ship, form
            )
            yield profile._replace(image=addresses[picture])

    def _embed(self, path: Path) -> Markup:
        self.files_read.add(path)
        media_type, _ = guess_type(path)
        content = path.read_bytes()
        return self._address(
            Asset(path.resolve(), content, media_type or "application/octet-stream")
        )

    def _address(self, asset: Asset) -> Markup:
        """What this template's language needs to find a file by."""
        if self.language == "html":
            return Markup(f"data:{asset.media_type};base64,{b64encode(asset.content).decode()}")
        if self.language == "md":
            folder = Path(os.path.realpath(self.out)).parent
            if folder.drive != asset.path.drive:
                return Markup(asset.path.as_uri())
            relative = Path(os.path.relpath(asset.path, folder))
            return Markup(quote(os.fsencode(relative.as_posix())))
        # With no ending, so that Typst goes by what is in it.
        name = sha256(asset.content).hexdigest()
        (self.scratch / name).write_bytes(asset.content)
        return Markup(name)
