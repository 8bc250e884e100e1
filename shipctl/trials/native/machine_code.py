"""A game's compiled rules: from the cache if they are there, and otherwise from the compiler.

Loading them needs only llvmlite, which starts in a tenth of the time that Numba does.
"""

import ctypes
import os
import re
import sys
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from shipctl.caching import CacheFile
from shipctl.trials.native.fingerprint import fingerprint

ENTRY = "play_trials"
_PACKAGE = Path(__file__).parents[2]
_COMPILER = Path(__file__).with_name("compiler_process.py")
# Numba's calling convention: where to put the result and any exception, and then the arguments.
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 2, *[ctypes.c_int64] * 4)


class MachineCodeError(Exception):
    """The rules did not compile, or their code did not load. The message says why."""


class CompiledRules:
    def __init__(self, code: bytes) -> None:
        object_file = llvm.ObjectFileRef.from_data(code)
        if not object_file:
            raise MachineCodeError("it is not machine code")
        # Where a system forbids running new code, this raises an error and saves a crash.
        llvm.check_jit_execution()
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(object_file)
        self._engine.finalize_object()
        address = self._engine.get_function_address(ENTRY)
        if not address:
            raise MachineCodeError("the machine code does not hold the rules")
        self._play = _SIGNATURE(address)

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


def cache_key(game: str) -> str:
    """Names the rules that this process has loaded, the files on disk, and the processor."""
    machine = (
        f"{llvmlite.__version__} {llvm.get_process_triple()} {llvm.get_host_cpu_name()} "
        f"{llvm.get_host_cpu_features().flatten()}"
    )
    key = sha256(f"{fingerprint(game)} {machine}".encode())
    # The fingerprint cannot cover the compiler's own modules, which are never imported here.
    folders = (".", "language", "model", "combat/**", "trials/**", f"rulesets/{game}/**")
    for path in sorted(path for folder in folders for path in _PACKAGE.glob(f"{folder}/[!.]*.py")):
        key.update(path.read_bytes())
    return key.hexdigest()


_loaded: dict[str, CompiledRules] = {}


def cached_rules(game: str) -> CompiledRules | None:
    """None if they have yet to be compiled."""
    if game not in _loaded and (code := CacheFile(game, cache_key(game).encode()).read()):
        _loaded[game] = CompiledRules(code)
    return _loaded.get(game)


def compile_rules(game: str) -> CompiledRules:
    """The compiler gives code only if it finds the same key, and only once it has checked it."""
    key = cache_key(game)
    code = _run_compiler(game, key)
    _loaded[game] = CompiledRules(code)
    CacheFile(game, key.encode()).write(code)
    return _loaded[game]


def _run_compiler(game: str, key: str) -> bytes:
    settings = {name: text for name, text in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= {"NUMBA_OPT": "0", "PYTHONOPTIMIZE": str(sys.flags.optimize)}
    # -P, so that no file beside the program can stand in for a module.
    command = [sys.executable, "-P", str(_COMPILER), game, key]
    with ExitStack() as cleanup:
        # The compiler ends when this pipe closes, which it does even if this process is killed.
        its_end, our_end = os.pipe()
        cleanup.callback(os.close, its_end)
        cleanup.callback(os.close, our_end)
        compiler = cleanup.enter_context(
            Popen(command, stdin=its_end, stdout=PIPE, stderr=PIPE, env=settings)
        )
        cleanup.callback(compiler.wait)
        cleanup.callback(compiler.kill)
        printed, errors = compiler.communicate()
    if compiler.returncode < 0:
        raise MachineCodeError(f"the compiler was ended by signal {-compiler.returncode}")
    if found := re.search(rf"^{key} ([0-9a-f]+)\r?\n", printed.decode("latin-1"), re.MULTILINE):
        return bytes.fromhex(found[1])
    reasons = errors.decode(errors="replace").strip().splitlines()
    raise MachineCodeError(
        reasons[-1] if reasons else f"the compiler ended with exit code {compiler.returncode}"
    )
