"""Links the compiled rules once, at the end.

Left alone, Numba copies each function into every caller, and each caller into its callers, and
makes machine code of all the copies. That is nearly half of the time and of the memory.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary


@contextmanager
def rules_left_unlinked() -> Iterator[dict[Any, None]]:
    """Gives Numba's library for each rule that was called meanwhile, in the order of first use."""
    rules: dict[Any, None] = {}
    link = JITCodeLibrary.add_linking_library

    def link_unless_a_rule(caller: Any, called: Any) -> None:
        # Numba insists on linking its own functions. These names begin with their package's.
        if called in rules or any(
            function.name.startswith("_ZN7shipctl") for function in called.get_defined_functions()
        ):
            rules[called] = None
        else:
            link(caller, called)

    with patch.object(JITCodeLibrary, "add_linking_library", link_unless_a_rule):
        yield rules


def linked(first: Any, *others: Any) -> str:
    """Numba's libraries as one module of LLVM IR."""
    module = llvm.parse_assembly(first.get_llvm_str())
    for library in others:
        module.link_in(llvm.parse_assembly(library.get_llvm_str()))
    return str(module)
