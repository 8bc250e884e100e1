"""Engagements drawn by lot, with odd ships and foolish orders, so that every rule gets its turn."""

from random import Random

from shipctl import rulesets

ORDERS = {
    "nights_dawn": (
        "launch 2; launch 5 aiming engines; launch 3 standoff 4 km; launch 1 aiming life_support; "
        "fire; fire aiming engines; fire xray aiming sensors; close; close 12 g; withdraw; "
        "withdraw 30 g; program; program close; present armor; evade; jump; hasten; push; scan; "
        "attack aiming best; attack aiming best; launch; present best; guard best; close at best; "
        "scan; scan; jam; guard; reboot; stabilize; abandon if self.integrity < 50%; "
        "hold if turn == 2 and self.hidden <= 1; "
        "surrender if self.integrity < 30%"
    ),
    "abyss": (
        "accelerate 6; brake 3; slip left 2; climb 2; dive 3; level; dodge; dodge 9; spin left; "
        "spin stop; steer left 60; steer right 150 speed 4 emergency; steer toward nearest; "
        "pursue; pursue range 6; flee; fire; fire; round 3 { hold }; round 2..4 { fire }; "
        "face; pursue best; flee from best; "
        "surrender if self.integrity < 30%"
    ),
    "infinite_macabre": (
        "fire; fire; close; withdraw; evade; boost; afterburn; repair; activate; scan; "
        "fire wisely; close wisely; withdraw wisely; afterburn wisely; "
        "hold if turn == 2; "
        "surrender if self.integrity < 30%"
    ),
}
AIMED = ("attack", "launch", "fire", "jam")
PICKS = ("nearest", "weakest", "strongest", "random", "best", "best")


def nights_dawn(rng):
    pick, between = rng.choice, rng.randint
    payloads = ("kinetic", "explosive", "laser", "emp", "nuke", "antimatter")
    batteries = "; ".join(
        f'wasps "W{n}" {{ count {between(2, 12)}; payload {pick(payloads)}; score {between(10, 20)}'
        f"; duty {pick(['attack', 'both', 'both'])}; drive {pick(['fusion', 'antimatter'])} }}"
        for n in range(between(0, 2))
    )
    crew = "; ".join(
        f'crew "C{n}" {{ pilot {between(0, 5)}; combat_wasp {between(0, 4)}; '
        f"gunnery {between(0, 5)}; intelligence {between(1, 4)} }}"
        for n in range(between(1, 3))
    )
    hull = (
        f"armor {pick([0, 20, 100])}; engines {between(2, 6)}; maneuvering {between(0, 8)}; "
        f"sensors {between(0, 4)}; toughness {between(3, 6)}"
    )
    state = pick(["", "", "engines 0", "engines 1", "crisis", "offline 2"])
    design = (
        f"{pick([hull, hull, 'kind voidhawk'])}; damage_capacity {pick([200, 600, 3000])}; "
        f"life_support 1; maser {between(0, 2)}; xray {between(0, 2)}; nodes; stealth; "
        f"lifeboats 1; drama_points 1; electronic_warfare {between(0, 3)}; "
        f"space_defense {pick([0, 15])}; {batteries}; {crew}; state {{ {state} }}"
    )
    return design, pick(["", "", "hidden", "jump_ready 9", "recharging 3 ly"])


def abyss(rng):
    pick, between = rng.choice, rng.randint
    arcs, stores = ["all", "fore", "aft", "port fore"], ["", "", "count 2", "ammunition 3"]
    weapons = "; ".join(
        f'weapon "W{n}" {{ bac {between(20, 90)}; damage {between(1, 3)}d6+{between(0, 2)}; '
        f"range {between(2, 15)}; shots {between(1, 3)}; arc {pick(arcs)}; {pick(stores)} }}"
        for n in range(between(0, 2))
    )
    design = (
        f"thrust {between(0, 8)}; drives {pick([0, 1, 2, 4])}; structure {between(2, 12)}; "
        f"maneuver {between(0, 6)} {pick(['', 'detachable'])}; hull {between(5, 50)}; "
        f"armor {between(0, 3)}; {weapons}"
    )
    return design, pick(["", "", f"momentum {between(0, 20)}", "height 3", "cover 10"])


def infinite_macabre(rng):
    pick, between = rng.choice, rng.randint
    weapons = "; ".join(
        f'module "W{n}" {{ damage {between(0, 3)} {pick(["superficial", "structural", "critical"])}'
        f"; range {pick(['close', 'short', 'long'])}; power {between(0, 1)}; "
        f"piercing {between(0, 1)} }}"
        for n in range(between(0, 2))
    )
    effects = ["armor 1", "shields 2", "afterburner 2", "boosters 1", "autopilot", "backup_power 2"]
    modules = "; ".join(
        f'module "M{n}" {{ {effect}; power {between(0, 1)}; mana {between(0, 1)} }}'
        for n, effect in enumerate(rng.sample(effects, 2))
    )
    crew = "; ".join(
        f'crew "C{n}" {{ dexterity {between(1, 4)}; firearms {between(1, 5)} }}'
        for n in range(between(0, 3))
    )
    design = (
        f"starship 20; manadrive 1; chassis {between(2, 4)}; engine {between(2, 5)}; "
        f"propulsion {between(1, 4)}; systems 3; {weapons}; {modules}; {crew}"
    )
    return design, pick(["", "", "hidden", "damage 1"])


SHIPS = {"nights_dawn": nights_dawn, "abyss": abyss, "infinite_macabre": infinite_macabre}
SCENES = {
    "nights_dawn": (
        "",
        "cover; atmosphere",
        "range 8 km; spacing 2 km; cover",
        "range 150 km; jump_point 2 km",
    ),
    "abyss": ("range 6", "range 20", "range 190"),
    "infinite_macabre": ("range close", "range medium", "range extreme"),
}


def condition(rng, game):
    """It reads a state, and is true more often than not."""
    state = rng.choice(rulesets.ruleset(game).states)
    name = f"{'target' if state.relative else rng.choice(['self', 'target'])}.{state.word}"
    return f"{name} == {name} and (not enemies * 2 / 1 - allies + 1 < turn or range != range)"


def tactics(rng, game):
    lines = rng.sample(ORDERS[game].split("; "), 7)
    for number, line in enumerate(lines):
        if line.startswith(AIMED):
            line += f" at {rng.choice(PICKS)}"
        if " if " not in line and "{" not in line and rng.random() < 0.3:
            line += f" if {condition(rng, game)}"
        lines[number] = line
    return "" if rng.random() < 0.15 else f"tactics {{ {'; '.join(lines)} }}"


def survey(game):
    """Tactics that read every state, so that none waits on the luck of the draw."""
    states = rulesets.ruleset(game).states
    lines = [f"hold if target.{state.word} != target.{state.word}" for state in states]
    if game == "abyss":
        lines.append("steer toward best")
    return f"tactics {{ {'; '.join(lines)} }}"


# By seed: the tactics of the first side and of the others, in fights of too many ships to rank.
FLEETS = {79: ("", "tactics { fire at random }")}


def wild_fight(game, seed):
    """The text of a file with one engagement."""
    rng = Random(f"{game} {seed}")
    designs, sides = [], []
    # These have reinforcements, and sides on stock tactics that are out to take prizes.
    late_and_taken = seed >= 80
    for side in range(rng.choice([2, 2, 2, 3])):
        placed = []
        for _ in range(rng.randint(1, 2)):
            design, placement = SHIPS[game](rng)
            name = f"S{len(designs)}"
            designs.append(f'ship "{name}" {{ {design} }}')
            orders = tactics(rng, game)
            if late_and_taken:
                placement += f"; arrives {rng.choice([1, 1, 2, 4])}"
                orders = rng.choice(["", "", survey(game) if seed < 84 else orders])
            if seed in FLEETS:
                placement, orders = "count 17", FLEETS[seed][side > 0]
            placed.append(f'ship "{name}" {{ {placement}; {orders} }}')
        goal = rng.choice(["destroy", "escape", "survive", 'destroy "S0"' if side else "destroy"])
        if late_and_taken:
            goal = rng.choice([goal, "disable", 'disable "S0"' if side else "disable"])
        sides.append(f'side "Side {side}" {{ goal {goal}; {"; ".join(placed)} }}')
    turns = 2 if seed in FLEETS else rng.randint(4, 14)
    if game == "nights_dawn" and seed in (0, 40):
        # Backup power first fades in turn 180, which two ships that keep out of it live to see.
        designs.append('ship "Hulk" { damage_capacity 9000; armor 900; engines 1; life_support 1 }')
        hulk = 'ship "Hulk" { state { engines 0 }; tactics { hold } }'
        turns, sides = 190, [*sides[:1], *(f'side "Hulk {n}" {{ {hulk} }}' for n in (1, 2))]
    scene = rng.choice(SCENES[game])
    if game == "nights_dawn" and seed in FLEETS:
        # Only at a range are a fleet's fronts measured.
        scene = "range 8 km; spacing 2 km"
    keys = f'turns {turns}; {scene}; expect final("S0").integrity >= 0%'
    return "\n".join([f"rules {game}", *designs, f'engagement "Wild" {{ {keys}', *sides, "}"])
