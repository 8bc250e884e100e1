"""The map says what the log says, in a real browser."""

import re

import pytest
from browser_support import LAPTOP
from support import ROOT, events

import shipctl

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


def test_the_map_follows_the_fight_offline_and_names_stay_text(open_page, write, run):
    path = write(FIGHT)
    assert run("fight", path, "--seed", 3, "--html", "map.html").code == 0
    result = shipctl.fight(shipctl.load(path).engagements[0], seed=3)
    rounds = len(events(result, "round"))
    assert result.winner == "<i>Red" and rounds > 5

    page = open_page("map.html", LAPTOP)

    def row(number):
        return page.locator("#map tbody tr").nth(number).locator("bdi, td + td").all_inner_texts()

    def centres():
        drawn = page.locator("#map .ship").all()
        return [ship.evaluate("g => [g.getCTM().e, g.getCTM().f]") for ship in drawn]

    slider = page.locator("#map-slider")
    assert slider.get_attribute("max") == str(rounds)
    assert page.inner_text("#map-moment") == "At the start"
    page.click("#map-whole")
    (x, y), (other_x, other_y) = centres()
    hex_size = (y - other_y) / 4
    assert other_x == pytest.approx(x) and hex_size > 0
    assert page.locator("#map .shot").count() == 0

    slider.fill("5")
    page.click("#map-next")
    assert page.inner_text("#map-moment") == "Turn 2, round 1"
    assert row(0) == [NAME, "40 of 40", "0, 0", "6", "60°", "120°", "5", "2.5", "<i>Red"]
    assert row(1)[2] == "6, −4"
    assert centres()[1] == pytest.approx([x + 3 * 3**0.5 * hex_size, y - hex_size], abs=0.01)
    assert page.locator("#map .hull").first.get_attribute("transform") == "rotate(120)"
    assert "▲6" in page.locator("#map .label").first.text_content()
    shot = events(result, "shot")[5]
    assert page.locator("#map .shot").get_attribute("class") == (
        "shot" if shot.hit else "shot miss"
    )
    assert shot.tell().strip() in page.inner_text("#map-notes")

    slider.fill(str(rounds))
    assert (page.locator("#map .wreck").count(), row(1)[1]) == (1, "destroyed")
    page.locator("#map-roster button").first.click()
    assert NAME in page.inner_text("#map-picked")
    assert page.locator("#map img, #map b, #map i").count() == 0


THREE_SIDES = """
    rules abyss
    ship "Skiff" {
      thrust 4; maneuver 4; structure 9; hull 26
      weapon "Cannon" { bac 70; damage 2d6; range 12 }
    }
    engagement "Three" {
      turns 8
      side "Red" { ship "Skiff" as "Top" { tactics { turn 1 { spin left; climb 2 }; fire } } }
      side "Green" { ship "Skiff" as "Green" { count 2 } }
      side "Blue" { ship "Skiff" as "Blue" }
    }
"""
# For the start and each turn's last frame: every ship's row, and what is drawn for it.
READ_TURN_ENDS = """() => {
  const slider = document.getElementById("map-slider"), ends = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  document.getElementById("map-whole").click();
  for (let at = 0; at < +slider.max + 5; at += 5) {
    slider.value = at;
    slider.dispatchEvent(new Event("input"));
    const moment = document.getElementById("map-moment").textContent;
    const turn = +(moment.match(/Turn (\\d+)/)?.[1] ?? 0);
    const drawn = all("#map .ship").map((ship) => [ship.previousSibling.textContent, {
      fate: ship.classList[1],
      heading: ship.querySelector(".heading")?.getAttribute("transform"),
      facing: ship.querySelector(".hull")?.getAttribute("transform"),
    }]);
    const cells = (row) => [...row.querySelectorAll("bdi, td + td")].map((it) => it.textContent);
    const rows = all("#map tbody tr").map(cells);
    ends[turn] = { rows, drawn: Object.fromEntries(drawn) };
  }
  return ends;
}"""


def assert_the_map_agrees_with_the_log(open_page, write, engagement, seed):
    result = shipctl.fight(engagement, seed=seed)
    ends = open_page(write(shipctl.report(result, "html"), "map.html")).evaluate(READ_TURN_ENDS)
    standings, ships = events(result, "standing"), len(result.ships)
    assert len(ends) * ships == len(standings) == (result.turns + 1) * ships
    for number, told in enumerate(standings):
        end, state = ends[number // ships], told.state
        name, hull, *figures, _, _, _ = end["rows"][number % ships]
        shown = [int(n) for n in re.findall(r"-?\d+", " ".join(figures).replace("−", "-"))]
        logged = [state[key] for key in ("q", "r", "height", "heading", "facing")]
        assert (name, shown) == (told.ship, logged)
        left = f"{told.hit_points:,} of {told.full_hit_points:,}"
        assert hull == (left if told.fate == "active" else told.fate)
        drawn = end["drawn"][name]
        assert drawn["fate"] == told.fate
        if told.fate != "destroyed":
            assert drawn["heading"] == f"rotate({state['heading']})"
            assert drawn["facing"] == f"rotate({state['facing']})"
    return result, ends


def test_each_turn_of_the_examples_ends_as_the_log_says(open_page, write):
    for engagement in shipctl.load(ROOT / "ships" / "abyss").engagements:
        assert_the_map_agrees_with_the_log(open_page, write, engagement, seed=1)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_three_sides_start_where_the_lots_put_them_and_a_spin_is_drawn(open_page, write, seed):
    engagement = shipctl.load(write(THREE_SIDES)).engagement()
    result, (start, first, *_) = assert_the_map_agrees_with_the_log(
        open_page, write, engagement, seed
    )
    hexes = {name: at for name, _, at, *_ in start["rows"]}
    lots = events(result, "deploys")
    assert hexes == {lot.ship: f"{lot.q}, {lot.r}".replace("-", "−") for lot in lots}
    spin = events(result, "swing")[0]
    assert start["drawn"]["Top"]["facing"] != f"rotate({spin.facing})"
    assert first["drawn"]["Top"]["facing"] == f"rotate({spin.facing})"


def test_the_account_of_a_round_says_why_a_shot_was_not_fired(open_page, write, run):
    path = write("""
        rules abyss
        ship "F" { structure 9; hull 30; weapon "Gun" { bac 60; damage 2d6; range 8; arc fore } }
        engagement "E" {
          turns 1
          side "A" { ship "F" as "Red" { position 0 0; tactics { round 2 { fire at "Blue" } } } }
          side "B" { ship "F" as "Blue" { position 0 3; tactics { hold } } }
        }
    """)
    assert run("fight", path, "--html", "map.html").code == 0
    page = open_page("map.html", LAPTOP)
    page.locator("#map-slider").fill("2")
    assert "Red cannot fire at Blue" in page.locator("#map-notes").inner_text()


@pytest.mark.parametrize("options", [(), ("--for", "Blue")])
def test_a_ship_is_on_the_map_only_once_it_has_arrived(open_page, write, run, options):
    path = write(FIGHT.replace("position 0 0;", "arrives 2; position 0 0; height 1;"))
    assert run("fight", path, "--seed", 3, "--html", "map.html", *options).code == 0
    page = open_page("map.html", LAPTOP)
    shown = []
    for moment in range(int(page.get_attribute("#map-slider", "max")) + 1):
        page.fill("#map-slider", str(moment))
        shown.append(page.locator("#map-scene .ship").count())
        assert not re.search("NaN|undefined", page.inner_html("#map"))
    assert (shown[:7], set(shown[6:])) == ([1] * 6 + [2], {2})
    assert ("undamaged" in page.inner_text("#map-roster")) == bool(options)


def test_a_sides_map_has_no_figure_of_the_enemys(open_page, write, run):
    source = FIGHT.replace("hull 40", "hull 4321").replace("bac 90", "bac 987")
    assert run("fight", write(source), "--seed", 3, "--html", "map.html", "--for", "Blue").code == 0
    page = open_page("map.html")
    page.fill("#map-slider", "3")
    page.locator("#map-roster button").first.click()
    assert "fires at __proto__" in page.inner_text("#map-notes")
    assert not re.search(
        "4,?321|987|Gun", page.text_content("#map") + page.text_content("#fight-data")
    )
    gauges = page.locator("#map .marker:has(.gauge) title")
    assert gauges.all_text_contents() == ["__proto__"]
