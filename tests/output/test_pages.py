"""The report pages, in a real browser that has no network."""

import json

import pytest
from batch_support import duel
from browser_support import LAPTOP, PHONE, is_on_screen, out_of_reach
from support import ROOT, SKIRMISH, events

import shipctl
from shipctl.api.comparing import batches, tournament
from shipctl.api.reporting import report
from shipctl.output.pages.charts import hit_points

MARKUP = "</script><img src=x onerror=alert(1)>$x^$<!--"
LONG = "The Most Serene Donaudampfschifffahrtsgesellschaftskapitän"
_ANSWERS_OFF_SCREEN = """cells => cells.filter(cell => cell.checkVisibility()
    && cell.getBoundingClientRect().right > innerWidth).map(cell => cell.textContent)"""


@pytest.fixture
def view(open_page, tmp_path):
    """Opens a result's page on a laptop and then a phone. All must be in reach on both."""

    def view(result, **options):
        path = tmp_path / "page.html"
        path.write_text(report(result, "html", **options), encoding="utf-8")
        assert path.stat().st_size < 1_000_000
        page = open_page(path, LAPTOP)
        page.locator("details.orders").evaluate_all("all => all.forEach(d => d.open = true)")
        for width, height in (LAPTOP, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            assert out_of_reach(page) == []
            assert (
                page.locator(".first-answer, .second-answer").evaluate_all(_ANSWERS_OFF_SCREEN)
                == []
            )
        assert page.locator("img").count() == 0
        return page

    return view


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
    assert ("X Structural" in page.inner_text("body")) == (game == "infinite_macabre")

    links, fates = page.locator(".losses a"), events(fight, "fate_met")
    assert links.count() == len(fates) > 0
    links.last.click()
    assert page.inner_text(":target").startswith(fates[-1].tell())
    assert is_on_screen(page.locator(":target"))


def test_a_brief_fight_links_each_loss_to_its_turn(view):
    fight = shipctl.fight(shipctl.load(SKIRMISH).engagement(), seed=1)
    page = view(fight, brief=True)
    page.locator(".losses a").last.click()
    assert events(fight, "fate_met")[-1].ship in page.inner_text(":target")


def test_a_batch_has_the_texts_figures_its_charts_and_the_typical_log(view):
    (result,) = batches(shipctl.load(SKIRMISH), 40, vary="Aegis.Lances.count=20,80", compiled=False)
    page = view(result)
    text = " ".join(report(result, orders=True).split())
    for row in cells(page, ".figures tbody tr"):
        assert " ".join(" ".join(row[:5]).partition(";")[0].split()) in text
    assert is_on_screen(page.locator(".answer").first)
    for sentence in page.locator(".answer p").all_inner_texts():
        assert sentence in text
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


def test_a_large_matrix_has_its_figures_and_keeps_its_names_in_sight(view, write):
    ships = (f'ship "{LONG} {n}" {{ damage_capacity 50; maser {n % 3} }}' for n in range(22))
    fleet = shipctl.load(write("\n".join(["rules nights_dawn", *ships])))
    page = view(tournament(fleet.ships, 1, compiled=False))
    corner = page.locator(".heat td[class]").last
    corner.scroll_into_view_if_needed()
    assert corner.evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)") >= 11
    page.locator(".heat-map .scroll").evaluate("box => box.scrollIntoView()")
    assert is_on_screen(page.locator(".heat tbody th").last)
    assert is_on_screen(page.locator(".heat thead th").nth(20))


def test_a_search_shows_its_changes(view, write):
    keys = "budget 20; damage_capacity 200; engines 4; sensors 4"
    gun = f'ship "{LONG}" {{ {keys}; tactics {{ fire }} }}'
    fleet = shipctl.load(write(f'rules nights_dawn\n{gun}\nship "Hulk" {{ damage_capacity 50 }}'))
    result = shipctl.improve(fleet, LONG, vary=f'"{LONG}".maser=0,3', effort=0.01, compiled=False)
    assert ["maser", "0", "3"] in [row[:3] for row in cells(view(result), ".figures tbody tr")]


def test_long_names_stay_text(view, write):
    text = duel()
    for name in ("Aegis", "Navy", "Duel", "Pound"):
        text = text.replace(f'"{name}"', f'"{name} 艦{LONG}{MARKUP}"')
    fleet = shipctl.load(write(text))
    vary = f'"Aegis 艦{LONG}{MARKUP}".tactics=stock'
    for result in (
        shipctl.fight(fleet.engagement(), seed=1),
        batches(fleet, 3, vary=vary, compiled=False),
        tournament(fleet.ships, 3, compiled=False),
    ):
        assert f"Aegis 艦{LONG}{MARKUP}" in view(result).inner_text("body")


@pytest.mark.parametrize(("sides", "count"), [(2, 5), (2, 20), (10, 2)])
def test_no_two_ships_have_the_same_line(write, sides, count):
    placed = "; ".join(f'side "S{n}" {{ ship "A" {{ count {count} }} }}' for n in range(sides))
    ships = 'rules nights_dawn\nship "A" { damage_capacity 50 }'
    fleet = shipctl.load(write(f'{ships}\nengagement "E" {{ turns 1; {placed} }}'))
    legend = hit_points(shipctl.fight(fleet.engagement(), seed=1)).legend
    assert len({(entry.color, entry.dashes) for entry in legend}) == sides * count
