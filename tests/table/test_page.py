"""The page for the table, in a browser."""

import pytest
from browser_support import LAPTOP, PHONE, is_on_screen, out_of_reach
from table_support import examples, from_text

import shipctl
from shipctl import rulesets
from shipctl.output.pages.table import table_page
from shipctl.table.chances import Chance, Odds


def test_the_map_shows_the_ships_at_any_point_and_to_any_audience(open_page, tmp_path):
    path = tmp_path / "table.html"
    for side in (None, "Patrol"):
        options = {"seed": 5, "dice": "ask", "html": path, "told_to": side}
        table = shipctl.play(examples("abyss"), "Dogfight", **options)
        for entry in ("auto", "skip 3", "finish"):
            table.enter(entry)
            page = still(open_page, path, LAPTOP)
            drawn = page.text_content("#map-view")
            assert "Stiletto" in drawn and "Corsair" in drawn
        assert page.inner_text("h1").startswith(f"Victory for {table.result.winner}")


def still(open_page, path, size):
    """A copy that does not reload itself in the middle of a test."""
    copy = path.with_name("still.html")
    copy.write_bytes(path.read_bytes().replace(b'http-equiv="refresh"', b""))
    return open_page(copy, size)


@pytest.mark.parametrize(
    ("game", "engagement"),
    [("abyss", "Strike on the cutter"), ("infinite_macabre", "Storming the Throne")],
)
def test_all_is_in_reach(open_page, tmp_path, game, engagement):
    path = tmp_path / "table.html"
    shipctl.play(examples(game), engagement, seed=1, html=path).enter("skip")
    for size in (PHONE, LAPTOP):
        assert out_of_reach(still(open_page, path, size)) == []


def test_a_big_fight_has_its_choices_first_and_keeps_the_place_in_its_log(open_page, write):
    name = "The Most Serene Donaudampfschifffahrtsgesellschaftskapitän"
    sides = "; ".join(f'side "{side}" {{ ship "{name}" {{ count 20 }} }}' for side in "AB")
    ship = f'ship "{name}" {{ damage_capacity 900; maser 1 }}'
    ships = write(f'rules nights_dawn\n{ship}\nengagement "E" {{ {sides} }}')
    path = ships.with_name("table.html")
    shipctl.play(shipctl.load(ships), seed=1, html=path).enter("skip")
    page = still(open_page, path, PHONE)
    assert out_of_reach(page) == [] and is_on_screen(page.locator(".choices b").first)
    assert "fires" in page.inner_text("#log")
    page.locator("#log").evaluate("log => log.scrollTop = -200")
    page.reload()
    assert page.locator("#log").evaluate("log => log.scrollTop") == -200


BLOCKADE = """
rules abyss
ship "Corsair" {
  thrust 5; drives 2; maneuver 5; structure 3; hull 50
  weapon "Gun" { bac 50; damage 2d6; range 8 }
}
engagement "E" {
  turns 2
  side "Crew" { ship "Corsair" as "Wren"; ship "Corsair" as "Dart" }
  side "Navy" { ship "Corsair" as "Frigate"; ship "Corsair" { count 4 } }
}
"""
_SLICED_LINES = """log => {
  const top = log.getBoundingClientRect().top, range = new Range();
  return [...log.querySelectorAll("p, h3")].filter(line => {
    range.selectNodeContents(line);
    return [...range.getClientRects()].some(box => box.top < top - 1.5 && box.bottom > top + 1.5);
  }).map(line => line.textContent);
}"""


def test_a_laptop_shows_every_choice_and_ship_with_its_tag_and_all_the_odds(open_page, tmp_path):
    table = shipctl.play(from_text(BLOCKADE), seed=3)
    table.enter("skip")
    odds = Odds(1, (Chance("Crew", 0.5, (0.49, 0.51)), Chance("Navy", 0.45, (0.44, 0.46))))
    path = tmp_path / "table.html"
    path.write_text(table_page(table.view, odds), encoding="utf-8")
    page = still(open_page, path, LAPTOP)
    assert page.locator(".choices b").count() > 15
    assert all(map(is_on_screen, page.locator(".choices p, .ship, #map, #log").all()))
    assert page.locator(".ship .tag").all_inner_texts() == ["W", "D", "F", "C1", "C2", "C3", "C4"]
    assert "nobody 5%" in page.inner_text(".odds")


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_no_line_of_the_log_is_sliced(open_page, tmp_path, game):
    path, fleet = tmp_path / "table.html", examples(game)
    shipctl.play(fleet, fleet.engagements[0].name, seed=1, html=path).enter("skip 3")
    for size in (PHONE, LAPTOP):
        assert still(open_page, path, size).locator("#log").evaluate(_SLICED_LINES) == []
