"""What it costs to mend a hull box."""

from shipctl.model.losses import share_of_price
from shipctl.model.state import Price, StateLine
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel


def box_price(vessel: MacabreVessel, line: StateLine) -> Price:
    """A box is worth its share of the Chassis, whichever part of the ship gave it."""
    boxes = 2 * vessel.design.chassis
    each = share_of_price(vessel, "chassis", 1, boxes).points
    return Price(each * line.value, f"{line.value:,} at {float(each):,.4g}")
