"""What tests of several modules share."""

from math import sqrt
from pathlib import Path

import shipctl
from shipctl.output.fight_report import kind_of

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "examples"
SKIRMISH = ROOT / "tests" / "benchmarks" / "skirmish.ship"


def codes(*paths, notes=False, **options):
    """The codes of the findings, in order of place."""
    findings = shipctl.validate(*paths, **options).findings
    return [f.code.name for f in findings if notes or f.severity != "note"]


def events(result, kind):
    """A fight's events of one kind, as JSON names it."""
    return [event for _, event in result.events if kind_of(type(event)) == kind]


def aftermath(result, name):
    return next(ship for ship in result.ships if ship.name == name)


def near(count, trials, chance, sigmas=4.5):
    """Whether a count is within sampling error of an exact chance."""
    chance = float(chance)
    return abs(count - trials * chance) <= sigmas * sqrt(trials * chance * (1 - chance))
