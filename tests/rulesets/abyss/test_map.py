"""The map, in a real browser."""

import shutil

import pytest
from support import events

import shipctl

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")

NAME = "</script><img src=x onerror=alert(1)>"
FIGHT = f"""
    rules abyss
    ship "{NAME}" {{
      thrust 5; structure 9; hull 40
      weapon "<b>Gun</b>" {{ bac 90; damage 5; range 30; shots 5 }}
    }}
    ship "__proto__" {{ structure 9; hull 30 }}
    engagement "E" {{
      atmosphere
      side "<i>Red" {{
        ship "{NAME}" {{
          position 0 0; heading 60
          tactics {{ turn 1 {{ climb 5; spin right }}; fire }}
        }}
      }}
      side "Blue" {{
        ship "__proto__" {{ position 0 -4; heading 120; momentum 5; tactics {{ hold }} }}
      }}
    }}
"""


def test_the_map_follows_the_fight_offline_and_names_stay_text(write, run, tmp_path):
    from playwright.sync_api import sync_playwright

    path = write(FIGHT)
    assert run("fight", path, "--seed", 3, "--html", "map.html").code == 0
    result = shipctl.fight(shipctl.load(path).engagements[0], seed=3)
    rounds = len(events(result, "round"))
    assert result.winner == "<i>Red" and rounds > 5

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "map.html").as_uri())

        def row(number):
            return page.locator("#map tbody tr").nth(number).locator("td").all_inner_texts()

        def centres():
            drawn = page.locator("#map .ship").all()
            return [ship.evaluate("g => [g.getCTM().e, g.getCTM().f]") for ship in drawn]

        slider = page.locator("#map-slider")
        assert slider.get_attribute("max") == str(rounds)
        assert (page.locator("#map .wreck").count(), row(1)[-1]) == (1, "destroyed")

        slider.fill("0")
        (x, y), (other_x, other_y) = centres()
        hex_size = (y - other_y) / 4
        assert other_x == pytest.approx(x) and hex_size > 0
        assert page.locator("#map .shot").count() == 0

        slider.fill("5")
        page.click("#map-next")
        assert page.inner_text("#map-moment") == "Turn 2, round 1"
        assert row(0)[:7] == [NAME, "<i>Red", "0, 0", "6", "60°", "120°", "5"]
        assert row(1)[:3] == ["__proto__", "Blue", "6, −4"]
        assert centres()[1] == pytest.approx([x + 3 * 3**0.5 * hex_size, y - hex_size], abs=0.01)
        assert page.locator("#map .hull").first.get_attribute("transform") == "rotate(120)"
        assert "▲6" in page.locator("#map .label").first.text_content()
        shot = events(result, "shot")[5]
        assert page.locator("#map .shot").get_attribute("class") == "shot" + " miss" * (
            not shot.hit
        )
        assert shot.tell().strip() in page.inner_text("#map-notes")

        page.click("#map-in")
        assert centres()[1][0] - centres()[0][0] > 3 * 3**0.5 * hex_size + 1
        assert page.locator("#map img, #map b, #map i").count() == 0
        assert (errors, len(requests)) == ([], 1)
