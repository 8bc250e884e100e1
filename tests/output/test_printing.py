"""Cards and sheets, checked by reading the files that come out."""

import io
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import pdfplumber
import pytest
from markdown_it import MarkdownIt
from PIL import Image
from support import ROOT

import shipctl
from shipctl.rulesets import NAMES, ruleset

HULL = "damage_capacity 300; engines 5; sensors 4; toughness 6; maser 2"
AWKWARD = '#read("x") <b>$1</b> {{ 7*7 }} [red] | *'
POKER = (63.5, 88.9)


@pytest.fixture
def fleet(write):
    """Loads a ship of each name, with `more` in the block of each."""

    def fleet(*names, more=""):
        ships = "".join(f"ship '{name}' {{ {HULL}\n{more} }}\n" for name in names)
        return shipctl.load(write(f"rules nights_dawn\n{ships}".encode())).ships

    return fleet


def pages(ships, **options):
    (path,) = shipctl.render(ships, "out.pdf", **options)
    return pdfplumber.open(io.BytesIO(path.read_bytes())).pages


def mm(points):
    return round(points * 25.4 / 72, 1)


def squeezed(text):
    return re.sub(r"\s", "", text)


def printed(*pages):
    """The characters in the order that they were drawn, without spaces."""
    return squeezed("".join(char["text"] for page in pages for char in page.chars))


def marks(page):
    return [line for line in page.lines if line["stroking_color"] in (0, (0,))]


def cuts(page):
    """Where the cut marks point, across and down, in millimetres."""
    across = {mm(m["x0"]) for m in marks(page) if m["height"] > 1 and m["top"] < 120}
    down = {mm(m["top"]) for m in marks(page) if m["width"] > 1 and m["x0"] < 120}
    return sorted(across), sorted(down)


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.pieces, self.addresses = [], []
        self.feed(html)

    def handle_data(self, data):
        self.pieces.append(data)

    def handle_starttag(self, tag, attributes):
        self.addresses += [value for name, value in attributes if name in ("src", "href")]


@pytest.mark.parametrize(
    ("paper", "size", "page_size", "card_size", "count"),
    [
        ("a4", "poker", (210, 297), POKER, 9),
        ("letter", "poker", (215.9, 279.4), POKER, 9),
        ("a4", "tarot", (210, 297), (69.85, 120.65), 4),
        ("letter", "index", (215.9, 279.4), (76.2, 127), 4),
    ],
)
def test_cards_are_true_to_size(fleet, paper, size, page_size, card_size, count):
    first, second = pages(fleet("Kestrel"), paper=paper, size=size, copies=count + 1)
    assert (mm(first.width), mm(first.height)) == page_size
    for lines, step in zip(cuts(first), card_size, strict=True):
        assert lines == pytest.approx([lines[0] + n * step for n in range(len(lines))], abs=0.11)
        assert len(lines) > 2
    assert [printed(page).count("Kestrel") for page in (first, second)] == [count, 1]
    frame = max(second.curves, key=lambda curve: curve["height"])
    assert (mm(frame["width"]) + 4, mm(frame["height"]) + 4) == pytest.approx(card_size, abs=0.11)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["poker", "tarot", "index"])
@pytest.mark.parametrize("backs", ["none", "fold"])
def test_every_cut_is_marked_at_both_ends_where_a_printer_reaches(fleet, paper, size, backs):
    (page,) = pages(fleet("Kestrel"), paper=paper, size=size, backs=backs)
    xs, ys = cuts(page)
    assert len(marks(page)) == 2 * (len(xs) + len(ys)) >= 8
    for mark in marks(page):
        edges = mark["x0"], mark["top"], page.width - mark["x1"], page.height - mark["bottom"]
        assert mm(min(edges)) >= 6


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
def test_a_shift_moves_the_backs_and_not_the_fronts(fleet, edge):
    usual, shifted = (pages(fleet("Q"), backs=edge, back_shift=by) for by in ((0, 0), (1.5, -2)))
    moves = [
        (
            mm(after.chars[0]["x0"] - before.chars[0]["x0"]),
            mm(after.chars[0]["top"] - before.chars[0]["top"]),
        )
        for before, after in zip(usual, shifted, strict=True)
    ]
    assert moves == [(0, 0), (1.5, -2)]


def test_a_png_has_its_true_size(fleet):
    (path,) = shipctl.render(fleet("Kestrel"), "card.png", dpi=120)
    with Image.open(path) as picture:
        picture.load()
        inches = [dots / dpi for dots, dpi in zip(picture.size, picture.info["dpi"], strict=True)]
    assert inches == pytest.approx([2.5, 3.5], abs=0.01)


def test_a_card_has_a_blank_for_each_system_and_for_exact_damage(fleet):
    ships = fleet("Kestrel", more="armor 40; life_support 1; maneuvering 2")
    (page,) = pages(ships)
    white = [box for box in page.rects if box["stroke"] and box["non_stroking_color"] in (1, (1,))]
    assert len(white) == 6 and all(mm(box["width"]) > 4 and mm(box["height"]) > 3 for box in white)
    (html,) = shipctl.render(ships, "out.html")
    assert html.read_text(encoding="utf-8").count('class="blank"') == 6


def test_a_long_job_keeps_every_ship_in_order(fleet):
    names = [f"Ship{number:02}" for number in range(15)]
    assert re.findall(r"Ship\d\d", printed(*pages(fleet(*names)))) == names


@pytest.mark.parametrize("edge", ["long-edge", "short-edge"])
def test_each_back_lies_behind_its_front(fleet, edge):
    front, back = pages(fleet("A", "B", "C", "Q"), backs=edge)
    (xs, ys), width, height = cuts(front), mm(front.width), mm(front.height)
    for name, column, row in (("C", 2, 0), ("Q", 0, 1)):
        (letter,) = (char for char in back.chars if char["text"] == name)
        x, y = mm(letter["x0"]), mm(letter["top"])
        x, y = (width - x, y) if edge == "long-edge" else (x, height - y)
        assert xs[column] < x < xs[column + 1] and ys[row] < y < ys[row + 1]
        assert (letter["matrix"][0] < 0) == (edge == "short-edge")


def test_a_fold_over_card_has_its_back_beside_it(fleet):
    (page,) = pages(fleet("Kestrel"), backs="fold")
    left, fold, right, *_ = cuts(page)[0]
    front, back = sorted(mm(found["x0"]) for found in page.search("Kestrel"))
    assert left < front < fold < back < right
    assert (fold - left, right - fold) == pytest.approx((63.5, 63.5), abs=0.11)


def test_a_continued_card_has_a_back_too(fleet):
    front, back = pages(fleet("Wordy", "Windy", more=f"notes '{'word ' * 250}'"), backs="long-edge")
    assert printed(front).count("2OF2") == 2
    assert re.findall("Wordy|Windy", printed(back)) == ["Wordy"] * 2 + ["Windy"] * 2


def test_a_sheet_has_what_a_card_leaves_out(fleet):
    ships = fleet("Kestrel", more='crew "Ione" { pilot 3 }')
    (sheet,), (card,) = pages(ships, layout="sheet", paper="letter"), pages(ships)
    assert (mm(sheet.width), mm(sheet.height)) == (215.9, 279.4)
    for text in ("Ledger", "300at1per50", "Powerbudget", "Ione", "Quickreference"):
        assert text in printed(sheet) and text not in printed(card)
    for page in (sheet, card):
        assert "27525022520017515012510075" in printed(page)


def test_thresholds_are_shaded(fleet):
    (page,) = pages(fleet("Kestrel"))
    grey = [box for box in page.rects if box["non_stroking_color"] in (0.8, (0.8,))]
    inside = [page.within_bbox((b["x0"], b["top"] - 2, b["x1"], b["bottom"] + 2)) for b in grey]
    assert [printed(box) for box in inside] == ["75", "60", "50", "25", "0"]


def test_low_ink_has_no_color_and_far_less_ink(fleet):
    ink = {}
    for theme in ("color", "low-ink"):
        (path,) = shipctl.render(fleet("Kestrel"), "card.png", theme=theme, dpi=60)
        picture = Image.open(path).convert("RGB")
        ink[theme] = sum(255 - level for level in picture.convert("L").tobytes())
    assert picture.convert("HSV").getextrema()[1] == (0, 0)
    assert ink["low-ink"] < ink["color"] * 0.6


@pytest.mark.parametrize("layout", ["card", "sheet"])
def test_nothing_is_clipped_or_dropped(fleet, layout):
    name = "WMabcdefgh" * 12
    weapons = "\n".join(f'wasps "Gun{n}x" {{ count 1 }}' for n in range(40))
    notes = [f"note{n}x" for n in range(600)]
    ships = fleet(name, more=f"{weapons}\nnotes '{' '.join(notes)}'")
    made = pages(ships, layout=layout)
    text = printed(*made)
    assert name in text
    assert re.findall(r"note\d+x", text) == notes
    assert re.findall(r"Gun(\d+)x×1", text) == [str(n) for n in range(40)]
    for page in made:
        frames = [c for c in page.curves if c["stroke"] and mm(c["height"]) > 80]
        for char in page.chars:
            assert char["size"] > 4.99
            assert any(
                f["x0"] < char["x0"] <= char["x1"] < f["x1"]
                and f["top"] < char["top"] < char["bottom"] < f["bottom"]
                for f in frames
            )


def test_type_shrinks_before_a_second_card_is_started(fleet):
    sizes = []
    for words in (5, 150):
        (page,) = pages(fleet("Kestrel", more=f"notes '{'quip ' * words}'"))
        assert "continued" not in printed(page)
        sizes.append(next(char["size"] for char in page.chars if char["text"] == "q"))
    assert sizes[0] > sizes[1] > 5.99


@pytest.mark.parametrize("rules", NAMES)
def test_a_typical_ship_of_each_game_fits_one_card(rules, write):
    ships = shipctl.load(ROOT / "ships" / rules).ships
    cards = printed(*pages(ships))
    footer = squeezed(ruleset(rules).title.upper())
    assert cards.count(footer) - len(ships) == cards.count("continued") <= len(ships) / 5
    assert len(pages([max(ships, key=lambda ship: ship.points)], layout="sheet")) == 1
    for out in ("all.html", "all.md"):
        (path,) = shipctl.render(ships, out, layout="sheet")
        assert "Quick reference" in path.read_text(encoding="utf-8")


def test_a_breach_is_marked(fleet):
    ships = fleet("Kestrel", more="budget 3")
    assert "NOTLEGALcosts23points,overitsbudgetof3" in printed(*pages(ships))
    for out in ("out.html", "out.md"):
        assert "over its budget of 3" in shipctl.render(ships, out)[0].read_text(encoding="utf-8")
    assert "LEGAL" not in printed(*pages(fleet("Kestrel")))


@pytest.mark.filterwarnings("error::UserWarning")
def test_accents_greek_and_cyrillic_print_as_typed(fleet):
    names = ["Éclair Łódź", "Ωμέγα", "Звезда"]
    text = printed(*pages(fleet(*names)))
    assert all(squeezed(name) in text for name in names)


def test_a_character_that_no_font_has_is_named(fleet):
    with pytest.warns(UserWarning, match=r'"Odd .*U\+10FFFD') as warned:
        pages(fleet("Plain", "Odd \U0010fffd"))
    assert len(warned) == 1


@pytest.mark.parametrize("layout", ["card", "sheet"])
def test_text_stays_text(fleet, layout):
    ships = fleet(AWKWARD, more=f"class '{AWKWARD}'; notes '{AWKWARD}'")
    assert printed(*pages(ships, layout=layout)).count(squeezed(AWKWARD)) == 3
    html, markdown = (
        shipctl.render(ships, out, layout=layout)[0].read_text(encoding="utf-8")
        for out in ("out.html", "out.md")
    )
    for page in (html[html.index("<body") :], MarkdownIt().enable("table").render(markdown)):
        assert sum(AWKWARD in piece for piece in Text(page).pieces) == 3


def test_html_needs_no_other_file(fleet):
    Image.new("RGB", (8, 8)).save("ship.png")
    (path,) = shipctl.render(fleet("Kestrel", more="image 'ship.png'"), "out.html")
    html = path.read_text(encoding="utf-8")
    addresses = Text(html).addresses + re.findall(r"url\((.{5})", html)
    assert len(addresses) == 4 and all(address.startswith("data:") for address in addresses)


def test_pictures_are_a_file_a_card_and_names_choose_nothing(fleet, tmp_path):
    ships = fleet("../../Up", "/up", "Звезда", "up?")
    written = shipctl.render(ships, tmp_path / "out" / "card.png", dpi=100)
    assert [path.name for path in written] == [
        *("card-1-up.png", "card-2-up.png", "card-3.png", "card-4-up.png")
    ]
    assert sorted(tmp_path.rglob("*.png")) == written
    assert Image.open(written[0]).size == (250, 350)


def test_a_continued_card_is_a_second_picture(fleet):
    written = shipctl.render(fleet("Wordy", more=f"notes '{'word ' * 250}'"), "card.svg")
    assert [path.name for path in written] == ["card-1-wordy.svg", "card-1-wordy-2.svg"]
    assert ElementTree.parse(written[1]).getroot().get("width") == "180pt"


def test_the_same_input_gives_the_same_bytes(fleet, tmp_path):
    ships = fleet("Kestrel")
    outs = [f"out.{ending}" for ending in ("pdf", "png", "svg", "html", "md")]
    script = f"""import shipctl
for out in {outs}: shipctl.render(shipctl.load("test.ship").ships, "again/" + out)"""
    subprocess.run([sys.executable, "-c", script], check=True)
    for out in outs:
        assert shipctl.render(ships, out)[0].read_bytes() == (tmp_path / "again" / out).read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_forked_child_renders_after_its_parent_has(fleet, write, tmp_path):
    Image.new("RGB", (8, 8)).save("ship.png")
    fleet("Kestrel", more="image 'ship.png'")
    write("#nonsense", "bad.typ.j2")
    script = """import multiprocessing, shipctl
def render(out, template=None):
    try:
        return shipctl.render(shipctl.load("test.ship"), out, template=template)
    except shipctl.Refusal as refusal:
        return str(refusal)
render("parent.pdf")
with multiprocessing.get_context("fork").Pool(1) as pool:
    pool.apply_async(render, ["child.pdf"]).get(60)
    assert "nonsense" in pool.apply_async(render, ["bad.pdf", "bad.typ.j2"]).get(60)"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert (tmp_path / "child.pdf").read_bytes() == (tmp_path / "parent.pdf").read_bytes()


def test_a_sheet_gives_each_waiver_with_its_reason(fleet):
    assert "Waivers" not in printed(*pages(fleet("Kestrel"), layout="sheet"))
    more = f"maneuvering 8; allow unusual_rating '{AWKWARD}'"
    ships = fleet("Kestrel", more=more)
    html, markdown = (
        shipctl.render(ships, out, layout="sheet")[0].read_text(encoding="utf-8")
        for out in ("out.html", "out.md")
    )
    texts = [squeezed("".join(Text(page).pieces)) for page in (html, MarkdownIt().render(markdown))]
    for text in (*texts, printed(*pages(ships, layout="sheet"))):
        assert re.search(r"Waiversunusual_rating:?maneuveringabove5", text)
        assert squeezed(f"Reason: {AWKWARD}") in text
