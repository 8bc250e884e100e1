"""Damages the project's own .ship files at random, and checks what must hold of any input.

The tests try a few seeds. For a long run: python tests/fuzz.py SECONDS [FIRST_SEED]
"""

import random
import re
import sys
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from xml.etree import ElementTree

from language_support import meaning
from support import EXAMPLES, ROOT

import shipctl
from shipctl.api.tidying import tidy
from shipctl.output.data import ci
from shipctl.output.terminal import findings
from shipctl.output.text import Paint

PIECE = re.compile(r'"[^"\n]*"|#.*|\w+|[^\w]', re.ASCII)
ODDITIES = [
    *"{}();:=.,%$\"'“”’-−*/<>•\n\t\r\u00a0\ufeff\x1b\u2028é²٣",
    *["0", "1", "-1", "1.5", "1,000", "1000000", "9" * 40, "2d6+1", "0d0", "1..3", "$5", "50%"],
    *['""', '"""', '".."', '"."', "//", "// 2", "# remark\n", "\n{", "{}", "; ", " if ", " not "],
    *[" from ", " for ", " drop ", " state ", " allow ", " use ", " require ", " turn 1 "],
]


@cache
def folders():
    """Each campaign or lone file, as the pieces of its files by name."""
    roots = [*(ROOT / "templates" / "init").iterdir(), *(ROOT / "ships").iterdir()]
    groups = [
        {p.relative_to(root): p for p in sorted(root.rglob("*.ship"))} for root in sorted(roots)
    ]
    groups += [{Path(path.name): path} for path in sorted(EXAMPLES.glob("*.ship"))]
    return [
        {name: PIECE.findall(path.read_text(encoding="utf-8")) for name, path in group.items()}
        for group in groups
        if group
    ]


def damaged(pieces, vocabulary, dice):
    pieces = list(pieces)
    for _ in range(dice.choice([1, 1, 2, 4, 12])):
        at = dice.randrange(len(pieces) or 1)
        old = "".join(pieces[at : at + 1])
        alike = [p for p in dice.sample(vocabulary, 30) if p[0].isalpha() == old[:1].isalpha()]
        start = dice.randrange(len(pieces) or 1)
        pieces[at : at + 1] = dice.choice(
            [
                [],
                [old.upper()],
                [old, dice.choice(ODDITIES)],
                [dice.choice(ODDITIES)],
                [old, *pieces[start : start + dice.randrange(12)]],
                alike[:1],
                alike[:1],
            ]
        )
    # Numbers are where the rules' own edges are.
    extremes = ["0", "1", "2", "30", "999999"]
    return "".join(
        dice.choice(extremes) if p.isdigit() and dice.random() < 0.03 else p for p in pieces
    )


def try_seed(seed, folder):
    dice = random.Random(seed)
    files = dice.choice(folders())
    vocabulary = [piece for pieces in files.values() for piece in pieces if piece.strip()]
    victim = dice.choice(list(files))
    for name, pieces in files.items():
        text = damaged(pieces, vocabulary, dice) if name == victim else "".join(pieces)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    path = folder / victim

    fleet = shipctl.validate(path)
    # A line that could not be read never passes in silence.
    assert fleet.failures() or not any(ship.design.doubts for ship in fleet.ships)
    assert findings.concise(fleet.findings, Paint()).count("\n") == len(fleet.findings)
    assert "\x1b" not in findings.full(fleet.findings, Paint()) + ci.as_github(fleet)
    ElementTree.fromstring(ci.as_junit(fleet, strict=True).encode())

    for rewrite in tidy(path).rewrites:
        before = meaning(path)
        rewrite.save()
        assert meaning(path) == before
        assert rewrite.text.count("# remark") == rewrite.source.text.count("# remark")
        assert tidy(path)[1:] == ([], [])


def main(seconds, first=0):
    slowest = 0
    for seed in count(first):
        started = process_time()
        if started > seconds:
            print(f"{seed - first:,} inputs; the slowest took {slowest:.2f} s")
            return
        with TemporaryDirectory() as folder:
            try:
                try_seed(seed, Path(folder))
            except Exception as error:
                error.add_note(f"seed {seed}")
                raise
        slowest = max(slowest, process_time() - started)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
