"""Small Infinite Macabre ships and fights."""

import pytest
from support import events

import shipctl

RULES = "rules infinite_macabre\n"


@pytest.fixture
def design(write):
    """Writes a file of one ship, "A", with these keys."""
    return lambda keys, name="test.ship": write(f'{RULES}ship "A" {{ {keys} }}', name)


@pytest.fixture
def build(design):
    return lambda keys: shipctl.load(design(keys)).ships[0]


@pytest.fixture
def campaign(write):
    return lambda lines: write(f'{RULES}campaign "C" {{ {lines} }}', "campaign.ship")


@pytest.fixture
def staged(write):
    """A file in which A fights B, and C if it is placed. `None` for orders is the stock tactics."""

    def placed(name, orders, keys):
        tactics = "" if orders is None else f"tactics {{ {orders} }}"
        return f'ship "{name}" {{ {keys}; {tactics} }}'

    def staged(
        a="", orders="hold", b="", replies="hold", scene="turns 1", a_at="", b_at="", **more
    ):
        return write(f"""{RULES}
            ship "A" {{ {a} }}
            ship "B" {{ {b} }}
            ship "C" {{ {more.pop("c", "")} }}
            engagement "Test" {{
              {scene}
              side "One" {{ {placed("A", orders, a_at)}; {more.pop("with_a", "")} }}
              side "Two" {{ {placed("B", replies, b_at)}; {more.pop("with_b", "")} }}
            }}
        """)

    return staged


@pytest.fixture
def stage(staged):
    return lambda *arguments, **options: shipctl.load(staged(*arguments, **options)).engagement()


class Played:
    def __init__(self, result):
        self.result = result
        states = {ship.name: ship.state | {"fate": ship.fate} for ship in result.ships}
        self.a, self.b, self.c = (states.get(name) for name in "ABC")
        self.log = [line for _, event in result.events for line in event.tell().splitlines()]

    def __call__(self, kind):
        return events(self.result, kind)

    def orders(self, ship="A"):
        """What a ship did in each turn, as words."""
        turns = [[] for _ in range(self.result.turns)]
        for turn, event in self.result.events:
            if type(event).__name__ == "Action" and event.ship == ship:
                turns[turn - 1].append(event.order)
        return [" ".join(words) for words in turns]


@pytest.fixture
def play(stage, rig):
    """Plays a staged fight with rigged dice, all of which must be rolled.

    Initiative is rigged too: equal pilots act in the order listed.
    """

    def play(*arguments, dice=(), then=None, **options):
        engagement = stage(*arguments, **options)
        left = rig(*(10, 5, 1, 1)[: len(engagement.ships)], *dice, then=then)
        result = shipctl.fight(engagement, seed=0)
        assert not left, "fewer dice were rolled than were rigged"
        return Played(result)

    return play
