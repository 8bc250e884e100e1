"""The page for the table, in a browser."""

import pytest
from browser_support import LAPTOP, PHONE, is_on_screen, out_of_reach
from table_support import examples

import shipctl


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
