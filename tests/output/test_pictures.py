"""A ship's `image`, which may come from anyone."""

import io
import re
from base64 import b64decode
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo


@pytest.fixture
def render(write, run):
    def render(image, out="out.html", *options):
        hull = "damage_capacity 50; engines 1; sensors 1"
        write(f'rules nights_dawn\nship "A" {{ {hull}\nimage "{image}" }}', "fleet/a.ship")
        return run("render", "fleet/a.ship", "-o", out, *options)

    return render


def embedded():
    page = Path("out.html").read_text(encoding="utf-8")
    return b64decode(re.search(r'src="data:image/\w+;base64,(.*?)"', page)[1])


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
    assert Image.open(io.BytesIO(embedded())).getpixel((0, 0)) == (255, 0, 0, 255)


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
    Path("link.png").symlink_to(outside)
    for name in (outside.as_posix(), "../link.png"):
        result = render(name)
        assert result.code == 1 and "outside the campaign's folders" in result.err


def test_a_card_never_replaces_its_own_picture(render):
    Image.new("RGB", (4, 4)).save("a.png")
    assert render("../a.png", "a.png").code == 2
    assert Image.open("a.png").size == (4, 4)
