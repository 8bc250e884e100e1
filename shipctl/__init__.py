"""Starships as code: check costs, print stat cards and play fights for tabletop games."""

from shipctl.api.checking import load, validate
from shipctl.api.comparing import batch, batches, evaluate, refit, tournament, variant
from shipctl.api.fighting import fight
from shipctl.api.playing import Interrupted
from shipctl.api.printing import render
from shipctl.api.reporting import report
from shipctl.experiments.changes import AddPart, DropKey, DropPart, SetKey, SetTactics
from shipctl.findings import Refusal, Unplayable
from shipctl.version import VERSION as __version__

__all__ = [
    "AddPart",
    "DropKey",
    "DropPart",
    "Interrupted",
    "Refusal",
    "SetKey",
    "SetTactics",
    "Unplayable",
    "__version__",
    "batch",
    "batches",
    "evaluate",
    "fight",
    "load",
    "refit",
    "render",
    "report",
    "tournament",
    "validate",
    "variant",
]
