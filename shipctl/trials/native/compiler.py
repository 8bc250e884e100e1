"""Compiles the very functions that `fight` runs, and checks the result. Only for a subprocess."""

import faulthandler
import re
import sys
from importlib.resources import as_file, files

import llvmlite.binding as llvm

from shipctl.loading.loader import load_fleet
from shipctl.rulesets import ruleset
from shipctl.trials.arenas import Arena
from shipctl.trials.native.machine_code import ENTRY, CompiledRules, target_machine
from shipctl.trials.native.translation import RARE, translate

_CHECKED_TRIALS = range(5)
# The check takes under a second, unless the new code loops for ever.
_CHECK_TIMEOUT_SECONDS = 120
# On entering a function, Numba clears a place for the result and the error of each call in it.
# Nothing reads what it puts there, and most of the calls are never made.
_CLEARING_FOR_A_CALL = re.compile(
    r"^(  \S+ = alloca .*\n)  store .*\n(  %excinfo\S* = alloca .*\n)  store .*\n", re.MULTILINE
)


def machine_code(game: str) -> bytes:
    """Optimising all the rules at once takes a fraction of the time of doing each in turn."""
    text, entry = translate(ruleset(game).game)
    module = llvm.parse_assembly(_CLEARING_FOR_A_CALL.sub(r"\1\2", text))
    for function in module.functions:
        if function.name == entry:
            function.name = ENTRY
        elif not function.is_declaration:
            function.linkage = llvm.Linkage.internal
            for attribute in ("noinline",) if RARE in function.name else ("alwaysinline",):
                function.add_function_attribute(attribute)
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # Nearly every loop runs a handful of times, and the dice defeat any guess at a branch.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    llvm.set_option("shipctl", "-x86-cmov-converter=false")
    llvm.set_option("shipctl", "-jump-is-expensive")
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def check_machine_code(game: str, code: bytes) -> None:
    """End the process unless the code plays the game's examples just as plain Python does."""
    faulthandler.dump_traceback_later(_CHECK_TIMEOUT_SECONDS, exit=True)
    rules = CompiledRules(code)
    with as_file(files("shipctl.ships") / game) as examples:
        engagements = load_fleet([examples], None, None).engagements
    if not engagements:
        sys.exit("the game has no example engagement to check the machine code with")
    for engagement in engagements:
        compiled = Arena(engagement, rules).play(0, _CHECKED_TRIALS)
        plain = Arena(engagement, None).play(0, _CHECKED_TRIALS)
        if compiled.totals != plain.totals:
            sys.exit(f'the machine code plays "{engagement.name}" differently from the rules')
