"""Choices that `wisely` has to get right, one at a time and in duels that turn on them."""

import pytest
import sparring

GAME = "infinite_macabre"
GUN = 'module "Gun" { damage 1 }'
HELM = 'crew "Helm" { station pilot; wits 3; dexterity 3; drive 3 }'
ACE = 'crew "Ace" { dexterity 4; firearms 4 }'
GUNSHIP = f"chassis 4; engine 4; propulsion 4; {GUN}; {HELM}; {ACE}"


@pytest.fixture
def first_turn(play):
    """Who aboard A does what, on stock tactics, against a B that holds."""

    def first_turn(a, b=GUNSHIP, at="short", orders=None, **options):
        played = play(a, orders, b, scene=f"turns 1; range {at}", then=1, **options)
        actions = (event for _, event in played.result.events if type(event).__name__ == "Action")
        return [(each.order, each.crew) for each in actions if each.ship == "A"]

    return first_turn


def test_a_gunner_with_nothing_in_range_boosts_so_that_the_pilot_can_evade(first_turn):
    sniper = GUNSHIP.replace("damage 1", "damage 1; range extreme")
    assert {("boost", "Ace"), ("evade", "Helm")} <= {*first_turn(GUNSHIP, sniper, "long")}


def test_the_autopilot_evades_so_that_the_pilot_can_fire(first_turn):
    pilot = 'crew "Ace" { dexterity 4; firearms 5; drive 2 }'
    mind = 'module "Mind" { autopilot }'
    ship = f"chassis 3; engine 3; propulsion 3; systems 5; {GUN}; {pilot}; {mind}"
    done = first_turn(ship, orders="evade wisely; fire")
    assert done == [("evade", "Mind"), ("fire", "Ace")]


def test_an_idle_member_repairs_in_place_of_a_better_one_who_has_a_shot(first_turn):
    gunner = 'crew "Ace" { dexterity 5; firearms 5; intelligence 4; crafts 4 }'
    mate = 'crew "Mate" { intelligence 4; crafts 3 }'
    ship = f"chassis 4; {GUN}; {gunner}; {mate}; state {{ superficial 5 }}"
    assert first_turn(ship, orders="repair wisely; fire") == [("repair", "Mate"), ("fire", "Ace")]


def test_one_line_sets_everyone_who_can_be_spared_to_repairs(first_turn):
    ship = f'chassis 4; {GUN}; {ACE}; crew "One" {{ }}; crew "Two" {{ }}; state {{ superficial 3 }}'
    done = first_turn(ship, orders="repair wisely; fire")
    assert [order for order, _ in done] == ["repair", "repair", "fire"]


def test_a_crippled_ship_spends_its_last_power_on_a_repair(first_turn):
    crew = 'crew "Ace" { dexterity 3; firearms 3; intelligence 4; crafts 4 }'
    ship = f"chassis 2; {GUN}; {crew}; state {{ superficial 4; power 1 }}"
    assert first_turn(ship) == [("repair", "Ace")]


def test_a_ship_without_thrust_boosts_if_that_leaves_it_any_shot(first_turn):
    guns = 'module "Big" { damage 3; power 2 }; module "Small" { damage 0; range long; power 1 }'
    assert ("boost", "Ace") in first_turn(f"chassis 2; engine 1; {guns}; {ACE}", at="extreme")


def test_a_module_is_activated_by_a_list_that_has_no_boost_to_prefer(first_turn):
    ship = f'{GUNSHIP}; module "Jets" {{ boosters 1; power 1 }}'
    assert [order for order, _ in first_turn(ship, orders="activate wisely")] == ["activate"]
    both = first_turn(ship, orders="activate wisely; boost wisely")
    assert [order for order, _ in both] == ["boost"]


def test_a_poor_shot_goes_first_to_lower_defense_for_a_good_one(first_turn):
    ship = f'chassis 3; module "Lance" {{ damage 4 }}; {GUN}; {ACE}; crew "Cook" {{ }}'
    assert first_turn(ship, orders="fire wisely") == [("fire", "Cook"), ("fire", "Ace")]
    assert first_turn(ship, orders="fire") == [("fire", "Ace"), ("fire", "Cook")]


def test_it_waits_outside_the_reach_of_an_enemy_only_while_that_is_moving(play):
    ship = f"chassis 2; engine 2; {GUN}"
    played = play(ship, "close wisely", ship, scene="turns 2; range medium")
    assert played.orders() == ["", "close"]


def test_against_guns_that_reach_only_close_it_stops_short_of_short(play):
    brawler = f'chassis 2; engine 5; module "Claw" {{ damage 3; range close }}; {ACE}'
    played = play(brawler, "close wisely", brawler, scene="turns 1; range medium")
    assert played.a["distance"] == 2


# It starts without Thrust, and has a gun for each of three ranges.
MONITOR = [
    "chassis 5; engine 4; propulsion 5",
    'module "W0" { damage 3 critical }',
    'module "W1" { damage 0; range extreme; power 2 }',
    'module "W2" { damage 2 superficial; range medium; piercing 1 }',
    'crew "Pilot" { station pilot; wits 3; drive 2; firearms 3; crafts 3 }',
    'crew "C0" { dexterity 4; firearms 5 }',
    'crew "C1" { dexterity 4; intelligence 3; firearms 3; crafts 4 }',
]
FIGHT_ON = "close wisely; evade wisely; fire wisely at best"


@pytest.mark.parametrize(
    "orders",
    [
        f"boost wisely; repair if self.integrity < 30%; {FIGHT_ON}; withdraw; repair wisely",
        f"boost wisely; repair wisely; {FIGHT_ON}; withdraw if self.integrity < 60%; repair",
        "repair; boost; fire wisely at best; evade; withdraw wisely; repair wisely; close wisely",
    ],
)
def test_keeping_away_to_repair_gains_little(orders):
    duel = sparring.staged(GAME, {"A": MONITOR}, {"B": MONITOR}, "range medium", orders=orders)
    assert sparring.score(duel, 5000) < 0.6


@pytest.mark.parametrize(
    ("seed", "orders"),
    [
        # The pilot is the only one who is any good at repairs.
        (30, f"repair wisely; activate wisely; boost wisely; {FIGHT_ON}; withdraw wisely"),
        (207, f"boost wisely; repair; {FIGHT_ON}; withdraw wisely; repair wisely"),
        # Superficial hits are best met by repairs.
        (186, f"boost wisely; repair; {FIGHT_ON}; withdraw wisely"),
        # Patches are not worth the best shot aboard.
        (285, f"boost wisely; {FIGHT_ON}; withdraw wisely; repair wisely"),
        # A poor gunner would waste the Power while the pilot evades.
        (674, "boost wisely; close wisely; fire wisely; withdraw wisely; evade; repair wisely"),
        # A boost lets it fire and get out of reach.
        (149, f"boost; {FIGHT_ON}; withdraw wisely; repair wisely"),
        # Evading pays most when the guns will run out of Power.
        (459, "boost wisely; repair wisely; close; evade; fire wisely at best; withdraw wisely"),
        # A long gun that is weak would use up the Power of the strong one.
        (694, "repair; boost wisely; evade; close if range > self.reach; fire wisely"),
        # A ship that rolls a chance die loses no dice by fighting on with patches.
        (403, "repair if self.integrity < 80%; fire; withdraw wisely"),
        # It would run once it was hit, or after one volley, if it were let out of range.
        (440, "fire; boost wisely; withdraw if self.integrity < 80%; repair wisely; close wisely"),
        (361, "boost wisely; fire; withdraw; evade wisely; repair wisely"),
        # With its Power spent, only a ship at Close can finish one that runs.
        (381, f"withdraw if self.integrity < 50%; boost wisely; repair wisely; {FIGHT_ON}"),
        # To put off the approach would gain the first shot.
        (219, f"withdraw if turn <= 1; boost wisely; repair wisely; {FIGHT_ON}; withdraw wisely"),
        # A shot from a weak gun is no reason to step within a move of the strong ones.
        (1046, "boost wisely; close if range > self.reach; evade wisely; fire at best; repair"),
        # Without Thrust it still has good shots, and they come before a boost.
        (673, "repair wisely; fire wisely at best; close wisely; boost wisely"),
        # Power that is kept for being Crippled is no use to a hull that one hit disables.
        (953, f"boost; {FIGHT_ON}; repair wisely"),
        # The weak gun, fired first, takes 1 from Defense for the strong one.
        (704, "boost wisely; evade wisely; repair wisely; fire wisely at best; close wisely"),
        # A boost does not hasten a meeting with an enemy that has to come in anyway.
        (98056, "boost; close wisely at best; fire wisely at best"),
        # A lesser gun does not use up the Power of one that is not yet in reach.
        (98073, "repair wisely; evade if range > self.reach; fire wisely at best"),
        # The Power for its last shot is not spent on anything less.
        (98019, "repair wisely; close; evade wisely; fire wisely at best"),
    ],
)
def test_a_list_that_suits_one_ship_gains_little(seed, orders):
    [(_, design, scene)] = sparring.drawn(GAME, [seed])
    duel = sparring.staged(GAME, {"A": design}, {"B": design}, scene, orders=orders)
    assert sparring.score(duel, 5000) < 0.6


@pytest.mark.parametrize(
    ("seed", "orders"),
    [
        # A boost is worth a shot among allies too, since they all take one.
        (9044, f"activate wisely; boost if self.power > 1; {FIGHT_ON}; withdraw wisely; repair"),
        # A pilot who evades gives up a shot, and the enemy fires at another ship.
        (9045, "boost wisely; repair wisely; close wisely; fire at best; evade; repair wisely"),
        # To wait for the first shot brings the side in one at a time.
        (9062, "boost wisely; repair wisely; close; evade wisely; fire at best; withdraw wisely"),
    ],
)
def test_a_list_that_suits_three_of_one_ship_gains_little(seed, orders):
    [(_, design, scene)] = sparring.drawn(GAME, [seed])
    ours, theirs = ({f"{side}{n}": design for n in range(3)} for side in "AB")
    assert sparring.score(sparring.staged(GAME, ours, theirs, scene, orders=orders), 3000) < 0.6


def test_an_enemy_that_cannot_pay_for_its_gun_is_left_for_later():
    spent = [GUNSHIP.replace("damage 1", "damage 2; power 1"), "state { power 0 }"]
    enemies = {"Spent": spent, "Armed": [GUNSHIP]}
    fight = sparring.staged(GAME, enemies, {"A": [GUNSHIP]}, "range close; turns 1", orders="hold")
    *(spent, armed), _ = sparring.played(fight, 100).ships
    assert spent.damage_taken == 0 < armed.damage_taken


def test_a_losing_twin_is_not_let_out_of_range():
    raider = ["chassis 2; engine 2; propulsion 2", 'module "Talon" { damage 2 }']
    raider.append('crew "Raider" { dexterity 3; firearms 3 }')
    orders = "boost wisely; fire; withdraw if self.integrity < 50%; close wisely"
    duel = sparring.staged(GAME, {"A": raider}, {"B": raider}, orders=orders)
    assert sparring.score(duel, 5000) < 0.6
