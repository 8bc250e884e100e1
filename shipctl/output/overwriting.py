"""The one check that an output does not replace an input. Call it before doing any work."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from shipctl.files import check_name
from shipctl.findings import Refusal
from shipctl.loading.files import is_ship_file, real_path
from shipctl.loading.fleet import Fleet
from shipctl.loading.images import image_path
from shipctl.model.vessel import Vessel

# A caller may pass on one ship of a fleet, and the other ships' images are still inputs.
_loaded_with: WeakKeyDictionary[Vessel[Any, Any], frozenset[Path]] = WeakKeyDictionary()


def remember_inputs(fleet: Fleet) -> frozenset[Path]:
    """The fleet's files and images, which `inputs_of` gives from now on for any of its ships."""
    placed = (ship.vessel for engagement in fleet.engagements for ship in engagement.ships)
    ships = {*fleet.all_ships, *placed}
    inputs = frozenset([*fleet.files, *_images(ships)])
    _loaded_with.update(dict.fromkeys(ships, inputs))
    return inputs


def inputs_of(ships: Fleet | Iterable[Vessel[Any, Any]]) -> frozenset[Path]:
    """The files and images of these ships, and of all the ships that were loaded with them."""
    if isinstance(ships, Fleet):
        return remember_inputs(ships)
    distinct = set(ships)
    fleets = {_loaded_with[ship] for ship in distinct if ship in _loaded_with}
    return frozenset(_images(distinct)).union(*fleets)


def _images(ships: Iterable[Vessel[Any, Any]]) -> Iterable[Path]:
    return (image_path(ship.design.image) for ship in ships if ship.design.image)


def refuse_to_replace(path: Path, inputs: Iterable[Path] = ()) -> None:
    refuse_to_replace_any([path], inputs)


def refuse_to_replace_any(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuses one of `inputs`, any .ship file and a built-in template, under whatever name."""
    existing = {}
    for path in paths:
        try:
            check_name(path)
            if is_ship_file(path.name) or is_ship_file(real_path(path).name):
                raise Refusal(f"{path} is a .ship file: name another file to write")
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


def _identity(path: Path) -> tuple[int, int] | Path:
    """The same for every name of one file, through either kind of link and in any letter case."""
    found = path.stat()
    # Some network and cloud drives give every file the number 0.
    return (found.st_dev, found.st_ino) if found.st_ino else real_path(path)
