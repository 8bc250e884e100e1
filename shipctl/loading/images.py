"""Whether a ship's image can be printed."""

import os
from collections.abc import Iterator
from typing import Any

from shipctl import codes
from shipctl.findings import Finding
from shipctl.model.campaign import Chain
from shipctl.model.vessel import Vessel


def check_image(vessel: Vessel[Any, Any], campaigns: Chain) -> Iterator[Finding]:
    if vessel.image is not None and not os.path.isfile(vessel.image):
        image = vessel.design.image
        yield codes.UNREADABLE.at(image.place, f'there is no image "{image.name}"')
