"""Infinite Macabre ships, upgrades and written tactics, for sparring.py."""

from itertools import product

import shipctl

BANDS = ("close", "short", "medium", "long", "extreme")
SCENES = tuple(f"range {band}" for band in BANDS)


def weapon(rng, name):
    grade = rng.choice(["structural"] * 4 + ["superficial", "critical"])
    band = rng.choice(["close", "short", "short", "medium", "medium", "long", "extreme"])
    return (
        f'module "{name}" {{ damage {rng.randint(0, 4)} {grade}; range {band}; '
        f"piercing {rng.choice([0, 0, 0, 1, 2])}; power {rng.choice([0, 0, 0, 1, 1, 2])} }}"
    )


def member(rng, name, station="crew"):
    attributes = (f"{word} {rng.randint(2, 4)}" for word in ("wits", "dexterity", "intelligence"))
    skills = f"drive {rng.randint(0, 4)}; firearms {rng.randint(1, 5)}; crafts {rng.randint(0, 4)}"
    return f'crew "{name}" {{ station {station}; {"; ".join(attributes)}; {skills} }}'


def fitting(rng, name, effect):
    rating = "" if effect == "autopilot" else rng.randint(1, 2)
    cost = "; power 1" if effect in ("shields", "boosters") and rng.random() < 0.3 else ""
    return f'module "{name}" {{ {effect} {rating}{cost} }}'


EFFECTS = (
    *("armor", "shields", "hull_reinforcement", "boosters", "afterburner", "backup_power"),
    "autopilot",
)


def is_legal(design):
    text = f'rules infinite_macabre\nship "A" {{ {"; ".join(design)} }}'
    return not shipctl.validate("a.ship", buffers={"a.ship": text}).failures()


def design(rng):
    while not is_legal(drawn := any_design(rng)):
        pass
    return drawn


def upgrade(rng, design):
    while True:
        name, better = any_upgrade(rng, design)
        if better != design and is_legal(better):
            return name, better


def any_design(rng):
    chassis = rng.randint(1, 5)
    weapons = rng.randint(1, min(3, chassis + 1))
    effects = rng.sample(EFFECTS, rng.randint(0, min(3, 2 * chassis - weapons)))
    return [
        f"chassis {chassis}",
        f"engine {rng.randint(max(1, chassis - 1), min(5, chassis + 2))}",
        f"propulsion {rng.randint(max(1, chassis - 2), min(5, chassis + 1))}",
        f"systems {rng.randint(1, 5)}",
        *(weapon(rng, f"W{number}") for number in range(weapons)),
        *(fitting(rng, effect, effect) for effect in effects),
        member(rng, "Pilot", "pilot"),
        *(member(rng, f"C{number}") for number in range(rng.randint(0, min(3, 2**chassis - 1)))),
    ]


def raised(statement, word):
    """With 1 more of a rating."""
    before, _, after = statement.partition(f"{word} ")
    return f"{before}{word} {int(after[0]) + 1}{after[1:]}"


def any_upgrade(rng, design):
    """Chassis is left out, since the rules charge Thrust and Maneuverability for it."""
    ratings = (
        "engine",
        "propulsion",
        "damage",
        "piercing",
        "firearms",
        "dexterity",
        "drive",
        "wits",
    )
    name = rng.choice([*ratings, *EFFECTS, "range", "weapon", "weapon", "crew", "crew"])
    if name in EFFECTS:
        return name, [*design, fitting(rng, "New", name)]
    if name in ("weapon", "crew"):
        return name, [*design, weapon(rng, "New") if name == "weapon" else member(rng, "New")]
    old = rng.choice([statement for statement in design if f"{name} " in statement])
    if name == "range":
        band = next(number for number, band in enumerate(BANDS) if f"range {band}" in old)
        new = old.replace(BANDS[band], BANDS[min(band + 1, len(BANDS) - 1)])
    else:
        new = raised(old, name)
    return name, [new if statement is old else statement for statement in design]


# Where the shots go in each way of flying.
FLYING = (
    "{}; close if range > self.reach; fire",
    "close; {}",
    "close if range > self.reach; {}; withdraw",
    # It waits for the enemy to come within one move.
    "close if range > self.reach and self.distance <= self.thrust + 3; {}",
    "{}",
    "{}; withdraw; fire",
)
SHOOTING = ("fire at best", "evade; fire at best")
BEFORE_AND_AFTER = (
    ("", "evade; repair; repair"),
    ("", "activate; boost if self.power > 1; evade; repair; repair"),
    ("activate; boost if self.power > 1", "evade; repair; repair"),
    ("activate", "boost if self.power > 3; evade if not self.crippled; repair"),
    (
        "activate; repair if self.integrity < 50%; "
        "afterburn if range > self.reach and self.power > 2",
        "boost if self.power > 1; evade; repair",
    ),
)
LISTS = tuple(
    f"{before}; {flying.format(shooting)}; {after}"
    for flying, shooting, (before, after) in product(FLYING, SHOOTING, BEFORE_AND_AFTER)
)

RUNNING = (
    "boost; afterburn; withdraw; evade; fire at best; repair",
    "fire at best; afterburn; withdraw; boost; evade; repair",
    "activate; boost; withdraw; fire at best; evade; repair",
    "activate; close if range > self.reach; fire at best; boost; evade; repair",
)
HUNTING = (
    'close at "Prize"; fire at "Prize"; fire; activate; boost; evade; repair',
    'activate; boost; close at "Prize" if range > self.reach; fire at "Prize"; fire; evade; repair',
    "close if range > self.reach; fire at weakest; activate; boost; evade; repair",
)
GOALS = {
    "destroy": (SCENES, HUNTING),
    'destroy "Prize"': (SCENES, HUNTING),
    'disable "Prize"': (
        SCENES,
        [
            *HUNTING,
            HUNTING[0].replace('fire at "Prize"; fire', 'fire at "Prize" if not target.beaten'),
        ],
    ),
    "escape": (SCENES[1:], RUNNING),
    'escape "Prize"': (SCENES[1:], RUNNING),
    "survive": (tuple(f"{scene}; turns {n}" for scene in SCENES for n in (4, 10)), RUNNING),
}
