"""A ship's picture, made safe to hand on: a .ship file may come from anyone."""

import io
from pathlib import Path
from typing import Any, NamedTuple
from warnings import catch_warnings

from shipctl import codes
from shipctl.findings import Unplayable
from shipctl.model.vessel import Vessel

# Not SVG, which can name other files to be drawn inside it.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
# Over 300 dots an inch at the largest size that a picture is printed.
_MOST_PIXELS = (1000, 1000)


class Asset(NamedTuple):
    """A file that goes into the output."""

    path: Path
    content: bytes
    media_type: str


def picture_of(ship: Vessel[Any, Any], known: dict[Path, Asset]) -> Asset | None:
    """Only its pixels are kept: no metadata, and nothing that was appended to the file."""
    if ship.image is None:
        return None
    named, path = ship.design.image, ship.image.resolve()

    def refuse(why: str, help: str) -> Unplayable:
        message = f'the image "{named.name}" {why}'
        return Unplayable([codes.UNREADABLE.at(named.place, message, help)])

    if not any(path.is_relative_to(home) for home in _homes(named.place.source.path)):
        raise refuse("is outside the campaign's folders", "copy it to beside the .ship file")
    if path not in known:
        from PIL.Image import DecompressionBombError, DecompressionBombWarning

        try:
            with catch_warnings(action="error", category=DecompressionBombWarning):
                known[path] = _redrawn(path)
        except (DecompressionBombError, DecompressionBombWarning):
            raise refuse("has too many pixels", "scale it down") from None
        except (OSError, SyntaxError, ValueError):
            why = "is not a whole PNG, JPEG, GIF or WebP picture"
            raise refuse(why, "save it again in one of those formats") from None
    return known[path]


def _homes(file: Path) -> list[Path]:
    """The file's repository; or, if it is in none, its folder and the current one."""
    folders = file.resolve().parents
    repositories = [folder for folder in folders if (folder / ".git").exists()]
    return repositories[:1] or [folders[0], Path.cwd().resolve()]


def _redrawn(path: Path) -> Asset:
    from PIL import Image, ImageOps

    with Image.open(path, formats=_FORMATS) as original:
        kind = "jpeg" if original.format in ("JPEG", "MPO") else "png"
        original.draft(None, _MOST_PIXELS)
        pixels = ImageOps.exif_transpose(original).convert("RGB" if kind == "jpeg" else "RGBA")
    pixels.thumbnail(_MOST_PIXELS)
    pixels.info.clear()
    buffer = io.BytesIO()
    pixels.save(buffer, kind, quality=90)
    return Asset(path, buffer.getvalue(), f"image/{kind}")
