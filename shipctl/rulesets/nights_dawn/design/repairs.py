"""What it costs to fill a battery again."""

from shipctl.language.words import fold
from shipctl.model.losses import share_of_price
from shipctl.model.state import Price, StateLine
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel


def carried(vessel: NightsDawnVessel) -> dict[str, int]:
    return {battery.name: battery.count for battery in vessel.design.batteries}


def wasp_price(vessel: NightsDawnVessel, line: StateLine) -> Price:
    [battery] = (b for b in vessel.design.batteries if (line.word, fold(b.name)) == line.slot)
    return share_of_price(vessel, f'wasps "{battery.name}"', line.lost or 0, battery.count)
