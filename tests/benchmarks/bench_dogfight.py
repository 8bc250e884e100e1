"""An Abyss fight on one core, beside its plain script."""

import dogfight
from scripts import against


def measure(folder):
    yield against(dogfight)
