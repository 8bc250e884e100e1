"""Reading a picture of any depth and color mode as 8-bit RGB, the way that a viewer shows it."""

import io
import math
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast
from warnings import catch_warnings, simplefilter

from PIL import Image, ImageOps
from PIL.ExifTags import Base as Tag

# Not SVG, which can name other files to be drawn inside it.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF")
# Over 300 dots an inch at the largest size that a picture is printed.
_PRINTED_SIZE = (1000, 1000)
# Values of TIFF's tags.
_WHITE_IS_ZERO = 0
_UNSIGNED = 1


class BadPicture(Exception):
    def __init__(self, problem: str, help: str) -> None:
        super().__init__(problem, help)
        self.problem = problem
        self.help = help


class Pixels(NamedTuple):
    # RGB, or RGBA if any of it is transparent. It has no metadata.
    image: Image.Image
    from_jpeg: bool


def read_pixels(path: Path) -> Pixels:
    """Upright and no larger than is printed; of an animation, the first frame."""
    try:
        # Pillow warns of damaged metadata, which is not used.
        with catch_warnings(action="ignore"):
            simplefilter("error", Image.DecompressionBombWarning)
            return _read(path)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise BadPicture("has too many pixels", "scale it down") from None
    except PermissionError:
        raise BadPicture("cannot be opened", "check its permissions") from None
    except Exception:
        # Pillow's decoders raise errors of many types for damaged data.
        problem = "is not a whole PNG, JPEG, GIF, WebP or TIFF picture"
        raise BadPicture(problem, "save it again in one of those formats") from None


def _read(path: Path) -> Pixels:
    # Decoding skips a PNG's checksums, and `verify` leaves the picture unusable.
    with Image.open(path, formats=_FORMATS) as original:
        original.verify()
    with Image.open(path, formats=_FORMATS) as original:
        original.draft(None, _PRINTED_SIZE)
        ImageOps.exif_transpose(original, in_place=True)
        image = _in_eight_bits(original)
        image.thumbnail(_PRINTED_SIZE)
        image = _in_srgb(image, original.info.get("icc_profile"))
        from_jpeg = original.format in ("JPEG", "MPO")
    image.info.clear()
    return Pixels(image, from_jpeg)


def _in_eight_bits(original: Image.Image) -> Image.Image:
    """A copy in RGBA or CMYK. Pillow's own conversion would clip deeper greys to white."""
    if original.mode == "CMYK":
        return original.copy()
    if original.mode == "LAB":
        return original.convert("RGB").convert("RGBA")
    if original.mode.startswith("I;16"):
        grey = _from_16_bits(original)
    elif original.mode in ("I", "F"):
        grey = _from_32_bits(original)
    else:
        return original.convert("RGBA")
    if original.getexif().get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO:
        grey = ImageOps.invert(grey)
    return grey.convert("RGBA")


def _from_16_bits(original: Image.Image) -> Image.Image:
    # Pillow opens a 12-bit TIFF in the same mode.
    twelve_bits = original.format == "TIFF" and original.getexif().get(Tag.BitsPerSample) == 12
    white = 4095 if twelve_bits else 65535
    wide, levels = original.convert("I"), range(65536)
    grey = wide.point([min(round(level * 255 / white), 255) for level in levels], "L")
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(wide.point([0 if level == clear else 255 for level in levels], "L"))
    return grey


def _from_32_bits(original: Image.Image) -> Image.Image:
    """These files do not say which level is white, so it is the usual one nearest the brightest."""
    darkest, brightest = cast(tuple[float, float], original.getextrema())
    whole_numbers = original.mode == "I"
    signed = original.getexif().get(Tag.SampleFormat, _UNSIGNED) != _UNSIGNED
    if whole_numbers and not signed and darkest < 0:
        # Pillow has read the upper half of the range as negative. The top byte is the grey.
        little_endian = original.tobytes("raw", "I;32S")
        return Image.frombytes("L", original.size, little_endian[3::4])
    usual = (255, 2**16 - 1, 2**31 - 1) if whole_numbers else (1, 255, 2**16 - 1)
    white: float = min(usual)
    if white < brightest < math.inf:
        white = max(brightest, min(usual, key=lambda level: abs(math.log(level / brightest))))
    return original.convert("F").point(lambda level: level * (255 / white) + 0.5).convert("L")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colors = image if image.mode == "CMYK" else image.convert("RGB")
    if profile:
        from PIL import ImageCms

        # Viewers too ignore a profile that is damaged, or is for another mode.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            matched = ImageCms.profileToProfile(colors, io.BytesIO(profile), srgb, outputMode="RGB")
            colors = matched or colors
    colors = colors.convert("RGB")
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        colors.putalpha(image.getchannel("A"))
    return colors
