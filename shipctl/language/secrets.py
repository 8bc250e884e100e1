"""Keeping the text of each `secret` out of findings and excerpts.

They are found in the text itself and not in its parse, since a faulty secret is the very line that
a finding would quote.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Place
from shipctl.suggestions import closest

# The findings that may quote text which could not be made sense of.
_QUOTING = (codes.SYNTAX, codes.BAD_VALUE, codes.UNKNOWN_KEY, codes.DUPLICATE, codes.UNKNOWN_NAME)
_QUOTE = "[\"'“„”‘]"
_STRING = r"""
    "{3}[\s\S]*?"{3} | "(?!"")[^"\r\n]*" | [“„”][^“”\r\n]*[”“]
  | ['‘](?:[^'’\r\n]|['’](?=\w))*+['’]
"""
_GAP = r"(?:[^\S\r\n]|[:=])"
# An open string is passed over to its line's end, so that no line is searched twice.
_NEXT = re.compile(
    rf"""(?P<string>{_STRING} | {_QUOTE}[^\r\n]*) | (?P<comment>(?:\#|//)[^\r\n]*)
       | \b(?P<word>s\w{{3,8}}|\w?ecrets?)\b""",
    re.VERBOSE | re.IGNORECASE,
)
# In a comment, or in a string that has run on because it lacks its closing quote.
_KEY_INSIDE = re.compile(rf"[;{{\r\n#/][^\S\r\n]*(secret){_GAP}+{_QUOTE}", re.IGNORECASE)
_BEFORE_QUOTE = re.compile(f"{_GAP}*{_QUOTE}")
_SOUND_VALUE = re.compile(rf"{_GAP}*({_STRING})(?=[^\S\r\n]*(?:[;}}\r\n\#]|//|\Z))", re.VERBOSE)
_STATEMENT_START = re.compile(r"(?:\A|[;{\r\n])[^\S\r\n]*\Z")
_BLOCK_END = re.compile(r"[\r\n][^\S\r\n]*\}")


class _Secret(NamedTuple):
    # Offsets: of its key, and of the text to hide.
    key: int
    start: int
    end: int
    # If not, where it ends is unknown, and so the rest of its block is hidden.
    sound: bool


@lru_cache(maxsize=8)
def _secrets_in(text: str) -> list[_Secret]:
    found, position = [], 0
    while match := _NEXT.search(text, position):
        position = match.end()
        if match["word"]:
            if not _is_key(text, match):
                continue
            secret = _secret_after(text, *match.span())
        elif inside := _KEY_INSIDE.search(text, *match.span()):
            secret = _secret_after(text, *inside.span(1))
            if match["comment"]:
                secret = _Secret(secret.key, secret.start, match.end(), sound=True)
        else:
            continue
        found.append(secret)
        has_closing_quote = secret.sound and not match["comment"]
        position = secret.end + 1 if has_closing_quote else secret.end
    return found


def _is_key(text: str, word: re.Match[str]) -> bool:
    """A slip such as `secert` counts too, since it is read as meant."""
    if _BEFORE_QUOTE.match(text, word.end()):
        return closest(word[0], ["secret"]) is not None
    before = text[max(0, word.start() - 200) : word.start()]
    return word[0].lower() == "secret" and bool(_STATEMENT_START.search(before))


def _secret_after(text: str, key: int, key_end: int) -> _Secret:
    if value := _SOUND_VALUE.match(text, key_end):
        return _Secret(key, value.start(1) + 1, value.end(1) - 1, sound=True)
    block_end = _BLOCK_END.search(text, key_end)
    return _Secret(key, key_end, block_end.start() if block_end else len(text), sound=False)


def masked(text: str) -> str:
    """The text with `*` for each character of a secret, so that lines and columns still agree."""
    pieces: list[str] = []
    done = 0
    for secret in _secrets_in(text):
        pieces += (
            text[done : secret.start],
            re.sub(r'[^\r\n"]', "*", text[secret.start : secret.end]),
        )
        done = secret.end
    return "".join([*pieces, text[done:]])


@lru_cache(maxsize=8)
def masked_lines(text: str) -> list[str]:
    return masked(text).split("\n")


def without_secrets(findings: Iterable[Finding]) -> Iterator[Finding]:
    """All that is said of a faulty secret becomes one finding, which quotes none of it."""
    reported = set()
    for finding in findings:
        source, start = finding.place.source, finding.place.start
        secrets = _secrets_in(source.text) if finding.code in _QUOTING else []
        after = bisect_right(secrets, start, key=lambda secret: secret.key)
        if after and not (secret := secrets[after - 1]).sound and start <= secret.end:
            place = Place(source, secret.key, secret.start)
            if place not in reported:
                reported.add(place)
                help = 'write it as: secret "text"; only """…""" can hold quotes or span lines'
                yield finding.code.at(place, "a secret is one text in quotes", help)
        elif any(
            source.text[s.start - 1 : s.end] in finding.help for s in secrets[after : after + 1]
        ):
            yield finding._replace(help=finding.code.remedy)
        else:
            yield finding
