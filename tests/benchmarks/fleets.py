"""Fights of any size for any game, drawn by lot from the shipped campaigns, with stock tactics."""

import random
import shutil
from pathlib import Path

import shipctl
from shipctl import rulesets
from shipctl.loading.tactics import stock_tactics

SHIPS = Path(__file__).parents[2] / "ships"


def battle(folder, game, each_side, extra_lines=0, seed=1, copies=1, scene=""):
    """A file whose one engagement has the same ships on both sides, in so many copies each."""
    home = folder / game
    if not home.exists():
        shutil.copytree(SHIPS / game, home)
    ships = sorted(shipctl.load(SHIPS / game).ships, key=lambda ship: ship.points)
    # The cheapest is a shuttle or a scout, which would only sit out a duel.
    drawn = random.Random(seed).choices(ships[1:], k=each_side)
    uses = sorted({Path(ship.file).name for ship in drawn})
    tactics = f"tactics {{\n{_long_tactics(game, extra_lines)}\n}}" if extra_lines else ""
    placed = "\n".join(
        f'ship "{ship.name}" {{ count {copies * drawn.count(ship)}; {tactics} }}'
        for ship in dict.fromkeys(drawn)
    )
    lines = [
        f"rules {game}",
        *(f'use "{name}"' for name in uses),
        f'engagement "Battle" {{\n{scene}',
        f'side "Red" {{\n{placed}\n}}\nside "Blue" {{\n{placed}\n}}\n}}',
    ]
    path = home / f"battle_{each_side * copies}_{extra_lines}.ship"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def _long_tactics(game, extra_lines):
    """Conditions that must each be worked out and found false, before the ship can shoot."""
    waits = (f"hold if self.integrity * {n} > turn + enemies + 100" for n in range(extra_lines))
    stock = stock_tactics(rulesets.ruleset(game)).instructions
    return "\n".join([*waits, *(line.place.text for line in stock)])


def campaign(folder, game, heirs=0, rating=2):
    """A copy of the shipped campaign, with a file for each of so many more ships."""
    home = folder / f"{game}_{heirs}_{rating}"
    shutil.copytree(SHIPS / game, home)
    ships = shipctl.load(home).ships
    for number in range(heirs):
        parent = ships[number % len(ships)]
        (home / f"heir_{number}.ship").write_text(
            f'rules {game}\nuse "{Path(parent.file).name}"\n\n'
            f'ship "Heir {number}" from "{parent.name}" {{ class "Mark {rating}" }}\n',
            encoding="utf-8",
        )
    return home
