"""The help for an unknown word: "did you mean", or else the choices."""

from collections.abc import Iterable
from functools import lru_cache

# The most that a finding's help lists.
_MOST_KEYWORDS_LISTED = 10
_MOST_NAMES_LISTED = 40


class Suggestion(str):
    """A help that asks "did you mean", and knows what to put at its finding's place."""

    meant: str
    # Whether that is a name, and so needs quotes.
    quoted: bool


def did_you_mean(meant: str, quote: str = "`", more: str = "", whole: str = "") -> Suggestion:
    """`whole` is for a place that takes more than the word which was meant."""
    help = Suggestion(f"did you mean {quote}{meant}{quote}? {more}".rstrip().replace("\n", " "))
    help.meant, help.quoted = whole or str(meant), quote == '"'
    return help


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    return _closest(word, tuple(known))


@lru_cache(maxsize=64)
def _closest(word: str, known: tuple[str, ...]) -> str | None:
    from difflib import get_close_matches

    by_folded = {option.casefold(): option for option in known}
    matches = get_close_matches(word.casefold()[:80], by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], quote: str = "`") -> str:
    """The help for an unknown word: the nearest known one, or else the choices."""
    options = list(known)
    if match := closest(word, options):
        return did_you_mean(match, quote)
    if not options:
        return "there is none to choose from"
    listed = ", ".join(f"{quote}{option}{quote}" for option in options[:_MOST_NAMES_LISTED])
    return f"choose from {listed}{', …' if len(options) > _MOST_NAMES_LISTED else ''}"


def suggest_keyword(word: str, known: Iterable[str]) -> str:
    """As `suggest`, for the language's own words, of which a long list would help nobody."""
    from difflib import get_close_matches

    options = list(known)
    if len(options) <= _MOST_KEYWORDS_LISTED or closest(word, options):
        return suggest(word, options)
    help = "`shipctl rules` lists what can be written here"
    if alike := get_close_matches(word.casefold()[:80], options, n=3, cutoff=0.5):
        return f"the nearest: {', '.join(f'`{option}`' for option in alike)}; {help}"
    return help
