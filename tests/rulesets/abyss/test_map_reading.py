"""The map can be read and handled, on a phone and on a laptop."""

import math
import random

import pytest
from browser_support import LAPTOP, PHONE, is_on_screen, out_of_reach
from support import ROOT

import shipctl

LONG_NAME = "His Majesty's Most Indefatigable Ship of the Line"
# What is wrong with the markers and labels, as the browser has drawn them, in some frames.
LABEL_FAULTS = """(frames) => {
  const slider = document.getElementById("map-slider"), faults = [];
  const gap = ([x, y], box) =>
    Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  const offCentre = ([x, y], box) =>
    Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
  for (const at of frames ?? Array(+slider.max + 1).keys()) {
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    const view = document.getElementById("map-view").getBoundingClientRect();
    const markers = [...document.querySelectorAll("#map .marker")].map((marker) => {
      const { e, f } = marker.querySelector(".ship, .group").getScreenCTM();
      const names = marker.querySelector("title").textContent.split("\\n");
      return { names, point: [e, f], box: marker.querySelector(".label")?.getBoundingClientRect() };
    });
    const fighting = [...document.querySelectorAll("#map tbody tr")]
      .filter((row) => row.cells[1].textContent.includes(" of "))
      .map((row) => row.querySelector("bdi").textContent);
    const drawn = markers.flatMap((marker) => marker.names);
    for (const name of fighting) if (!drawn.includes(name)) faults.push([at, name, "is not drawn"]);
    for (const { names: [name, ...more], point, box } of markers) {
      if (gap(point, view)) faults.push([at, name, "is off the map"]);
      if (more.length) continue;
      if (gap([box.left, box.top], view) + gap([box.right, box.bottom], view) > 1)
        faults.push([at, name, "has its label cut off"]);
      for (const other of markers.filter((marker) => marker.point !== point)) {
        if ([gap, offCentre].some((measure) => measure(other.point, box) <= measure(point, box)))
          faults.push([at, name, `has its label nearer ${other.names[0]}`]);
        if (!other.box) continue;
        const across = Math.min(box.right - other.box.left, other.box.right - box.left);
        if (across > 1 && Math.min(box.bottom - other.box.top, other.box.bottom - box.top) > 2)
          faults.push([at, name, `has its label over that of ${other.names[0]}`]);
      }
    }
  }
  return faults;
}"""
DUEL = """
    rules abyss
    ship "Skiff" {
      structure 9; hull 500
      weapon "Cannon" { bac 200; damage 3; range 40; arc all }
    }
    engagement "Duel" {
      turns 2
      side "Red" { ship "Skiff" as "Ash" { position 0 0; tactics { hold } } }
      side "Blue" {
        ship "Skiff" as "Birch" { position 12 -6; tactics { fire } }
        ship "Skiff" as "Cedar" { position 12 -1; tactics { dodge 1 } }
      }
    }
"""


def crowd(ships, spread):
    """Two sides with long names, each within `spread` hexes of one hex."""
    lots = random.Random(ships)

    def side(name):
        placed = (
            f'ship "Skiff" as "{name} {number + 1}" {{ tactics {{ fire }}; '
            f"position {lots.randint(-spread, spread)} {lots.randint(-spread, spread)} }}"
            for number in range(ships // 2)
        )
        return f'side "{name}" {{ {"; ".join(placed)} }}'

    designs, _ = DUEL.split("engagement")
    return f'{designs}engagement "Crowd" {{ turns 1; {side(LONG_NAME)}; {side("W" * 40)} }}'


@pytest.fixture
def open_fight(open_page, write):
    def open_fight(source, size=PHONE):
        engagement = shipctl.load(write(source)).engagement() if isinstance(source, str) else source
        path = write(shipctl.report(shipctl.fight(engagement, seed=1), "html"), "map.html")
        page = open_page(path, size, has_touch=size == PHONE, is_mobile=size == PHONE)
        page.evaluate("document.getElementById('map').scrollIntoView()")
        return page

    return open_fight


def marker_of(page, name):
    return page.locator("#map .marker", has=page.locator("title", has_text=name))


def place_of(page, name):
    ship = marker_of(page, name).locator(".ship")
    return ship.evaluate("ship => [ship.getScreenCTM().e, ship.getScreenCTM().f]")


def swipe(page, *fingers):
    """Each finger goes from one point to another, as touches that the browser itself handles."""
    session, steps = page.context.new_cdp_session(page), 4
    for step in range(steps + 1):
        points = [
            {"x": x + (end_x - x) * step / steps, "y": y + (end_y - y) * step / steps}
            for (x, y), (end_x, end_y) in fingers
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_fingers_drag_the_map_upward_pinch_it_and_pick_a_ship(open_fight):
    page = open_fight(DUEL)
    scrolled = page.evaluate("scrollY")
    x, y = place_of(page, "Ash")
    swipe(page, ((200, y + 40), (200, y - 20)))
    assert place_of(page, "Ash") == pytest.approx([x, y - 60], abs=1)

    birch, cedar = place_of(page, "Birch"), place_of(page, "Cedar")
    x, y = birch
    swipe(page, ((x, y - 20), (x, y - 30)), ((x, y + 20), (x, y + 30)))
    assert place_of(page, "Birch") == pytest.approx(birch, abs=1)
    apart = math.dist(birch, place_of(page, "Cedar"))
    assert apart == pytest.approx(1.5 * math.dist(birch, cedar), abs=1)
    assert page.evaluate("[scrollY, visualViewport.scale]") == [scrolled, 1]

    # Ash is now off the map, and a tap on its arrow brings it back.
    assert marker_of(page, "Ash").locator(".pointer").count() == 1
    page.touchscreen.tap(*place_of(page, "Ash"))
    assert marker_of(page, "Ash").locator(".hull").count() == 1
    page.tap("#map-next")
    account = page.inner_text("#map-notes")
    assert "Birch fires Cannon at Ash" in account and "Cedar" not in account


def test_zooming_and_stepping_never_lose_the_ships(open_fight):
    page = open_fight(DUEL.replace("position", "momentum 20; position"))
    for button in ["in"] * 6 + ["next"] * 4 + ["out"] * 3:
        page.dispatch_event(f"#map-{button}", "click")
        in_sight, pointed_to = page.locator("#map .hull"), page.locator("#map .pointer")
        assert in_sight.count() >= 1 and in_sight.count() + pointed_to.count() == 3


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_shot_shows_who_fired_and_heads_the_account_beside_the_map(open_fight, size):
    page = open_fight(DUEL, size)
    page.click("#map-next")
    shot = page.locator("#map .shot")
    assert shot.get_attribute("color") == marker_of(page, "Birch").get_attribute("color")
    head = shot.locator(".head").bounding_box()
    assert math.dist((head["x"], head["y"]), place_of(page, "Ash")) < 30

    first = page.locator("#map-notes .entry").first
    assert first.inner_text().startswith("Birch fires Cannon at Ash")
    assert "Initiative, Ash" not in page.inner_text("#map-account")
    assert all(map(is_on_screen, (first, page.locator("#map-view"), page.locator("#map-controls"))))
    page.click("#map-initiative summary")
    assert "Initiative, Ash" in page.inner_text("#map-account")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_every_label_of_an_example_is_nearest_its_own_ship(open_fight, size):
    strike = shipctl.load(ROOT / "ships" / "abyss").engagement("Strike on the cutter")
    assert open_fight(strike, size).evaluate(LABEL_FAULTS) == []


@pytest.mark.parametrize(("ships", "spread"), [(12, 0), (12, 3), (40, 8), (200, 0)])
def test_in_a_crowd_every_ship_is_drawn_and_can_be_named(open_fight, ships, spread):
    page = open_fight(crowd(ships, spread))
    assert page.evaluate(LABEL_FAULTS, [0, 1]) == []
    if ships == 12:
        assert page.locator("#map .label").count() == 12
    tags = page.locator("#map-roster .tag").all_text_contents()
    assert len(set(tags)) == ships

    page.locator("#map-roster button").last.tap()
    assert page.locator("#map .marker:has(.picked) .label").count() == 1
    # The long log under the map would only slow the check.
    page.evaluate("document.querySelectorAll('#map ~ *').forEach((rest) => rest.remove())")
    assert out_of_reach(page) == []


def test_a_name_cannot_reverse_the_account(open_fight):
    page = open_fight(DUEL.replace("Birch", "\u202eBirch"))
    assert "Birch: hull" in page.inner_text("#map-notes")
    assert "\u202e" not in page.text_content("#map")


def test_the_page_for_the_table_shows_the_present(open_page, write):
    fleet = shipctl.load(write(DUEL.replace("position 12 -1", "position 12 -1; state { climb 5 }")))
    shipctl.play(fleet, "Duel", seed=1, html="table.html").enter("finish")
    page = open_page("table.html")
    assert marker_of(page, "Cedar").locator(".label").text_content() == "Cedar ▲10"
