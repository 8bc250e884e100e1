"""Goals and outcomes, and that the order of listing never changes the odds."""

import pytest
from nights_dawn_support import DARTS
from support import ROOT, near

import shipctl

FRAIL = "damage_capacity 50; nodes"
HOLDING = "tactics { hold }"


@pytest.mark.parametrize(
    ("orders", "goal_a", "goal_b", "outcome", "winner", "turns"),
    [
        ("hold", "", "", "timeout", None, 3),
        ("launch 1", "", "", "win", "One", 2),
        ('launch 1 at "B"', 'goal destroy "B"', "", "win", "One", 1),
        ('launch 1 at "B"', 'goal destroy "C"', "", "timeout", None, 3),
        ("hold", "goal survive", "", "win", "One", 3),
        ("hold", "goal survive", "goal survive", "draw", None, 3),
        ("launch 1", "", "goal survive", "win", "One", 2),
        ("turn 2 { jump }", "goal escape", "", "win", "One", 2),
        ("jump", "", "", "win", "Two", 1),
    ],
)
def test_outcomes(play, orders, goal_a, goal_b, outcome, winner, turns):
    other = f'ship "C" {{ {HOLDING} }}; {goal_b}'
    result = play(
        f"nodes; {DARTS}",
        orders,
        FRAIL,
        c=FRAIL,
        with_a=goal_a,
        with_b=other,
        scene="turns 3",
        then=10,
    ).result
    assert (result.outcome, result.winner, result.turns) == (outcome, winner, turns)


def test_only_the_named_ships_count_toward_an_escape(play):
    convoy = 'goal escape 2 "C"; ship "C" { count 2; tactics { turn 3 { jump } } }'
    result = play("nodes", "jump", c="nodes", with_a=convoy, scene="turns 5", then=10).result
    assert (result.winner, result.turns) == ("One", 3)


def test_one_side_alone_runs_to_the_limit(write):
    path = write("""
        rules nights_dawn
        ship "S" { damage_capacity 50; engines 1 }
        engagement "Plot" { turns 4; side "Solo" { ship "S" } }
    """)
    result = shipctl.fight(shipctl.load(path).engagement())
    assert (result.outcome, result.turns) == ("timeout", 4)


@pytest.mark.parametrize("scene", ["", "range 12 km; spacing 6 km"])
@pytest.mark.parametrize("ships", [["Kestrel"], ["Magpie", "Kestrel", "Mule"]])
def test_identical_sides_split_the_wins_however_they_are_listed(write, scene, ships):
    def side(name, listed):
        placed = "; ".join(f'ship "{ship}" as "{name} {ship}"' for ship in listed)
        return f'side "{name}" {{ {placed} }}'

    examples = ROOT / "ships" / "nights_dawn"
    write((examples / "campaign.ship").read_bytes(), "campaign.ship")
    fleet = (examples / "traders.ship").read_text(encoding="utf-8")
    sides = [side("Red", ships), side("Green", ships[::-1]), side("Blue", ships)]
    path = write(fleet + 'engagement "Mirror" {\n' + "\n".join([scene, *sides]) + "\n}")
    wins = [
        s.wins for s in shipctl.batch(shipctl.load(path).engagement(), 30_000, compiled=True).sides
    ]
    assert sum(wins) > 1000
    assert all(near(count, sum(wins), 1 / 3) for count in wins)


GOALS = """
    rules infinite_macabre
    ship "Hunter" {{ module "Gun" {{ damage 9; range extreme }}; crew "G" {{ firearms 5 }} }}
    ship "Prize" {{ engine 5; module "Jets" {{ boosters 30 }}; tactics {{ withdraw }} }}
    ship "Decoy" {{ tactics {{ {decoy} }} }}
    engagement "E" {{
      side "Navy" {{ goal {navy}; ship "Hunter" {{ tactics {{ turn 2..30 {{ fire }} }} }} }}
      side "Convoy" {{ goal {convoy}; ship "Prize"; ship "Decoy" }}
    }}
"""


@pytest.mark.parametrize(
    ("navy", "convoy", "decoy", "outcome", "winner"),
    [
        ("destroy", "destroy", "hold", "win", "Navy"),
        ('destroy "Prize"', "destroy", "hold", "draw", None),
        ('destroy "Prize"', "escape 2", "surrender", "draw", None),
        ("destroy", "survive", "hold", "win", "Convoy"),
        ('destroy "Decoy"', "survive", "surrender if turn == 2", "win", "Navy"),
    ],
)
def test_a_ship_that_gets_away_has_survived_and_foils_its_hunter(
    write, navy, convoy, decoy, outcome, winner
):
    path = write(GOALS.format(navy=navy, convoy=convoy, decoy=decoy))
    result = shipctl.fight(shipctl.load(path).engagement(), seed=1)
    assert (result.outcome, result.winner) == (outcome, winner)
    assert result.ships[1].fate == "escaped"
