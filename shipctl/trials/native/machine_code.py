"""A game's compiled rules: from the cache if they are there, and otherwise from the compiler.

Loading them needs only llvmlite, which starts in a tenth of the time that Numba does.
"""

import ctypes
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from shipctl.caching import Shelf

ENTRY = "play_trials"
_PACKAGE = Path(__file__).parents[2]
# Numba's calling convention: where to put the result and any exception, and then the arguments.
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * 4)


class CompiledRules:
    def __init__(self, code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._play = _SIGNATURE(self._engine.get_function_address(ENTRY))

    def play_trials(self, address: int, seed: int, first: int, count: int) -> None:
        """Runs without the interpreter's lock, so that threads use every core."""
        result, error = ctypes.c_void_p(), ctypes.c_void_p()
        if self._play(ctypes.byref(result), ctypes.byref(error), address, seed, first, count) > 0:
            raise RuntimeError("a compiled rule failed; run with --no-compile to see where")


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        cpu, features, opt=3, jit=True
    )


def _shelf(game: str) -> Shelf:
    machine = (
        f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()} "
        f"{llvm.get_host_cpu_features().flatten()}"
    )
    folders = (".", "language", "model", "combat", "trials/**", f"rulesets/{game}/**")
    sources = sorted(path for folder in folders for path in _PACKAGE.glob(f"{folder}/*.py"))
    return Shelf(game, machine.encode(), *map(Path.read_bytes, sources))


_loaded: dict[str, CompiledRules] = {}


def cached_rules(game: str) -> CompiledRules | None:
    """None if they have yet to be compiled."""
    if game not in _loaded and (code := _shelf(game).take()):
        _loaded[game] = CompiledRules(code)
    return _loaded.get(game)


def compile_rules(game: str) -> CompiledRules:
    shelf = _shelf(game)
    settings = {name: text for name, text in os.environ.items() if not name.startswith("NUMBA_")}
    # -P, so that no file in the current folder can stand in for a module.
    command = [sys.executable, "-P", "-m", "shipctl.trials.native.compiler", game]
    settings["NUMBA_OPT"] = "0"
    compiler = subprocess.run(command, capture_output=True, env=settings, check=False)
    if compiler.returncode:
        raise RuntimeError(
            f"the rules did not compile:\n{compiler.stderr.decode(errors='replace')}"
        )
    shelf.put(compiler.stdout)
    _loaded[game] = CompiledRules(compiler.stdout)
    return _loaded[game]
