"""Cards and sheets as HTML: on a phone, on a laptop, and printed."""

import io

import pytest
from browser_support import LAPTOP, PHONE, out_of_reach
from pypdf import PdfReader
from support import ROOT

import shipctl
from shipctl.rulesets import NAMES

WORDY = f"""rules infinite_macabre
ship "Wordy" {{
  chassis 3; engine 3; propulsion 2; sensors 2; systems 1
  module "Gun" {{ damage 2; notes "{"and so on " * 15}" }}
  module "{"W" * 40}" {{ armor 1 }}
  notes "\u05d0\u05d1\u05d2!"
}}"""
LINE_ENDS = """element => {
  const all = new Range();
  all.selectNodeContents(element);
  return [...all.getClientRects()].map(line => line.right);
}"""


@pytest.mark.parametrize("layout", ["card", "sheet"])
@pytest.mark.parametrize(("screen", "paper"), [(PHONE, "a4"), (LAPTOP, "letter")])
def test_all_is_in_reach_and_prints_on_its_paper(open_page, write, layout, screen, paper):
    fleets = [shipctl.load(ROOT / "ships" / rules).ships for rules in NAMES]
    ships = [max(fleet, key=lambda ship: len(ship.ledger)) for fleet in fleets]
    ships += shipctl.load(write(WORDY)).ships
    (path,) = shipctl.render(ships, "out.html", layout=layout, paper=paper)
    page = open_page(path, screen)
    page.wait_for_selector("body.fitted")

    assert out_of_reach(page) == []
    assert page.locator("article").first.bounding_box()["width"] > (360 if screen == PHONE else 239)
    assert len(page.get_by_text("2 Structural", exact=True).last.evaluate(LINE_ENDS)) == 1
    note = page.locator(".notes").last
    box = note.bounding_box()
    assert max(note.evaluate(LINE_ENDS)) == pytest.approx(box["x"] + box["width"], abs=1)

    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(printed) == (len(ships) if layout == "sheet" else 1)
    assert float(printed[0].mediabox.height) == pytest.approx(842 if paper == "a4" else 792, abs=1)
