"""A file's change as a patch that `git apply` and `patch` accept, and the colors of a diff."""

import os
import re
from difflib import unified_diff

from shipctl.output.text import Paint

_COLORS = {"+": ("green",), "-": ("red",), "@": ("cyan",)}


def as_patch(name: str, before: str, after: str) -> str:
    # With `./` it suits `git apply`, `patch -p0` and `patch -p1`. A tab ends a name with spaces.
    name = os.path.join(".", name).replace(os.sep, "/")
    if " " in name:
        name += "\t"
    old, new = (re.findall(r".*\n|.+", text) for text in (before, after))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in unified_diff(old, new, name, name)
    )


def painted_line(line: str, paint: Paint) -> str:
    return paint(line, *_COLORS.get(line[0], ()))
