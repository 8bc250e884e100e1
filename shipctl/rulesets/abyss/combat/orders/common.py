"""`hold` and `surrender`, as this game's turn treats them."""

from shipctl.combat.common_orders import hold_order, surrender_order
from shipctl.rulesets.abyss.combat.order import AbyssOrder, Task

HOLD = hold_order(AbyssOrder, Task(), works_adrift=True)
SURRENDER = surrender_order(AbyssOrder, Task(), works_adrift=True)
