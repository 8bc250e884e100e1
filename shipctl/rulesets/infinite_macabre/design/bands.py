"""Range bands. Distance is counted in Thrust, and each band is twice as deep as the last."""

from enum import IntEnum

from shipctl.portable import rule


class Band(IntEnum):
    CLOSE = 0
    SHORT = 1
    MEDIUM = 2
    LONG = 3
    EXTREME = 4


class Setting(IntEnum):
    STELLAR = 0
    PLANETARY = 1


# What each band comes to in km, by Band.
SCALES = {
    Setting.STELLAR: ("<1", "2", "100+", "1k+", "10k+"),
    Setting.PLANETARY: ("0.1", "2", "50+", "100+", "1k+"),
}


@rule
def far_edge(band: int) -> int:
    """0, 1, 3, 7 and 15."""
    return (1 << band) - 1


@rule
def band_at(distance: int) -> int:
    """Between two marks is the farther band (R23). Past the last is one more, which has no name."""
    band = 0
    while band <= Band.EXTREME and distance > far_edge(band):
        band += 1
    return band


def band_name(band: int) -> str:
    return "beyond Extreme" if band > Band.EXTREME else Band(band).name.capitalize()
