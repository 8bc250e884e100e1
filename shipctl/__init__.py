"""Starships as code: check costs, print stat cards and play fights for tabletop games."""

from shipctl.api.checking import load, validate
from shipctl.api.comparing import batch, batches, tournament, variant
from shipctl.api.fighting import fight
from shipctl.api.playing import Interrupted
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
