"""`hold` and `surrender`, as this game's turn treats them."""

from shipctl.combat.common_orders import hold_order, surrender_order
from shipctl.rulesets.infinite_macabre.combat.order import MacabreOrder, Task

HOLD = hold_order(MacabreOrder, Task(), is_maneuver=False, stays_hidden=True)
SURRENDER = surrender_order(MacabreOrder, Task(), is_maneuver=False, stays_hidden=True)
