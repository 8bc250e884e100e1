"""Keeping the direction of a user's text from changing the order of the words around it."""

import re
from collections.abc import Callable, Iterable

# Embeddings, overrides and isolates, each of which acts on all that follows it in its paragraph.
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")
# The blocks of Unicode that run from right to left, and the mark that counts as such a letter.
_LETTER = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

# Each sets right-to-left text apart. The second is for terminals and Markdown, which take no
# controls: its left-to-right mark keeps a number that follows from joining the text.
ISOLATED = "\u2068{}\u2069"
MARKED = "{}\u200e"


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def can_reorder(text: str) -> bool:
    return not text.isascii() and bool(_CONTROL.search(text) or re.search(_LETTER, text))


def marked(text: str) -> str:
    """A user's text, made fit to have numbers after it on its line."""
    text = without_controls(text)
    return MARKED.format(text) if can_reorder(text) else text


def containing(form: str, typed: Iterable[str] = ()) -> Callable[[str], str]:
    """A function that drops controls, and puts each right-to-left part of a text in `form`.

    Each of `typed` is one part, with its digits and punctuation.
    """
    parts = sorted(filter(can_reorder, set(map(without_controls, typed))), key=len, reverse=True)
    pattern = re.compile("|".join([*map(re.escape, parts), f"{_LETTER}+(?: +{_LETTER}+)*"]))
    return lambda text: pattern.sub(lambda found: form.format(found[0]), without_controls(text))
