"""Ships for the tests of `batch` and `tournament`."""

from support import SKIRMISH

import shipctl

# The skirmish's ships and tactics, without its engagement.
SHIPS = SKIRMISH.read_text(encoding="utf-8").partition("engagement ")[0]


def duel(scene="", navy="", raiders="", more=""):
    """Each argument is more lines: for the engagement, either placed ship, or the file."""
    return f"""{SHIPS}
{more}
engagement "Duel" {{
  {scene}
  side "Navy" {{ ship "Aegis" {{ {navy} }} }}
  side "Raiders" {{ ship "Shrike" {{ {raiders} }} }}
}}
"""


def replays(engagement, trials, seed=0):
    """The fights of a batch, played one by one."""
    return [shipctl.fight(engagement, seed=seed, trial=trial) for trial in range(trials)]
