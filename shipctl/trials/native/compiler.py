"""Compiles the very functions that `fight` runs: `python -m shipctl.trials.native.compiler GAME`.

It writes an object file to stdout. As a process of its own it can be interrupted at once, and what
it teaches Numba reaches neither another game nor a program that uses shipctl.
"""

import sys
from typing import Any

import llvmlite.binding as llvm

from shipctl.combat.fight import Game
from shipctl.rulesets import ruleset
from shipctl.trials.native.machine_code import ENTRY, target_machine
from shipctl.trials.native.translation import RARE, translate


def machine_code(game: Game[Any, Any]) -> bytes:
    """Optimising all the rules at once takes a fraction of the time of doing each in turn."""
    text, entry = translate(game)
    module = llvm.parse_assembly(text)
    for function in module.functions:
        if function.name == entry:
            function.name = ENTRY
        elif not function.is_declaration:
            function.linkage = llvm.Linkage.internal
            for attribute in ("noinline", "cold") if RARE in function.name else ("alwaysinline",):
                function.add_function_attribute(attribute)
    machine = target_machine()
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    # Nearly every loop runs a handful of times, and the dice defeat any guess at a branch.
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    llvm.set_option("shipctl", "-x86-cmov-converter=false")
    llvm.set_option("shipctl", "-jump-is-expensive")
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    sys.stdout.buffer.write(machine_code(ruleset(sys.argv[1]).game))
