"""Tournaments."""

import pytest
from batch_support import SHIPS, duel
from support import ROOT

import shipctl
from shipctl import tournament


def play(*paths, trials=400, **options):
    return tournament(shipctl.load(*paths).ships, trials, **{"compiled": True, **options})


def refits(**keys):
    return "".join(f'ship "{name}" from "Aegis" {{ {own} }}\n' for name, own in keys.items())


def pair_of(result, *names):
    return next(pair for pair in result.pairs if (pair.ship, pair.opponent) == names)


@pytest.mark.parametrize(("navy", "raiders"), [(1, 1), (2, 3)])
def test_a_pair_is_the_batch_of_that_duel(write, navy, raiders):
    fleet = shipctl.load(write(duel("", f"count {navy}", f"count {raiders}")))
    counts = [f"Aegis.count={navy}", f"Shrike.count={raiders}"]
    (result,) = tournament(fleet.ships, 500, vary=counts, compiled=True)
    pair = pair_of(result, "Shrike", "Aegis")
    batch = shipctl.batch(fleet.engagement(), 500, seed=pair.seed)
    assert (pair.losses, pair.wins, pair.draws, pair.timeouts) == batch.totals.endings
    leader, other = sorted((side.win_rate for side in batch.sides), reverse=True)
    assert result.matrix == ((None, leader), (other, None))


def test_duels_borrow_an_engagements_keys(write, run):
    path = write(duel("turns 2; range 30 km; expect draws > 200%"))
    done = run("tournament", path, "-n", 200, "--engagement", "duel", "--format", "json")
    (result,) = done.json["results"]
    (varied,) = play(path, trials=200, vary=["turns=2", "range=30"])
    assert (done.code, result["engagement"]) == (0, "Duel")
    assert result["pairs"][0]["timeouts"] == varied.pairs[0].timeouts > 100


def test_neither_the_order_of_ships_nor_other_entrants_change_a_pair(write):
    ships = shipctl.load(write(SHIPS + refits(Bulwark="armor 160"))).ships
    forward, backward, fewer = (
        tournament(field, 300, compiled=True)[0] for field in (ships, ships[::-1], ships[:2])
    )
    assert forward.ranking == backward.ranking
    assert pair_of(forward, "Aegis", "Shrike") == pair_of(fewer, "Aegis", "Shrike")
    assert len({pair.seed for pair in forward.pairs}) == 3


def test_a_ship_that_wastes_its_points_is_overpriced(write):
    ladder = {f"Mark{n}": f"damage_capacity {n * 100}" for n in (3, 4, 5, 7, 8, 9)}
    yacht = "damage_capacity 300; lifeboats 45"
    (result,) = play(write(SHIPS + refits(**ladder, Yacht=yacht, Bargain="armor 220")))
    rows = {row.name: row for row in result.ranking}
    assert [row.score for row in result.ranking] == sorted(
        (row.score for row in rows.values()), reverse=True
    )
    assert (rows["Yacht"].price, rows["Yacht"].beaten_by_cheaper) == ("overpriced", "Mark4")
    assert (rows["Bargain"].price, rows["Bargain"].rank) == ("underpriced", 1)
    assert rows["Yacht"].worth < rows["Yacht"].points
    assert rows["Mark5"].price == "fair"


def test_identical_ships_are_fairly_priced_and_their_intervals_cover_even_odds(write):
    fleet = shipctl.load(write(SHIPS + refits(**{f"Twin{n}": "" for n in range(20)})))
    (result,) = tournament(fleet.ships[2:], 200, compiled=True)
    assert {row.price for row in result.ranking} == {"fair"}
    assert sum(row.ci95[0] <= 0.5 <= row.ci95[1] for row in result.ranking) >= 17


def test_a_timeout_is_half_a_point_and_no_win(write):
    text = SHIPS.replace("launch 4 at weakest\n  fire at weakest", "hold")
    (result,) = play(write(text), trials=10)
    found = [(row.rank, row.score, row.win_rate, row.undecided_rate) for row in result.ranking]
    assert found == [(1, 0.5, 0, 1)] * 2


def test_a_named_enemy_is_the_opponent_and_a_named_ally_nobody(write):
    (plain,) = play(write(SHIPS))
    named = SHIPS.replace("launch 4 at weakest", 'guard "Friend"; launch 4 at "Flagship"')
    (result,) = play(write(named))
    assert result.pairs == plain.pairs
    assert len(result.notes) == 2


def test_ships_meet_only_under_the_same_house_numbers(write):
    for folder, damage in [("a", 150), ("b", 200)]:
        house = f"house {{ kinetic_damage {damage} }}"
        write(f'rules nights_dawn\ncampaign "C" {{ {house} }}', f"{folder}/campaign.ship")
        write(SHIPS, f"{folder}/fleet.ship")
    write(SHIPS)
    notices = []
    standard, house = play(".", trials=10, on_notice=notices.append)
    assert {row.name for row in standard.ranking} == {
        f"{name} ({file})" for name in ("Aegis", "Shrike") for file in ("a/fleet.ship", "test.ship")
    }
    assert (len(house.ranking), house.house, len(notices)) == (2, "b/campaign.ship", 1)


def test_a_damaged_ship_fights_but_is_not_priced(write):
    more = refits(Wreck="state { engines 3 }", Bulwark="armor 160")
    (result,) = play(write(SHIPS + more), trials=10)
    assert [row.name for row in result.ranking if row.price is None] == ["Wreck"]


def test_each_variant_is_a_tournament_of_its_own(write):
    path = write(SHIPS + refits(Bulwark="armor 160"))
    thin, thick, absurd = play(path, vary="Shrike.Crackers.count=10,40,90")
    assert thick.pairs == play(path)[0].pairs
    assert thin.settings == {"Shrike.Crackers.count": 10}
    assert pair_of(thin, "Shrike", "Aegis").wins < pair_of(thick, "Shrike", "Aegis").wins
    assert (len(absurd.ranking), absurd.notes[0][:20]) == (2, '"Shrike" is left out')


def test_every_game_has_its_own():
    results = play(ROOT / "ships", trials=1, compiled=False)
    assert [result.rules for result in results] == ["abyss", "infinite_macabre", "nights_dawn"]
    for result in results:
        ships = len(result.ranking)
        assert result.trials == ships * (ships - 1) // 2 > 2
        assert sum(row.score for row in result.ranking) == pytest.approx(ships / 2)


@pytest.mark.parametrize(("ships", "said"), [(1, "needs two ships"), (201, "the limit is 20,000")])
def test_too_few_ships_or_too_many(write, ships, said):
    text = "".join(f'ship "S{n}" {{ damage_capacity 50 }}\n' for n in range(ships))
    with pytest.raises(shipctl.Refusal, match=said):
        play(write(f"rules nights_dawn\n{text}"))
