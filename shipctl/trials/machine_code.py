"""A game's compiled rules: from the cache if they are there, and otherwise from the compiler.

Loading them needs only llvmlite, which starts in a tenth of the time that Numba does.
"""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from platformdirs import user_cache_path

from shipctl.files import write_whole

ENTRY = "play_trials"
_PACKAGE = Path(__file__).parent.parent
_DIGEST = sha256().digest_size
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


@cache
def _cache_file(game: str) -> Path:
    """Named for everything that the code depends on, so that it can never be stale."""
    digest = sha256(
        f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()} "
        f"{llvm.get_host_cpu_features().flatten()}".encode()
    )
    folders = (".", "language", "model", "combat", "trials", f"rulesets/{game}")
    for path in sorted(path for folder in folders for path in (_PACKAGE / folder).glob("*.py")):
        digest.update(path.read_bytes())
    folder = Path(os.environ.get("SHIPCTL_CACHE_DIR") or user_cache_path("shipctl"))
    return folder / f"{game}-{digest.hexdigest()[:24]}.bin"


_loaded: dict[str, CompiledRules] = {}


def cached_rules(game: str) -> CompiledRules | None:
    """None if they have yet to be compiled, or their file is damaged."""
    if game not in _loaded:
        with suppress(OSError):
            stored = _cache_file(game).read_bytes()
            if sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST]:
                _loaded[game] = CompiledRules(stored[_DIGEST:])
    return _loaded.get(game)


def compile_rules(game: str) -> CompiledRules:
    settings = {name: text for name, text in os.environ.items() if not name.startswith("NUMBA_")}
    # -P, so that no file in the current folder can stand in for a module.
    command = [sys.executable, "-P", "-m", "shipctl.trials.compiler", game]
    settings["NUMBA_OPT"] = "0"
    compiler = subprocess.run(command, capture_output=True, env=settings, check=False)
    if compiler.returncode:
        raise RuntimeError(
            f"the rules did not compile:\n{compiler.stderr.decode(errors='replace')}"
        )
    # With nowhere to keep it, each run compiles afresh.
    with suppress(OSError):
        write_whole(_cache_file(game), sha256(compiler.stdout).digest() + compiler.stdout)
    _loaded[game] = CompiledRules(compiler.stdout)
    return _loaded[game]
