"""Starships as code: check costs, print stat cards and play fights for tabletop games."""

from shipctl.api import batch, fight, load, render, validate
from shipctl.findings import Refusal, Unplayable
from shipctl.version import VERSION as __version__

__all__ = ["Refusal", "Unplayable", "__version__", "batch", "fight", "load", "render", "validate"]
