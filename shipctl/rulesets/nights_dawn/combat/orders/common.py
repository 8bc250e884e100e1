"""`hold` and `surrender`, as this game's turn treats them."""

from shipctl.combat.common_orders import hold_order, surrender_order
from shipctl.rulesets.nights_dawn.combat.order import DawnOrder, Task

HOLD = hold_order(DawnOrder, Task(), works_offline=True, stays_hidden=True)
SURRENDER = surrender_order(DawnOrder, Task(), works_offline=True, stays_hidden=True)
