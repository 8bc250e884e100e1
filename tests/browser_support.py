"""Pages in a real browser that has no network, and what a reader cannot reach on them.

def test_a_page(open_page, tmp_path):
    page = open_page(tmp_path / "page.html", PHONE)
    assert out_of_reach(page) == []
"""

import shutil
from pathlib import Path

import pytest

PHONE = (390, 844)
LAPTOP = (1366, 650)

_OUT_OF_REACH = """() => {
  const found = [], root = document.documentElement, slack = 1.5;
  if (root.scrollWidth > root.clientWidth) found.push(`the page is ${root.scrollWidth} px wide`);
  const axes = [
    ["left", "right", "overflowX", "scrollLeft"], ["top", "bottom", "overflowY", "scrollTop"],
  ];
  const fault = (box, element, [start, end, overflow, scrolled]) => {
    let [from, to] = [box[start], box[end]];
    for (let outer = element; outer !== root; outer = outer.parentElement) {
      const style = getComputedStyle(outer), edges = outer.getBoundingClientRect();
      if (style[overflow] === "visible" || style.display === "inline") continue;
      if (["auto", "scroll"].includes(style[overflow])) {
        // Scrolling never reaches what lies before the start, unless it runs the other way.
        const reversed = style.flexDirection.endsWith("reverse") || style.direction === "rtl";
        if (!reversed && from + outer[scrolled] < edges[start] - slack) return `off the ${start}`;
        [from, to] = [edges[start], edges[end]];
      } else if (from < edges[start] - slack || to > edges[end] + slack) return "cut off";
    }
    if (from + root[scrolled] < -slack) return `off the ${start}`;
    if (end === "right" && to + root.scrollLeft > root.clientWidth + slack) return "off the right";
  };
  const check = (boxes, element, label) => {
    if (element.closest("svg *") || !element.checkVisibility({ visibilityProperty: true })) return;
    const faults = [...boxes].flatMap(box => axes.map(axis => fault(box, element, axis)));
    const first = faults.find(Boolean);
    if (first) found.push(`${first}: ${label.slice(0, 60)}`);
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    range.selectNodeContents(text);
    if (text.data.trim()) check(range.getClientRects(), text.parentElement, text.data.trim());
  }
  for (const element of document.querySelectorAll("svg, img, button, input, select"))
    check(element.getClientRects(), element.parentElement, `<${element.localName}> ${element.id}`);
  return found;
}"""


def out_of_reach(page):
    """Each text, picture or control that is cut off, or lies where no scrolling leads.

    A box may scroll sideways, but the page may not. The inside of an SVG is not looked at.
    """
    return page.evaluate(_OUT_OF_REACH)


def is_on_screen(locator):
    """Whether all of it is in the window now, with no scrolling."""
    box, window = locator.bounding_box(), locator.page.viewport_size
    across = box["x"] >= -1 and box["x"] + box["width"] <= window["width"] + 1
    return across and box["y"] >= -1 and box["y"] + box["height"] <= window["height"] + 1


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(chromium):
    """`open_page(path, size, **options)` is a Playwright page, with options such as `has_touch`.

    An error in a script, or a request for anything but the file, fails the test.
    """
    pages, mishaps = [], []

    def open_page(path, size=PHONE, **options):
        address, (width, height) = Path(path).resolve().as_uri(), size
        window = {"width": width, "height": height}
        page = chromium.new_page(offline=True, viewport=window, **options)
        pages.append(page)
        page.on("pageerror", lambda error: mishaps.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or mishaps.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert mishaps == []


def pytest_collection_modifyitems(items):
    """These tests run last, since no other event loop can start while Playwright's is open."""
    items.sort(key=lambda item: "chromium" in item.fixturenames)
