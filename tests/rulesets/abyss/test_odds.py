"""The odds of a whole fight, against a script that shares no code with shipctl."""

import random
from runpy import run_path

from support import ROOT, near

import shipctl

DOGFIGHT = ROOT / "tests" / "benchmarks" / "dogfight.ship"


def test_the_dogfight_agrees_with_the_plain_script():
    patrol, _ = shipctl.batch(shipctl.load(DOGFIGHT).engagement(), 50_000, compiled=True).sides
    random.seed(0)
    scripted = run_path(str(DOGFIGHT.with_suffix(".py")))["winners"](3000)
    assert near(scripted["Patrol"], 3000, patrol.win_rate)
