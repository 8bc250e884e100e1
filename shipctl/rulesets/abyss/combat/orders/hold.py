"""`hold`"""

from shipctl.combat.hold import hold_order
from shipctl.rulesets.abyss.combat.order import AbyssOrder, Task

HOLD = hold_order(AbyssOrder, Task(), works_adrift=True)
