"""Abyss ships drawn by lot, and the tactics that players write for them: see sparring.py."""

import re
from itertools import product

ARCS = ["fore"] * 5 + ["all"] * 3 + ["aft", "port", "port starboard", "port fore starboard"]
SCENES = ("range 4", "range 10", "range 20", "range 20", "range 35", "range 60")


def weapon(rng, name, arcs=ARCS):
    between = rng.randint
    keys = (
        f"bac {between(45, 85)}; damage {between(1, 4)}d6+{between(1, 3)}; range {between(4, 16)}; "
        f"shots {between(1, 4)}; arc {rng.choice(arcs)}; count {rng.choice([1, 1, 1, 2])}"
    )
    if name != "W0" and rng.random() < 0.25:
        keys += f"; ammunition {between(2, 8)}"
    return f'weapon "{name}" {{ {keys} }}'


def design(rng):
    pick, between = rng.choice, rng.randint
    crew = [
        f'crew "C{n}" {{ space_tactics {between(30, 80)}; pnspd {between(8, 16)} }}'
        for n in range(between(0, 2))
    ]
    return [
        f"thrust {between(2, 9)}",
        f"drives {pick([1, 1, 2, 2, 4])}",
        f"maneuver {pick([0, 1, 2, 3, 4, 5, 6])}",
        f"structure {between(5, 15)}",
        f"hull {between(20, 80)}",
        f"armor {between(0, 3)}",
        f"computer {between(0, 20)}",
        *(weapon(rng, f"W{n}") for n in range(pick([1, 1, 2, 2, 3]))),
        *crew,
    ]


RAISES = {
    "thrust": 3,
    "drives": 1,
    "maneuver": 2,
    "structure": 3,
    "hull": 8,
    "armor": 1,
    "computer": 20,
    "bac": 8,
    "range": 4,
    "shots": 1,
    "count": 1,
}


def upgrade(rng, design):
    name = rng.choice([*RAISES, "grav_plates", "weapon", "weapon", "turret"])
    if name == "grav_plates":
        return name, [*design, name]
    if name == "weapon":
        return name, [*design, weapon(rng, "New", [*ARCS, "aft", "aft"])]
    text = "\n".join(design)
    if name == "turret":
        return name, re.sub(r"arc [a-z ]+", "arc all", text, count=1).splitlines()
    raised = re.sub(
        rf"\b{name} (\d+)", lambda m: f"{name} {int(m[1]) + RAISES[name]}", text, count=1
    )
    return name, raised.splitlines()


MOVES = (
    "dodge",
    "steer toward nearest; dodge",
    "dodge; face",
    "dodge; round 3 { steer left 180 }",
    "pursue",
    "pursue; dodge; face",
    "dodge; pursue; face",
    "dodge 8; pursue; dodge",
    "pursue if range > 10; dodge; face",
    "dodge if range <= 14; pursue; face",
    "turn 1 { accelerate 3 }; dodge",
    "turn 1 { accelerate 10 }; steer toward nearest speed 0; dodge",
    *(f"pursue range {hexes}; dodge; face" for hexes in (1, 3, 6, 9, 12)),
    "dodge; pursue range 3",
    "flee if range < 6; pursue; dodge",
    "flee if self.integrity < 30%; pursue; dodge; face",
)
FIRING = ("fire", "fire patiently", "fire if range <= 4; round 3..5 { fire }")
LISTS = tuple(f"{move}; {fire}" for move, fire in product(MOVES, FIRING))


def keeping_away(integrity):
    """Runs once it is so badly hurt, and then coasts, so that it never escapes."""
    run = f"flee if self.integrity < {integrity} and range < 30"
    fight = f"pursue if self.integrity >= {integrity}"
    return f"round 1 {{ {run}; {fight}; dodge }}; face best; fire at best patiently"


_RUNNING = ("flee; dodge; fire", "dodge; flee; fire", "pursue; dodge; face; fire", "dodge; fire")
GOALS = {
    "destroy": (
        SCENES,
        ("pursue weakest; dodge; face weakest; fire at weakest", "pursue; dodge; face; fire"),
    ),
    'destroy "Prize"': (
        SCENES,
        (
            'pursue "Prize"; fire at "Prize"; fire at weakest',
            'pursue "Prize"; dodge; face "Prize"; fire at "Prize"; fire at weakest',
            'pursue "Prize"; dodge; face "Prize"; fire at "Prize"; round 5 { fire }',
        ),
    ),
    'disable "Prize"': (
        SCENES,
        [
            f'pursue "Prize"; dodge; face "Prize"; fire at "Prize" if {careful}; fire at "B"'
            for careful in ("target.integrity > 33%", "not target.beaten")
        ],
    ),
    "escape": (("range 10", "range 30", "range 150"), _RUNNING),
    'escape "Prize"': (("range 10", "range 30", "range 150"), _RUNNING),
    "survive": (("range 10; turns 8", "range 30; turns 12", "range 60"), _RUNNING),
}
