"""A ship's picture, made safe to hand on: a .ship file may come from anyone."""

import io
from pathlib import Path
from typing import Any, NamedTuple

from shipctl.findings import Mistake, Unplayable
from shipctl.loading.images import find_image, image_finding
from shipctl.model.vessel import Vessel


class Asset(NamedTuple):
    """A file that goes into the output."""

    path: Path
    content: bytes
    media_type: str


def picture_of(ship: Vessel[Any, Any], known: dict[Path, Asset]) -> Asset | None:
    """Only its pixels are kept: no metadata, and nothing that was appended to the file.

    It is checked again, because it may have changed since the ship was loaded.
    """
    if ship.image is None:
        return None
    from shipctl.loading.pixels import BadPicture, read_pixels

    try:
        path = find_image(ship.design.image)
        if path not in known:
            pixels, buffer = read_pixels(path), io.BytesIO()
            format = "jpeg" if pixels.from_jpeg else "png"
            pixels.image.save(buffer, format, quality=90)
            known[path] = Asset(path, buffer.getvalue(), f"image/{format}")
    except Mistake as mistake:
        raise Unplayable([mistake.finding]) from None
    except BadPicture as bad:
        raise Unplayable([image_finding(ship.design.image, bad.problem, bad.help)]) from None
    return known[path]
