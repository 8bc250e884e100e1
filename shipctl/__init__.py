"""Starships as code: check costs, print stat cards and play fights for tabletop games."""

from shipctl.api.checking import load, validate
from shipctl.api.fighting import batch, fight
from shipctl.api.printing import render
from shipctl.findings import Refusal, Unplayable
from shipctl.version import VERSION as __version__

__all__ = ["Refusal", "Unplayable", "__version__", "batch", "fight", "load", "render", "validate"]
