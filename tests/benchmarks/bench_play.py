"""How soon `play` answers, in a four-ship fight of each game: at its start, and 30 turns in.

The times are processor time, so on several cores `odds` and `hint` answer sooner than this.
"""

from pathlib import Path
from statistics import median
from time import process_time

from harness import Row

import shipctl

LATE = 31
# A design for each game. Every ship holds until the turn in which it is timed.
DESIGNS = {
    "nights_dawn": ("navy.ship", None, "range 100 km", "launch 4; fire; close"),
    "infinite_macabre": ("cabal.ship", None, "", "activate; fire; close; evade; repair"),
    "abyss": ("small_craft.ship", "Corsair", "range 12", "round 1 { pursue nearest }; fire"),
}


def four_ships(game, first_turn, folder):
    file, name, scene, orders = DESIGNS[game]
    source = Path(__file__).parents[2] / "ships" / game / file
    # The campaign has the catalogue, and one folder can hold only one.
    folder = folder / game
    folder.mkdir(exist_ok=True)
    for copied in (source, source.with_name("campaign.ship")):
        (folder / copied.name).write_bytes(copied.read_bytes())
    name = name or shipctl.load(source).ships[0].name
    ship = f'ship "{name}" {{ count 2; tactics {{ turn {first_turn}..60 {{ {orders} }} }} }}'
    path = folder / f"{game}-{first_turn}.ship"
    path.write_text(
        f'rules {game}\nuse "{file}"\nengagement "Four" {{\nturns {first_turn + 29}\n{scene}\n'
        f'side "A" {{ {ship} }}\nside "B" {{ {ship} }}\n}}\n'
    )
    return shipctl.load(path)


def answer(table, entry):
    """With the saved game, the page and the next question."""
    started = process_time()
    table.enter(entry)
    if entry not in ("odds", "hint"):
        assert table.question
    return process_time() - started


def measure(folder):
    for game in DESIGNS:
        for turn in (1, LATE):
            fleet, save = four_ships(game, turn, folder), folder / f"{game}-{turn}.json"
            table = shipctl.play(fleet, "Four", seed=1, save=save, html=folder / "table.html")
            while table.sitting.fight.turn < turn:
                table.enter("done")
            table.enter("odds")
            title = f"{game}, turn {turn}"
            for entry, aim in (("odds", 0.2), ("hint", 1)):
                best = min(answer(table, entry) for _ in range(3))
                yield Row(f"{title}: {entry}", best, "the aim", aim)
            times = []
            while not table.over and len(times) < 60:
                times += [answer(table, entry) for entry in ("auto", "undo", "auto")]
            note = f"the slowest of {len(times)}; the median is {median(times) * 1e3:.0f} ms"
            yield Row(f"{title}: an entry", max(times), "the aim", 0.05, note)
