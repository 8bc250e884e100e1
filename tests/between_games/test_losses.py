"""A `state` is the same loss on an heir and after a refit."""

import pytest

import shipctl
from shipctl import AddPart, DropPart, SetKey
from shipctl.experiments.write_back import rewrite_ship

LADY = 'armor 60; damage_capacity 300; engines 5; toughness 9; wasps "Lances" { count 20 }'
FORMS = [
    'armor 50; damage_capacity 200; wasps "Lances" 7',
    "armor 50; damage_capacity 200; wasps 7",
    'armor lost 10; damage_capacity lost 100; wasps "Lances" spent 13',
    "Armour LOST 10; damage capacity: lost 100; wasps lost: 13",
]
each_form = pytest.mark.parametrize("state", FORMS)


def now(ship):
    return {line.word: line.value for line in ship.state.values()}


@pytest.fixture
def lady(write):
    def lady(state, more=""):
        return write(f'rules nights_dawn\nship "Lady" {{ {LADY}; state {{ {state} }} }}\n{more}\n')

    return lady


def errors(path):
    return [f.message for f in shipctl.validate(path).findings if f.severity == "error"]


@each_form
def test_either_form_leaves_the_same(lady, state):
    ship = shipctl.load(lady(state)).ship("Lady")
    assert now(ship) == {"armor": 50, "damage_capacity": 200, "wasps": 7}


@each_form
def test_heirs_have_the_same_loss(lady, state):
    heirs = """ship "Refit" from "Lady" { armor 100; damage_capacity 500; wasps "D" { count 5 } }
    ship "Second" from "Refit" { armor 5; wasps "Lances" { count 30 } }
    ship "Third" from "Second" { armor 20; drop "Lances" }
    ship "Sister" from "Lady" { state {} }"""
    fleet = shipctl.load(lady(state, heirs))
    assert now(fleet.ship("Refit")) == {"armor": 90, "damage_capacity": 400, "wasps": 7}
    assert now(fleet.ship("Second")) == {"armor": 0, "damage_capacity": 400, "wasps": 17}
    assert now(fleet.ship("Third")) == {"armor": 10, "damage_capacity": 400}
    assert now(fleet.ship("Sister")) == {}


@each_form
@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ([SetKey("armor", 100)], {"armor": 90, "wasps": 7}),
        ([SetKey("armor", 5)], {"armor": 0, "wasps": 7}),
        ([SetKey("count", 30, "Lances")], {"armor": 50, "wasps": 17}),
        ([AddPart("wasps", "Darts", {"count": 5})], {"armor": 50, "wasps": 7}),
        ([DropPart("Lances")], {"armor": 50}),
        ([DropPart("Lances"), AddPart("wasps", "Pikes", {"count": 20})], {"armor": 50}),
    ],
)
def test_a_refit_has_the_same_loss_and_is_written_so(lady, state, changes, left):
    path = lady(state)
    ship = shipctl.load(path).ship("Lady")
    refitted = shipctl.refit(ship, changes)
    assert now(refitted) == left | {"damage_capacity": 200}
    path.write_text(rewrite_ship(ship, refitted), encoding="utf-8")
    assert now(shipctl.load(path).ship("Lady")) == now(refitted)


@each_form
def test_a_varied_ship_has_the_same_loss(lady, state):
    fleet = shipctl.load(lady(state, 'engagement "E" { turns 1; side "A" { ship "Lady" } }'))
    [end] = shipctl.fight(shipctl.variant(fleet, "Lady.damage_capacity=500")).ships
    assert end.state["damage_capacity"] == 400


@each_form
def test_a_ship_cannot_start_destroyed(lady, state):
    wreck = "it has lost 100 damage_capacity of 100, and would start destroyed"
    assert errors(lady(state, 'ship "Less" from "Lady" { damage_capacity 100 }')) == [wreck]
    with pytest.raises(shipctl.Unplayable, match="would start destroyed"):
        shipctl.refit(shipctl.load(lady(state)).ship("Lady"), [SetKey("damage_capacity", 100)])


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ('wasps "Pikes" spent 3', '"Lady" has no wasps "Pikes"'),
        ("armor 70", "its state's armor 70 is outside 0 to 60"),
        ("armor lost 5; armor 5", "`armor` is given twice"),
        ("offline lost 1", "expected a number, not `lost`"),
    ],
)
def test_a_mistake_is_reported_once(lady, state, message):
    assert errors(lady(state, 'ship "Heir" from "Lady"')) == [message]


def test_a_placed_ships_line_holds_over_its_own(lady):
    placed = 'engagement "E" { turns 1; side "A" { ship "Lady" { state { wasps 2 } } } }'
    fleet = shipctl.load(lady('wasps "Lances" spent 1', placed))
    assert shipctl.fight(fleet.engagement()).ships[0].state["wasps"] == 2
