"""Where sides start never hangs on the order in which they are listed."""

import pytest
from support import near

import shipctl

SHIPS = """
rules abyss
ship "F" { thrust 1; structure 5; hull 10; weapon "G" { bac 90; damage 2d6; range 25; arc fore } }
ship "Hulk" { structure 5; hull 10 }
"""


def engagement(write, sides):
    return shipctl.load(write(f'{SHIPS}engagement "E" {{ {"; ".join(sides)} }}')).engagement()


@pytest.mark.parametrize("posting", ["heading 0", "position 0 0"])
def test_a_side_with_a_stated_start_meets_the_others_the_same_way(write, posting):
    sides = [f'side "Z" {{ ship "F" {{ {posting} }} }}', 'side "A" { ship "Hulk" }']

    def starts(listed):
        events = shipctl.fight(engagement(write, listed), seed=0).events
        return {e.ship: e.state for turn, e in events if turn == 0 and hasattr(e, "state")}

    assert starts(sides) == starts(sides[::-1])
    assert starts(sides)["Hulk"]["r"] != starts(sides)["F"]["r"]


def test_three_sides_draw_lots_for_who_is_on_whose_left(write):
    orders = "tactics { turn 1 { spin left }; turn 2 { spin stop }; turn 2..30 { fire } }"
    sides = [
        f'side "A" {{ goal destroy "b"; ship "F" {{ {orders} }} }}',
        'side "B" { ship "Hulk" as "b" { tactics { hold } } }',
        'side "C" { ship "Hulk" as "c" { tactics { hold } } }',
    ]
    assert near(
        shipctl.batch(engagement(write, sides), 2000, compiled=True).sides[0].wins, 2000, 0.5
    )
