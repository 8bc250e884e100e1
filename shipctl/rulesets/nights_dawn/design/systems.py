"""The five systems that a hit can damage."""

from enum import IntEnum

# In place of a system: where the dice will pick one, or where a roll uses none.
NO_SYSTEM = -1
# In place of a system: whichever helps most when the order is carried out.
BEST_SYSTEM = -2


class System(IntEnum):
    """Each is an index into a ship's levels."""

    ARMOR = 0
    ENGINES = 1
    LIFE_SUPPORT = 2
    MANEUVERING = 3
    SENSORS = 4
