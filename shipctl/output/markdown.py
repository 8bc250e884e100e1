"""Markdown in which a user's text stays text."""

import re

from shipctl.output.text import inert

# Just before a mark anywhere in a line, one that would start a list, or one that would make a link.
_MARKUP = re.compile(
    r"(?=[\\`*_\[\]<>|~&$#{}@])|^ *(?=[-+=])|^ *\d+(?=[.)])|(?=://)|www(?=\.)", re.M
)


def escape(text: str) -> str:
    return inert(_MARKUP.sub(r"\g<0>\\", text))
