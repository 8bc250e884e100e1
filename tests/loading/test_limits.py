"""Each limit is allowed, and one past it is refused."""

import pytest
from language_support import RULES, campaign, duel, ship
from support import codes

from shipctl import limits

ARMED = 'rules abyss\nship "A" { structure 1; hull 1; weapon "W" { bac 1; range 1; damage DICE } }'


def repeated(form, times):
    return "\n".join(form.replace("N", str(number)) for number in range(times))


def ancestry(levels):
    heirs = (f'ship "{level + 1}" from "{level}"\n' for level in range(levels))
    return RULES + ship(name="0") + "".join(heirs)


@pytest.mark.parametrize(
    ("most", "text"),
    [
        (4 * 1024 * 1024, lambda n: RULES + "#" * (n - len(RULES))),
        (64, lambda n: RULES + 'tactics "T" {' + "turn 1 {" * (n - 1) + "}" * n),
        (63, lambda n: RULES + f'tactics "T" {{ hold if {"(1 + " * n}turn{")" * n} > 1 }}'),
        (64, ancestry),
        (1_000_000, lambda n: RULES + ship(f"sensors {n}")),
        (10**12, lambda n: RULES + ship(f"budget {n}")),
        (198, lambda n: duel(side=f'ship "B" {{ count {n} }}')),
        (64, lambda n: RULES + ship("life_support 4\n" + repeated('crew "N"', n))),
        (64, lambda n: RULES + ship(repeated('wasps "N" { count 0 }', n))),
        (256, lambda n: duel("fire\n" * n)),
        (128, lambda n: duel("fire\n" * n).replace("maser 1", "maser 1; xray 1")),
        (1_000, lambda n: ARMED.replace("DICE", f"{n}d6")),
        (256, lambda n: RULES + ship("state {" + "armor 0\n" * n + "}")),
        (10_000, lambda n: duel(scene=f"turns {n}")),
    ],
)
def test_a_limit(write, most, text):
    assert "too_large" not in codes(write(text(most)))
    assert codes(write(text(most + 1))).count("too_large") == 1


def test_the_levels_of_use(write):
    write(RULES, "0.ship")
    for level in range(1, limits.DEPTH + 2):
        write(RULES + f'use "{level - 1}.ship"', f"{level}.ship")
    assert codes("64.ship") == [] and codes("65.ship") == codes() == ["too_large"]


@pytest.mark.parametrize(
    "condition",
    [
        "(" * 5000,
        "not " * 500 + "stealth",
        "not " * 5000 + "stealth",
        "-" * 900 + "1 > 0",
        "(nodes or nodes and not 1 < 1 + 1 * -" * 60 + "1" + ")" * 60,
        "9" * 5000 + " > 1",
    ],
    ids=range(6),
)
def test_a_monstrous_expression(write, condition):
    assert codes(write(campaign(f"require {condition}"), "campaign.ship")) == ["too_large"]
