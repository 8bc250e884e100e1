"""What a POSIX shell and terminal do for a program, and on Windows it has to do for itself."""

import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator

from shipctl.loading.files import is_ship_file

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def expanded(arguments: Iterable[str]) -> Iterator[str]:
    """With `~` and wildcards replaced.

    Typer would do this too, but would also take `$`, `%`, `~` and `[` in a ship's name for its own.
    """
    for typed in arguments:
        argument = os.path.expanduser(typed) if re.match(r"~($|[/\\])", typed) else typed
        has_wildcard = "*" in argument or ("?" in argument and is_ship_file(argument))
        matches = glob.glob(argument.replace("[", "[[]"), recursive=True) if has_wildcard else []
        yield from sorted(matches) or [argument]


if sys.platform == "win32":
    import msvcrt
    from ctypes import byref, windll, wintypes

    def _handle(descriptor: int) -> wintypes.HANDLE:
        return wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))

    def console_mode(descriptor: int) -> int | None:
        """None if it is not a console."""
        mode = wintypes.DWORD()
        is_console = windll.kernel32.GetConsoleMode(_handle(descriptor), byref(mode))
        return mode.value if is_console else None

    def enable_escape_codes(descriptor: int) -> bool:
        """Whether the console will now act on them, and not print them."""
        mode = (console_mode(descriptor) or 0) | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(windll.kernel32.SetConsoleMode(_handle(descriptor), mode))
