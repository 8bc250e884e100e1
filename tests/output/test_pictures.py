"""A ship's `image`, which may come from anyone."""

import io
import random
import re
import shutil
import struct
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo
from support import symlink

import shipctl

HULL = "damage_capacity 50; engines 1; sensors 1"
GREY, RED, CLEAR = (128, 128, 128, 255), (255, 0, 0, 255), None


@pytest.fixture
def render(write, run):
    def render(image, out="out.html", *options):
        write(f'rules nights_dawn\nship "A" {{ {HULL}\nimage "{image}" }}', "fleet/a.ship")
        return run("render", "fleet/a.ship", "-o", out, *options)

    return render


def embedded():
    page = Path("out.html").read_text(encoding="utf-8")
    return b64decode(re.search(r"data:image/\w+;base64,([\w+/=]+)", page)[1])


@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.png", "card"), ("a.jpg", "sheet"), ("a.gif", "card"), ("a.webp", "card")],
)
def test_a_picture_is_printed_in_its_proportions(render, name, layout):
    Image.new("RGB", (60, 40), "red").save(name)
    assert render(f"../{name}", "out.pdf", "--layout", layout).code == 0
    (image,) = pdfplumber.open("out.pdf").pages[0].images
    assert image["width"] / image["height"] == pytest.approx(1.5, abs=0.01)


def test_only_the_pixels_are_passed_on(render, write):
    buffer, words = io.BytesIO(), PngInfo()
    words.add_text("Comment", "private")
    Image.new("RGB", (4, 4), "red").save(buffer, "png", pnginfo=words)
    write(buffer.getvalue() + b"private", "fleet/a.png")
    assert render("a.png").code == 0
    assert b"private" not in embedded()
    assert Image.open(io.BytesIO(embedded())).getpixel((0, 0)) == (255, 0, 0)


def test_a_photograph_is_turned_upright_and_scaled_down(render):
    sideways = Image.Exif()
    sideways[0x0112] = 6
    Image.new("RGB", (2400, 1200)).save("a.jpg", exif=sideways)
    render("../a.jpg")
    assert Image.open(io.BytesIO(embedded())).size == (500, 1000)


@pytest.mark.parametrize("out", ["out.pdf", "out.html", "out.md"])
@pytest.mark.parametrize(
    "content",
    [
        b"the referee's notes",
        b"\x89PNG\r\n\x1a\nthe referee's notes",
        b'<svg xmlns="http://www.w3.org/2000/svg"><image href="map.png"/></svg>',
    ],
)
def test_what_is_not_a_picture_is_refused_at_its_place(render, write, content, out):
    write(content, "fleet/a.png")
    result = render("a.png", out)
    assert result.code == 1
    assert "fleet/a.ship:3:7" in result.err and "not a whole PNG" in result.err
    assert not Path(out).exists()


def test_a_picture_outside_the_repository_is_refused(render, tmp_path_factory):
    outside = tmp_path_factory.mktemp("elsewhere") / "holiday.png"
    Image.new("RGB", (4, 4)).save(outside)
    symlink("link.png", outside)
    for name in (outside.as_posix(), "../link.png"):
        result = render(name)
        assert result.code == 1 and "outside this file's repository" in result.err


def test_a_card_never_replaces_its_own_picture(render):
    Image.new("RGB", (4, 4)).save("a.png")
    assert render("../a.png", "a.png").code == 2
    assert Image.open("a.png").size == (4, 4)


def ships_with(write, *images, file="test.ship"):
    ships = (f'ship "S{n}" {{ {HULL}; image "{image}" }}\n' for n, image in enumerate(images, 1))
    return write("rules nights_dawn\n" + "".join(ships), file)


def saved(image, format="png", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def plain(mode, color, format="png", **options):
    return saved(Image.new(mode, (8, 8), color), format, **options)


def noise(mode="RGB", side=300):
    return Image.frombytes(mode, (side, side), random.Random(1).randbytes(side * side * len(mode)))


def palette(format, **options):
    image = Image.new("P", (8, 8), 1)
    image.putpalette([0, 0, 0, 255, 0, 0])
    return saved(image, format, **options)


def unsigned_32_bits(level):
    """Pillow writes only signed ones, so the file's SampleFormat is changed."""
    signed, unsigned = (struct.pack("<HHIH", 339, 3, 1, format) for format in (2, 1))
    return plain("I", level - 2**32, "tiff").replace(signed, unsigned)


BLUE_FRAME = {"save_all": True, "append_images": [Image.new("RGB", (8, 8), "blue")]}
LOOKS = {
    "16-bit": (plain("I;16", 0x8080), GREY),
    "dark 16-bit": (plain("I;16", 200), (1, 1, 1, 255)),
    "clear 16-bit": (plain("I;16", 0x8080, transparency=0x8080), CLEAR),
    "nearly clear 16-bit": (plain("I;16", 0x8080, transparency=0x8081), GREY),
    "big-endian 16-bit": (plain("I;16B", 0x8080, "tiff"), GREY),
    "32-bit": (plain("I", 2**30, "tiff"), GREY),
    "32-bit holding 16": (plain("I", 0x8080, "tiff"), GREY),
    "32-bit holding 8": (plain("I", 128, "tiff"), GREY),
    "unsigned 32-bit": (unsigned_32_bits(0xC0C0C0C0), (192, 192, 192, 255)),
    "float": (plain("F", 0.5, "tiff"), GREY),
    "float to 255": (plain("F", 128, "tiff"), GREY),
    "CMYK JPEG": (plain("CMYK", (0, 255, 255, 0), "jpeg"), RED),
    "CMYK TIFF": (plain("CMYK", (0, 255, 255, 0), "tiff"), RED),
    "Lab": (plain("LAB", (137, 128, 128), "tiff"), GREY),
    "palette": (palette("png", transparency=0), RED),
    "clear palette": (palette("png", transparency=1), CLEAR),
    "clear GIF": (palette("gif", transparency=1, optimize=False), CLEAR),
    "clear RGB": (plain("RGB", "red", transparency=(255, 0, 0)), CLEAR),
    "grey with alpha": (plain("LA", (128, 100)), (128, 128, 128, 100)),
    "1-bit": (plain("1", 1), (255, 255, 255, 255)),
    "damaged profile": (plain("RGB", "red", icc_profile=b"nonsense"), RED),
    "animated GIF": (plain("RGB", "red", "gif", **BLUE_FRAME), RED),
    "animated PNG": (plain("RGB", "red", "png", **BLUE_FRAME), RED),
    "animated WebP": (plain("RGB", "red", "webp", lossless=True, **BLUE_FRAME), RED),
}


@pytest.mark.parametrize("kind", LOOKS)
def test_every_mode_prints_as_it_looks(render, write, kind):
    content, color = LOOKS[kind]
    write(content, "fleet/picture")
    assert render("picture").code == 0
    *rgb, alpha = Image.open(io.BytesIO(embedded())).convert("RGBA").getpixel((4, 4))
    assert alpha == 0 if color is CLEAR else (*rgb, alpha) == pytest.approx(color, abs=2)


def test_a_color_profile_is_applied(render, write):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    write(plain("RGB", "blue", icc_profile=swapped), "fleet/a.png")
    render("a.png")
    assert Image.open(io.BytesIO(embedded())).getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=2)


@pytest.mark.parametrize("format", ["png", "webp", "tiff"])
def test_other_formats_are_turned_upright_too(render, write, format):
    image, sideways = Image.new("RGB", (40, 20), "white"), Image.Exif()
    image.paste("black", (0, 0, 20, 20))
    sideways[0x0112] = 6
    write(saved(image, format, exif=sideways), "fleet/picture")
    render("picture")
    upright = Image.open(io.BytesIO(embedded())).convert("L")
    assert upright.size == (20, 40) and upright.getpixel((10, 5)) < 9 < upright.getpixel((10, 35))


WHOLE = saved(noise(side=40))
BROKEN = {
    **{f"cut {f}": saved(noise(side=40), f)[:-300] for f in ("png", "jpeg", "gif", "webp", "tiff")},
    "changed": WHOLE[:999] + b"????" + WHOLE[1003:],
    "empty": b"",
    "BMP": plain("RGB", "red", "bmp"),
    "huge": b"GIF89a" + struct.pack("<HH", 10_000, 10_000) + palette("gif")[10:],
}


@pytest.mark.parametrize("kind", BROKEN)
def test_validate_refuses_what_render_would(write, kind):
    write(WHOLE, "a.png")
    file = ships_with(write, "a.png")
    fleet = shipctl.load(file)
    write(BROKEN[kind], "a.png")
    (finding,) = shipctl.validate(file).failures()
    assert ("too many pixels" if kind == "huge" else "is not a whole") in finding.message
    with pytest.raises(shipctl.Unplayable) as refused:
        shipctl.render(fleet, "out.pdf")
    assert str(refused.value) == str(finding)


@pytest.mark.parametrize(
    ("marker", "allowed"),
    [
        (None, ["own"]),
        ("game/campaign.ship", ["own", "game"]),
        ("game/referee.ship", ["own", "game"]),
        ("elsewhere/referee.ship", ["own"]),
        ("game/.git", ["own", "game"]),
        (".git", ["own", "game", "private", "link"]),
    ],
)
def test_a_picture_stays_in_its_repository_campaign_or_folder(write, run, marker, allowed):
    Path(".git").rmdir()
    if marker:
        write('rules nights_dawn\ncampaign "C" {}', marker)
    options = ["--campaign", marker] if marker and "referee" in marker else []
    for name in ("game/players/a.png", "game/art/a.png", "private/a.png"):
        write(WHOLE, name)
    symlink("game/players/link.png", "../../private/a.png")
    images = {"own": "a.png", "game": "../art/a.png", "private": "../../private/a.png"}
    for kind, image in (images | {"link": "link.png"}).items():
        file = ships_with(write, image, file="game/players/a.ship")
        for command in (["validate"], ["render", "-o", "out.md"], ["render", "-o", "out.html"]):
            result = run(*command, file, *options)
            assert result.code == (0 if kind in allowed else 1)
            assert ("is outside" in result.out + result.err) == (kind not in allowed)


def test_a_message_does_not_tell_whether_an_outside_file_exists(write):
    (finding,) = shipctl.validate(ships_with(write, "../nothing.png")).failures()
    assert "is outside" in finding.message


def test_pillow_is_imported_only_for_a_ship_with_an_image(write):
    write(f'rules nights_dawn\nship "A" {{ {HULL} }}')
    script = "import shipctl, sys; shipctl.load('test.ship'); assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("out", "mode", "options"),
    [
        ("out.html", "RGB", {}),
        ("out.html", "RGB", {"layout": "sheet"}),
        ("out.pdf", "RGB", {"backs": "fold"}),
        ("out.pdf", "RGBA", {"layout": "sheet"}),
    ],
)
def test_a_shared_picture_is_embedded_once(write, out, mode, options):
    def size(picture):
        write(saved(picture), "a.png")
        fleet = shipctl.load(ships_with(write, *["a.png"] * 14))
        (path,) = shipctl.render(fleet, out, copies=3, **options)
        return path.stat().st_size

    growth = size(noise(mode)) - size(noise(mode, side=1))
    # Base64 adds a third.
    assert 0.9 < growth / len(saved(noise(mode))) < 1.4


@pytest.mark.parametrize("layout", ["card", "sheet"])
def test_an_svg_embeds_its_picture_once(render, write, layout):
    write(WHOLE, "fleet/a.png")
    render("a.png", "out.svg", "--layout", layout)
    assert Path("out.svg").read_text(encoding="utf-8").count("data:image/png") == 1


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_browser_prints_each_copys_picture_without_being_asked_for_backgrounds(write):
    write(saved(Image.new("RGB", (60, 40), "red")), "a.png")
    write(saved(Image.new("RGB", (30, 40), "blue")), "b.png")
    fleet = shipctl.load(ships_with(write, "a.png", "b.png"))
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for layout in ("card", "sheet"):
            (path,) = shipctl.render(fleet, "out.html", layout=layout, copies=2)
            page.goto(path.resolve().as_uri())
            pdf = pdfplumber.open(io.BytesIO(page.pdf(print_background=False)))
            sizes = [image["srcsize"] for sheet in pdf.pages for image in sheet.images]
            assert sizes == [(60, 40), (60, 40), (30, 40), (30, 40)]


def test_a_numbered_file_never_replaces_any_loaded_ships_picture(write, run):
    for name in ("a.png", "card-2-s2.png"):
        write(WHOLE, name)
    file = ships_with(write, "a.png", "a.png", "card-2-s2.png")
    result = run("render", file, "--ship", "S1", "--ship", "S2", "-o", "card.png", "--dpi", 36)
    assert result.code == 2 and "would replace the input" in result.err
    with pytest.raises(shipctl.Refusal, match="would replace the input"):
        shipctl.render(shipctl.load(file), "card.png", dpi=36)
    assert [path.read_bytes() for path in Path().glob("card*")] == [WHOLE]
