"""An Infinite Macabre fight on one core, beside its plain script."""

import broadside
from scripts import against


def measure(folder):
    yield against(broadside)
