"""The page for the table, in a browser."""

import shutil

import pytest
from table_support import examples

import shipctl

CHROMIUM = shutil.which("chromium")


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_the_map_shows_the_ships_at_any_point_and_to_any_audience(tmp_path):
    path, errors = tmp_path / "table.html", []
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        for side in (None, "Patrol"):
            options = {"seed": 5, "dice": "ask", "html": path, "told_to": side}
            table = shipctl.play(examples("abyss"), "Dogfight", **options)
            for entry in ("auto", "skip 3", "finish"):
                table.enter(entry)
                page.goto(path.as_uri())
                drawn = page.text_content("#map-view")
                assert (errors, "Stiletto" in drawn, "Corsair" in drawn) == ([], True, True)
            assert page.inner_text("h1").startswith(f"Victory for {table.result.winner}")
