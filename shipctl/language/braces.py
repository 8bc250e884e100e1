"""Guessing, from a file's layout, where the blocks that are never closed were meant to end."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

import lark

from shipctl.findings import Finding, Place, Source
from shipctl.language import syntax_errors

_STEPS = {"LBRACE": 1, "RBRACE": -1}
_DECLARATION = re.compile(r'(ship|engagement|campaign|use)\b|tactics\s*"[^"\n]*"\s*\{', re.I)


@dataclass
class _OpenBlock:
    brace: Place
    # That of the line on which it opens.
    indent: int
    # Whether its statements start beside its brace or further in, so that indentation is a guide.
    indented: bool = False


def supplied_token(kind: str, offset: int, text: str = "") -> lark.Token:
    """A token that the lexer did not give."""
    return lark.Token(kind, text, start_pos=offset, end_pos=offset + len(text))


def close_blocks(source: Source, tokens: list[lark.Token]) -> tuple[list[lark.Token], Finding]:
    """The tokens with each missing `}` supplied, and a finding for the first of those.

    A supplied brace has no text. It stands just before the line that follows its block.
    """
    depths = list(accumulate(_STEPS.get(token.type, 0) for token in tokens))
    # How many blocks can be closed ahead of each token, without leaving a later `}` over.
    spare = list(accumulate(reversed(depths), min))[::-1]
    closed: list[lark.Token] = []
    blocks: list[_OpenBlock] = []
    findings: list[Finding] = []
    indent = 0

    def close(offset: int, next_line: int | None) -> None:
        brace = blocks.pop().brace
        findings.append(syntax_errors.unclosed(brace, None if blocks else next_line))
        closed.extend((supplied_token("RBRACE", offset), supplied_token("_END", offset)))

    for index, (previous, token) in enumerate(pairwise([supplied_token("_END", 0, "\n"), *tokens])):
        start = token.start_pos or 0
        starts_line = previous.type == "_END" and previous.startswith("\n")
        if token.type != "_END":
            if starts_line:
                indent = len(previous.value[1:].expandtabs(4))
            if previous.type == "LBRACE" or (blocks and indent > blocks[-1].indent):
                blocks[-1].indented = True
            while starts_line and spare[index] > len(findings) and token.type != "LBRACE":
                if not _ends_before(blocks, token, indent):
                    break
                close(previous.start_pos or 0, Place(source, start, start).line)
        if token.type == "LBRACE":
            blocks.append(_OpenBlock(Place(source, start, start + 1), indent))
        elif token.type == "RBRACE":
            blocks.pop()
        closed.append(token)
    while blocks:
        close(len(source.text), None)
    return closed, findings[0]


def _ends_before(blocks: list[_OpenBlock], token: lark.Token, indent: int) -> bool:
    """Whether the innermost block ends above the line that `token` starts."""
    block = blocks[-1]
    if token.type == "RBRACE" or indent != block.indent:
        return indent < block.indent
    declares = _DECLARATION.match(block.brace.source.text, token.start_pos or 0)
    return block.indented or (len(blocks) == 1 and declares is not None)
