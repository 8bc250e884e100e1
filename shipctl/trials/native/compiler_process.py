"""The compiler as a program: `python -P compiler_process.py GAME KEY`.

It prints the key and the machine code on one line, or ends with the reason why it cannot. In a
process of its own the compiler can be stopped at once, a crash harms nobody, and what it teaches
Numba reaches neither another game nor a program that uses shipctl.

It is run by its path, and imports shipctl only once it has settled which copy that will be.
"""

import gc
import os
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType


class _SourceLoader(SourceFileLoader):
    """Ignores cached bytecode, which can be older than the text that Numba is given."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class _ThisCopyFinder:
    """Imports the shipctl that this file is part of, even if another is installed."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not f"{name}.".startswith("shipctl."):
            return None
        spec = PathFinder.find_spec(name, path or [str(Path(__file__).parents[3])])
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.origin)
        return spec


def _end_with_the_parent() -> None:
    """The parent never writes to stdin, which closes when it ends, however it ends."""
    pipe = os.dup(0)
    # On Windows, loading a library waits for any thread that is reading the real stdin.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main(game: str, key: str) -> None:
    _end_with_the_parent()
    # Numba keeps nearly all that it makes, so looking for garbage only takes time.
    gc.disable()
    sys.meta_path.insert(0, _ThisCopyFinder())
    from shipctl.trials.native.machine_code import cache_key

    def require_the_parents_rules() -> None:
        if cache_key(game) != key:
            sys.exit("shipctl's files are not those that this program loaded; start it again")

    require_the_parents_rules()
    from shipctl.trials.native.compiler import check_machine_code, machine_code

    code = machine_code(game)
    # The files were read again for compiling, and may have been changed meanwhile.
    require_the_parents_rules()
    check_machine_code(game, code)
    print(f"\n{key} {code.hex()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
