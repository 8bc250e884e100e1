"""Starships as code: check costs, print stat cards and play fights for tabletop games.

Each name is imported when it is first used, so that the program can handle Ctrl-C from its start.
"""

from importlib import import_module

from shipctl.version import VERSION as __version__

# Type checkers take this as true. Importing it from `typing` would delay the start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from shipctl.api.between_games import repair, save_state
    from shipctl.api.checking import load, validate
    from shipctl.api.comparing import batch, batches, evaluate, refit, tournament, variant
    from shipctl.api.diffing import diff
    from shipctl.api.fighting import fight
    from shipctl.api.playing import Interrupted
    from shipctl.api.printing import render
    from shipctl.api.reporting import report
    from shipctl.api.searching import improve, tune
    from shipctl.api.table import play, resume
    from shipctl.experiments.changes import AddPart, DropKey, DropPart, SetKey, SetTactics
    from shipctl.findings import Refusal, Unplayable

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
    "diff",
    "evaluate",
    "fight",
    "improve",
    "load",
    "play",
    "refit",
    "render",
    "repair",
    "report",
    "resume",
    "save_state",
    "tournament",
    "tune",
    "validate",
    "variant",
]
_MODULES = {
    "api.between_games": ("repair", "save_state"),
    "api.checking": ("load", "validate"),
    "api.comparing": ("batch", "batches", "evaluate", "refit", "tournament", "variant"),
    "api.diffing": ("diff",),
    "api.fighting": ("fight",),
    "api.playing": ("Interrupted",),
    "api.printing": ("render",),
    "api.reporting": ("report",),
    "api.searching": ("improve", "tune"),
    "api.table": ("play", "resume"),
    "experiments.changes": ("AddPart", "DropKey", "DropPart", "SetKey", "SetTactics"),
    "findings": ("Refusal", "Unplayable"),
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"shipctl.{module}"), name)
    raise AttributeError(f"module 'shipctl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
