"""Starships as code: check costs, print stat cards and play fights for tabletop games."""

from shipctl.api.checking import load, validate
from shipctl.api.fighting import Interrupted, batch, batches, fight, tournament, variant
from shipctl.api.printing import render
from shipctl.api.reporting import report
from shipctl.findings import Refusal, Unplayable
from shipctl.version import VERSION as __version__

__all__ = [
    "Interrupted",
    "Refusal",
    "Unplayable",
    "__version__",
    "batch",
    "batches",
    "fight",
    "load",
    "render",
    "report",
    "tournament",
    "validate",
    "variant",
]
