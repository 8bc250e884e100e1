"""`hold`"""

from shipctl.combat.hold import hold_order
from shipctl.rulesets.nights_dawn.combat.order import DawnOrder, Task

HOLD = hold_order(DawnOrder, Task(), works_offline=True, stays_hidden=True)
