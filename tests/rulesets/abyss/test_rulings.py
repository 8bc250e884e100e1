"""No order dodges a cost, and no better thing does less."""

from fractions import Fraction
from math import ceil
from random import Random

import pytest
from abyss_support import DART, HULK, final, orders_of
from support import aftermath, events

import shipctl
from shipctl.experiments.tournament import form_leagues

SHARES = dict(
    zip(range(30, 181, 30), map(Fraction, ["1/4", "1/3", "1/2", "2/3", "3/4", "1"]), strict=True)
)
# The drives, and what each point of the new speed and of the old one's share costs.
METHODS = [(2, "emergency", 1, 1), (2, "", 2, 1), (1, "", 2, Fraction(3, 2)), (0, "", 2, 2)]


def spent(result):
    return sum(order.cost for order in events(result, "maneuver"))


def test_stopping_in_a_steer_and_speeding_up_again_saves_nothing(plot):
    design = f"thrust 20; maneuver 5; {HULK}"
    honest = plot("steer left 60", design, "momentum 12")
    split = plot("steer left 60 speed 0; accelerate 12", design, "momentum 12")
    assert spent(honest) == spent(split) == 30
    assert "12 × 1 + 12 to make up the steer's price = 24" in events(split, "maneuver")[-1].tell()
    assert spent(plot("steer left 60 speed 0", design, "momentum 12")) == 6


@pytest.mark.parametrize(("drives", "option", "new_rate", "old_rate"), METHODS)
def test_no_orders_reach_a_heading_and_speed_for_less_than_the_table(
    plot, drives, option, new_rate, old_rate
):
    rng = Random(f"{drives} {option}")
    for _ in range(60):
        momentum, slip = rng.randint(-6, 20), rng.choice([0, rng.randint(-8, 8)])
        degrees = rng.choice(list(SHARES))
        words = ["accelerate", "brake", "slip left", "slip right"]
        orders = [f"{rng.choice(words)} {rng.randint(1, 15)}" for _ in range(rng.randint(0, 4))]
        orders.append(f"steer left {degrees} speed {rng.choice([0, rng.randint(0, 15)])} {option}")
        rng.shuffle(orders)
        design = f"drives {drives}; maneuver 400; grav_plates {rng.choice(['yes', 'no'])}; {HULK}"
        result = plot("; ".join(orders), design, f"momentum {momentum}; state {{ slip {slip} }}")
        old = old_rate * SHARES[degrees] * (abs(momentum) + abs(slip))
        assert final(result, "heading") == 360 - degrees
        assert spent(result) >= ceil(new_rate * final(result, "speed") + old), orders


def test_a_steer_pays_for_the_slip_that_it_turns(plot):
    design = f"thrust 50; maneuver 1; grav_plates; {HULK}"
    assert spent(plot("steer left 180", design, "state { slip 20 }")) == 70
    assert spent(plot("steer left 180", design, "momentum 20")) == 70


def test_a_small_steer_from_flying_backward_is_priced_as_the_reversal_that_it_is(plot):
    assert spent(plot("steer left 30", f"maneuver 50; drives 2; {HULK}", "momentum -12")) == 24 + 9


@pytest.mark.parametrize("degrees", SHARES)
@pytest.mark.parametrize("speed", [0, 5, 12, 20])
@pytest.mark.parametrize("before", ["", "accelerate 10;", "brake 3;", "dodge 20;"])
def test_an_emergency_turn_loads_the_hull_more(plot, degrees, speed, before):
    design, orders = (
        f"maneuver 90; drives 2; {HULK}",
        f"{before} steer left {degrees} speed {speed}",
    )
    ordinary, emergency = (
        plot(f"{orders} {how}", design, "momentum 12") for how in ("", "emergency")
    )
    assert final(emergency, "gees") > final(ordinary, "gees")
    assert spent(emergency) <= spent(ordinary)


def test_reversing_a_spin_costs_a_stop_and_a_start(plot):
    assert spent(plot("spin left", placed="state { spin 1 }")) == 2


def test_detachable_drives_do_not_shield_a_hull_from_its_own_speed(plot, rig):
    rig(then=1)
    result = plot("dodge 2", "drives 0; maneuver 3 detachable; structure 4; hull 40", "momentum 20")
    assert final(result, "maneuver", "hull") == (0, 35)


@pytest.mark.parametrize("step", [1, -1])
def test_the_best_of_the_crew_flies_unless_one_is_marked(stage, step):
    crew = ['crew "Cook" { space_tactics 10 }', 'crew "Ace" { space_tactics 90 }'][::step]
    (ship,) = stage((f"{HULK}; {'; '.join(crew)}", "")).ships
    assert ship.vessel.stats["space_tactics"] == 90


def test_a_ship_that_surrenders_drifts_and_neither_escapes_nor_bars_an_escape(write):
    path = write(f"""
        rules abyss
        ship "S" {{ {DART} }}
        engagement "E" {{
          turns 3
          side "Prey" {{
            goal escape 1
            ship "S" as "Struck" {{
              position 0 -300; momentum 7; tactics {{ dodge 5; round 3 {{ surrender }} }}
            }}
            ship "S" as "Runner" {{ position 0 -400; tactics {{ pursue range 400 if turn < 3 }} }}
          }}
          side "Hunters" {{
            ship "S" as "Near" {{ position 0 -401; {orders_of("surrender")} }}
            ship "S" as "Far" {{ position 0 0; {orders_of("hold")} }}
          }}
        }}
    """)
    result = shipctl.fight(shipctl.load(path).engagement())
    assert final(result, "r", "dodge", ship="Struck") == (-321, 0)
    assert [aftermath(result, name).fate for name in ("Struck", "Runner")] == [
        "disabled",
        "escaped",
    ]


@pytest.mark.parametrize("vary", [[], ["--vary", "Placed.hull=20,21"]])
def test_a_tournament_sets_every_start_itself(write, run, vary):
    path = write("""
        rules abyss
        ship "Sniper" { structure 4; hull 20; weapon "Rail" { bac 99; damage 9d6; range 25 } }
        ship "Knife" { structure 4; hull 20; weapon "Knife" { bac 99; damage 30; range 1 } }
        ship "Placed" from "Knife" { state { q 0; r -20; momentum 1; hull 19 } }
        ship "Away" from "Knife" { state { height 100000 } }
    """)
    done = run("tournament", path, "-n", 10, *vary)
    assert done.code == 0 and '"Away" starts where every ship does' in done.out + done.err
    for league in form_leagues(shipctl.load(path).ships, None, vary[1:], print):
        states = {word for duel in league.duels for ship in duel.ships for word, _ in ship.state}
        assert states == {"hull"}
