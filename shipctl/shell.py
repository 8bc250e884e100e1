"""A command as it has to be typed in the user's shell."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike, fspath

_NEEDS_NO_QUOTES_ON_WINDOWS = re.compile(r"--?[a-z-]+|[\w./\\][\w./\\:-]*")
# Between double quotes, cmd.exe and PowerShell agree on all but these.
_READ_DIFFERENTLY = re.compile(r'[$`"“”„]|\\$')


def command_line(*words: str | PathLike[str]) -> str:
    texts = [fspath(word) for word in words]
    return for_windows(texts) if sys.platform == "win32" else shlex.join(texts)


def for_windows(words: Sequence[str]) -> str:
    """One line for both cmd.exe and PowerShell if there is one, and else for the one in use."""
    # cmd.exe reads whatever is between two percent signs as a variable.
    if "".join(words).count("%") < 2 and not any(map(_READ_DIFFERENTLY.search, words)):
        quoted = _for_both
    else:
        quoted = _for_cmd if _started_from_cmd() else _for_powershell
    return " ".join(w if _NEEDS_NO_QUOTES_ON_WINDOWS.fullmatch(w) else quoted(w) for w in words)


def _for_both(word: str) -> str:
    return f'"{word}"'


def _for_cmd(word: str) -> str:
    """Percent signs go outside the quotes, so that what is between two is no variable's name."""
    # A program's own reading of its arguments halves the backslashes that come before a quote.
    pieces = (re.sub(r'(\\+)(?="|$)', r"\1\1", piece) for piece in word.split("%"))
    return "%".join('"' + piece.replace('"', '""') + '"' if piece else "" for piece in pieces)


def _for_powershell(word: str) -> str:
    """It takes curly quotes for straight ones."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _started_from_cmd() -> bool:
    from shellingham import detect_shell

    with suppress(OSError):
        name, _path = detect_shell()
        return bool(name == "cmd")
    return False
