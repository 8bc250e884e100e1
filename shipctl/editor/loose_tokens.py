"""The tokens of a text that need not parse."""

import re
from collections.abc import Iterator
from functools import cache

from shipctl.language.grammar import lark_parser
from shipctl.language.syntax import Token, new_token


@cache
def _token_pattern() -> re.Pattern[str]:
    """Looser than the grammar's tokens, which depend on what the parser expects."""
    string, comment, dice = (
        lark_parser().get_terminal(name).pattern.to_regexp()
        for name in ("STRING", "COMMENT", "DICE")
    )
    kinds = {
        "COMMENT": comment,
        "STRING": string,
        "OPEN_STRING": r'"""[\s\S]*|["“„”\'‘][^\n]*',
        "END": r"[\n;{}]",
        "NUMBER": rf"{dice}|[-+−$]?[0-9][0-9,_.]*[%°]?|[•●]+○*",
        "WORD": r"(?:[^\W\d]|\.)[\w.]*(?:-[^\W\d]\w*)*",
        "SIGN": r"[<>=!]=|\S",
    }
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items()))


def loose_tokens(text: str) -> Iterator[Token]:
    """Of any text at all."""
    for match in _token_pattern().finditer(text):
        yield new_token(str(match.lastgroup), match[0], match.start())
