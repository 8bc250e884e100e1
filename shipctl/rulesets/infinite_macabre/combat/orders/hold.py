"""`hold`"""

from shipctl.combat.hold import hold_order
from shipctl.rulesets.infinite_macabre.combat.order import MacabreOrder, Task

HOLD = hold_order(MacabreOrder, Task(), is_maneuver=False, stays_hidden=True)
