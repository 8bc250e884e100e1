"""The report pages, in a real browser that has no network."""

import json
import shutil

import pytest
from batch_support import duel
from support import ROOT, SKIRMISH, events

import shipctl
from shipctl.api.comparing import batches, tournament
from shipctl.api.reporting import report, save_page

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
MARKUP = "</script><img src=x onerror=alert(1)>$x^$<!--"


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def view(browser, tmp_path):
    """Opens a result's page at a phone's width. An error, a request or an overflow fails."""
    page, mishaps = browser.new_page(offline=True, viewport={"width": 400, "height": 800}), []
    path = tmp_path / "page.html"
    page.on("pageerror", lambda error: mishaps.append(error))
    page.on("request", lambda sent: sent.url == path.as_uri() or mishaps.append(sent.url))

    def view(result):
        save_page(result, path)
        assert path.stat().st_size < 1_000_000
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 400
        assert page.locator("img").count() == 0
        return page

    yield view
    page.close()
    assert mishaps == []


def cells(page, rows):
    return page.locator(rows).evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.innerText))"
    )


def charts(page):
    drawn = page.locator(".plot svg").all()
    assert all(chart.bounding_box()["height"] > 100 for chart in drawn)
    return len(drawn)


@pytest.mark.parametrize("game", ["abyss", "infinite_macabre", "nights_dawn"])
def test_a_fight_shows_hit_points_turn_by_turn_and_holds_its_json(view, game):
    fight = shipctl.fight(shipctl.load(ROOT / "ships" / game).engagements[0], seed=1)
    page = view(fight)
    assert json.loads(page.text_content("#fight-data")) == json.loads(report(fight, "json"))
    standings = events(fight, "standing")
    assert cells(page, ".figures tbody tr") == [
        [ship.name, ship.fate, *(f"{s.hit_points:,}" for s in standings if s.ship == ship.name)]
        for ship in fight.ships
    ]
    assert (charts(page), page.locator(".turn[open]").count()) == (1, fight.turns + 1)


def test_a_batch_has_the_texts_figures_its_charts_and_the_typical_log(view):
    (result,) = batches(shipctl.load(SKIRMISH), 40, vary="Aegis.Lances.count=20,80", compiled=False)
    page = view(result)
    text = " ".join(report(result).split())
    for row in cells(page, ".figures tbody tr"):
        assert " ".join(" ".join(row[:5]).partition(";")[0].split()) in text
    assert charts(page) == 3
    typical = shipctl.fight(result.engagement, seed=0, trial=result.typical_trial)
    last = page.locator(".turn").last
    last.locator("summary").click()
    assert typical.events[-1][1].tell() in last.inner_text()


def test_a_tournament_is_a_heat_map(view, write):
    fleet = shipctl.load(write(duel(more='ship "Buoy" { damage_capacity 50 }')))
    (result,) = tournament(fleet.ships, 20, compiled=False)
    page = view(result)
    assert cells(page, ".heat tbody tr")[-1] == ["Buoy", "0", "0", "·"]
    won, lost = page.locator(".heat td[class]").nth(1), page.locator(".heat td[class]").last
    shade = "cell => getComputedStyle(cell).backgroundColor"
    assert won.evaluate(shade) != lost.evaluate(shade)
    won.hover()
    assert won.get_attribute("title") == f"{result.ranking[0].name} beats Buoy in 100% of fights"


def test_names_stay_text(view, write):
    text = duel()
    for name in ("Aegis", "Navy", "Duel", "Pound"):
        text = text.replace(f'"{name}"', f'"{name} 艦{MARKUP}"')
    fleet = shipctl.load(write(text))
    vary = f'"Aegis 艦{MARKUP}".tactics=stock'
    for result in (
        shipctl.fight(fleet.engagement(), seed=1),
        batches(fleet, 3, vary=vary, compiled=False),
        tournament(fleet.ships, 3, compiled=False),
    ):
        assert f"Aegis 艦{MARKUP}" in view(result).inner_text("body")
