"""The one check that an output does not replace an input. Call it before doing any work."""

import os
from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.vessel import Vessel

# A caller may pass on one ship of a fleet, and the other ships' images are still inputs.
_loaded_with: WeakKeyDictionary[Vessel[Any, Any], frozenset[Path]] = WeakKeyDictionary()


def remember_inputs(fleet: Fleet) -> frozenset[Path]:
    """The fleet's files and images, which `inputs_of` gives from now on for any of its ships."""
    placed = (ship.vessel for engagement in fleet.engagements for ship in engagement.ships)
    ships = {*fleet.ships, *fleet.used_ships, *placed}
    inputs = frozenset([*fleet.files, *(ship.image for ship in ships if ship.image)])
    _loaded_with.update(dict.fromkeys(ships, inputs))
    return inputs


def inputs_of(ships: Fleet | Iterable[Vessel[Any, Any]]) -> frozenset[Path]:
    """The files and images of these ships, and of all the ships that were loaded with them."""
    if isinstance(ships, Fleet):
        return remember_inputs(ships)
    distinct = set(ships)
    fleets = {_loaded_with[ship] for ship in distinct if ship in _loaded_with}
    return frozenset(ship.image for ship in distinct if ship.image).union(*fleets)


def refuse_to_replace(path: Path, inputs: Iterable[Path] = ()) -> None:
    refuse_to_replace_any([path], inputs)


def refuse_to_replace_any(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuses one of `inputs`, any .ship file and a built-in template, under whatever name."""
    # Asking the system who a file is sees through both kinds of link, and through letter case.
    existing = {}
    for path in paths:
        target = Path(os.path.realpath(path))
        if any(name.lower().endswith(".ship") for name in (path.name, target.name)):
            raise Refusal(f"{path} is a .ship file: name another file to write")
        try:
            existing[_identity(path)] = path
        except FileNotFoundError:
            continue
        except OSError as error:
            raise Refusal(f"cannot write {path}: {error.strerror}") from None
    built_in = Path(str(files("shipctl.templates"))).rglob("*.j2")
    for read in (*inputs, *built_in) if existing else ():
        with suppress(OSError):
            if out := existing.get(_identity(read)):
                raise Refusal(f"{out} would replace the input {read}: name another file to write")


def _identity(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_dev, found.st_ino
