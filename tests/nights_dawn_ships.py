"""Night's Dawn ships drawn by lot, and written tactics to try against the stock ones."""

import re
from itertools import product

SCENES = ("", "", "cover", "range 8 km", "range 40 km", "range 90 km; cover", "range 130 km")
PAYLOADS = ("kinetic",) * 6 + ("explosive",) * 3 + ("laser", "laser", "emp", "nuke", "antimatter")


def battery(rng, name):
    payload = rng.choice(PAYLOADS)
    count = 10 if payload in ("emp", "nuke", "antimatter") else rng.choice([10, 20, 20, 30])
    duty = rng.choice(["", "", "", "; duty attack", "; duty defense" if payload == "laser" else ""])
    score = rng.choice([10, 15, 15, 20])
    return f'wasps "{name}" {{ count {count}; payload {payload}; score {score}{duty} }}'


def member(rng, name, station):
    traits = {word: rng.randint(2, 4) for word in ("dexterity", "intelligence", "perception")}
    traits |= {word: rng.randint(0, 4) for word in ("pilot", "space", "combat_wasp", "gunnery")}
    listed = "; ".join(f"{word} {level}" for word, level in traits.items())
    return f'crew "{name}" {{ station {station}; {listed} }}'


def design(rng):
    pick, between = rng.choice, rng.randint
    batteries = [battery(rng, f"W{n}") for n in range(pick([0, 1, 1, 1, 2, 2]))]
    wasps = sum(int(re.search(r"count (\d+)", keys)[1]) for keys in batteries)
    keys = {
        "armor": 20 * between(2, 7),
        "damage_capacity": 50 * between(4, 14),
        "engines": between(4, 8),
        "maneuvering": between(2, 6),
        "sensors": between(2, 5),
        "toughness": max(between(3, 8), wasps // 10 + 1),
        "life_support": between(1, 2),
        "complement": between(4, 20),
        "maser": pick([0, 0, 2, 4, 6]),
        "xray": pick([0, 0, 2, 3, 4]) if batteries else between(3, 5),
        "space_defense": pick([0, 10, 15, 20]),
        "electronic_warfare": pick([0, 0, 0, 2, 3]),
        "drama_points": pick([0, 0, 2]),
    }
    if rng.random() < 0.25:
        keys |= {"kind": "voidhawk", "armor": 20 * between(3, 5), "mental": between(12, 17)}
        keys |= {"engines": between(6, 8), "maneuvering": 12, "sensors": between(4, 5)}
    crew = [member(rng, f"C{n}", "crew" if n else "pilot") for n in range(between(1, 4))]
    return ["role military", "nodes", *(f"{k} {v}" for k, v in keys.items()), *batteries, *crew]


STEPS = {
    "armor": 20,
    "damage_capacity": 50,
    "engines": 1,
    "maneuvering": 1,
    "sensors": 1,
    "toughness": 1,
    "life_support": 1,
    "maser": 1,
    "xray": 1,
    "space_defense": 5,
    "electronic_warfare": 1,
    "mental": 1,
    "count": 10,
    "score": 5,
    "combat_wasp": 1,
    "gunnery": 1,
    "pilot": 1,
}


def upgrade(rng, design):
    """A voidhawk's armor is left out, since the rules charge its Mental Score for it."""
    text = "\n".join(design)
    words = [word for word in STEPS if re.search(rf"\b{word} \d", text)]
    if "kind voidhawk" in design:
        words.remove("armor")
    word = rng.choice([*words, "battery", "crew"])
    if word == "crew":
        # The complement counts the named crew, of whom there can now be five.
        roomy = ["complement 5" if line == "complement 4" else line for line in design]
        return word, [*roomy, member(rng, "New", "crew")]
    if word == "battery":
        return word, [*design, re.sub(r"count \d+", "count 10", battery(rng, "New"))]
    found = rng.choice(list(re.finditer(rf"\b{word} (\d+)", text)))
    level = max(int(found[1]) + STEPS[word], 10 if word == "space_defense" else 0)
    return word, f"{text[: found.start(1)]}{level}{text[found.end(1) :]}".split("\n")


SPARE = "close if range > 95 km; jam; evade; present life_support; present armor; stabilize"
AIMS = ("aiming engines", "aiming sensors", "aiming armor")
BEST = "attack at best aiming best"
LISTS = (
    *(
        f"reboot; {first}; {second}; {SPARE}"
        for size, aim in product((2, 4, 7, 10, 15, 60), AIMS)
        for first, second in [(f"launch {size} at best {aim}", f"fire at best {aim}")]
    ),
    *(
        f"reboot; fire at best {aim}; launch {size} at best {aim}; {SPARE}"
        for size, aim in product((3, 6, 10), AIMS)
    ),
    *(f"reboot; launch {size} aiming best; fire aiming best; {SPARE}" for size in (1, 3, 5, 8, 12)),
    *(f"reboot; attack at best {aim}; {SPARE}" for aim in AIMS),
    *(f"reboot; fire at best {aim}; {SPARE}" for aim in AIMS),
    *(
        f"reboot; {first}; {BEST}; {SPARE}"
        for first in (
            "jam",
            "evade",
            "present armor",
            "present life_support",
            "present armor if self.incoming > 0",
            "withdraw",
            "close",
            "close if range > 100 km",
            "program withdraw",
            "fire at best aiming best",
            "launch at best aiming best",
            "launch 60 at best if self.integrity < 40%",
            "launch 60 at best if target.wasps == 0",
            "launch 60 at best if turn == 1",
        )
    ),
    *(
        f"reboot; launch {size} at best aiming best if {when}; fire at best aiming best; {SPARE}"
        for size, when in product(
            (5, 10), ("turn > 3", "target.wasps < self.wasps", "self.wasps > 10", "turn < 2")
        )
    ),
)

_FIGHT = ("launch 4 {0}; fire {0}", "launch 10 {0}; fire {0}", "fire {0}; launch 7 {0}")
_HUNT = [orders.format(f'at "Prize" {aim}') for orders, aim in product(_FIGHT, AIMS)]
_TAKE = [
    f'{attack} at "Prize" {aim} if target.integrity > {share}%; '
    'fire at "Prize" if not target.beaten'
    for attack, aim, share in product(("launch 1", "launch 3"), ("", AIMS[1]), (33, 66))
]
_BRAWL = [orders.format(f"at weakest {aim}") for orders, aim in product(_FIGHT, AIMS)]
_RUN = ("jump; hasten; withdraw", "jump; withdraw", "jump; withdraw; guard; present armor")
GOALS = {
    "destroy": (SCENES, [f"reboot; {orders}; {SPARE}" for orders in _BRAWL]),
    'destroy "Prize"': (SCENES, [f"reboot; {orders}; {SPARE}" for orders in _HUNT]),
    'disable "Prize"': (SCENES, [f"reboot; {orders}; {SPARE}" for orders in _TAKE]),
    'escape "Prize"': (
        ("", "range 40 km; jump_point 5 km", "range 110 km; jump_point 20 km"),
        [f"reboot; {run}; {orders}; {SPARE}" for run, orders in product(_RUN, _BRAWL[::4])],
    ),
    "survive": (
        ("turns 6", "range 60 km; jump_point 900 km; turns 12", "range 98 km; jump_point 30 km"),
        [
            f"reboot; {run}; {orders}; {SPARE}"
            for run, orders in product(("jump", *_RUN), _BRAWL[::4])
        ],
    ),
}
