"""`validate` beside check-jsonschema, on the same ships written as YAML.

The schema checks only keys, types and ranges; `validate` also works out costs and a campaign.
"""

import json
import sys

from harness import SHIPCTL, Row, command

RATINGS = ("armor", "damage_capacity", "engines", "maneuvering", "sensors", "toughness", "maser")
CAMPAIGN = """rules nights_dawn
campaign "Bench" { budget 60; require engines <= 5 and max(crew.gunnery) <= 5 }
"""


def closed(required, **properties):
    shape = {"properties": properties, "required": required, "additionalProperties": False}
    return {"type": "object"} | shape


def schema():
    whole, text = {"type": "integer", "minimum": 0, "maximum": 1_000_000}, {"type": "string"}
    payload = {"enum": ["kinetic", "explosive", "laser", "emp", "nuke", "antimatter"]}
    wasps = closed(["name", "count"], name=text, count=whole, score=whole, payload=payload)
    crew = closed(["name"], name=text, pilot=whole, gunnery=whole)
    return closed(
        ["rules", "name", "damage_capacity"],
        rules={"const": "nights_dawn"},
        name=text,
        life_support=whole,
        wasps={"type": "array", "items": wasps},
        crew={"type": "array", "items": crew},
        **dict.fromkeys(RATINGS, whole),
    )


def write_ship(folder, n):
    levels = (20 * (n % 5), 50 + 50 * (n % 6), 3 + n % 3, n % 5, n % 4, 4 + n % 3, n % 4)
    ratings = dict(zip(RATINGS, levels, strict=True), life_support=1)
    parts = {
        "wasps": {"name": "Lances", "count": 20, "payload": "kinetic", "score": 15},
        "crew": {"name": "Captain", "pilot": 4, "gunnery": n % 5},
    }
    ship = ["rules nights_dawn", f'ship "Ship {n}" {{', *(f"  {k} {v}" for k, v in ratings.items())]
    yaml = ["rules: nights_dawn", f"name: Ship {n}", *(f"{k}: {v}" for k, v in ratings.items())]
    for word, part in parts.items():
        name = part.pop("name")
        ship.append(f'  {word} "{name}" {{ {"; ".join(f"{k} {v}" for k, v in part.items())} }}')
        yaml += [f"{word}:", f"  - name: {name}", *(f"    {k}: {v}" for k, v in part.items())]
    (folder / f"{n}.ship").write_text("\n".join([*ship, "}\n"]))
    (folder / f"{n}.yaml").write_text("\n".join([*yaml, ""]))


def measure(folder):
    (folder / "schema.json").write_text(json.dumps(schema()))
    peer = (sys.executable, "-m", "check_jsonschema", "--schemafile", folder / "schema.json")
    times = {}
    for size, repeats in ((1, 7), (1_000, 3), (10_000, 1)):
        fleet = folder / str(size)
        fleet.mkdir()
        (fleet / "campaign.ship").write_text(CAMPAIGN)
        for number in range(size):
            write_ship(fleet, number)
        times[size] = command(*SHIPCTL, "validate", fleet, repeats=repeats)
        job = f"validate {size:,} file{'s' * (size > 1)}"
        if size <= 1_000:
            yamls = (f"{number}.yaml" for number in range(size))
            theirs = command(*peer, *yamls, repeats=repeats, cwd=fleet)
            yield Row(job, times[size], "check-jsonschema", theirs)
    linear = times[1] + 10 * (times[1_000] - times[1])
    yield Row(job, times[10_000], "1,000 files, scaled", linear)

    users = folder / "users"
    users.mkdir()
    for n in range(1_000):
        text = (
            f'rules nights_dawn\nuse "../1000"\nship "Heir {n}" from "Ship {n}" {{ sensors 2 }}\n'
        )
        (users / f"{n}.ship").write_text(text)
    job = "validate 1,000 files that each use a folder of 1,000"
    yield Row(job, command(*SHIPCTL, "validate", users), "that folder alone", times[1_000])
    yield Row("fmt --check 1,000 files", command(*SHIPCTL, "fmt", "--check", folder / "1000"))
    helps = [command(*program, "--help", repeats=7) for program in (SHIPCTL, peer[:3])]
    yield Row("--help", helps[0], "check-jsonschema", helps[1])
