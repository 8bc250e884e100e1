"""Text to statements. One run finds all of a file's syntax errors."""

from typing import Any

from shipctl.findings import Finding, Mistake, Source
from shipctl.language import syntax_errors
from shipctl.language.syntax import Braces, Node, Statement, Token, new_token, own_token, place_of


def parse(source: Source, findings: list[Finding]) -> list[Statement] | None:
    """The file's statements, or None if its braces or its depth leave no shape to read."""
    # Imported here, so that a command that reads no file does not wait for Lark.
    from shipctl.language.recovery import RecoveringParser

    try:
        parsed = RecoveringParser(source, findings).run()
    except Mistake as mistake:
        findings.append(mistake.finding)
        return None
    misshapen: list[Finding] = []
    statements = _body(source, parsed, misshapen)
    # With a brace unpaired, a block that belongs to nothing may only follow from that.
    if not any(statement.unclosed for statement in statements):
        findings += misshapen
    return statements


def tokens_of(source: Source) -> list[Token]:
    """Every token but the comments, of a file that has no syntax error."""
    from shipctl.language.recovery import RecoveringParser

    parser = RecoveringParser(source, [])
    parser.run()
    return list(map(own_token, parser.tokens))


def _body(source: Source, parsed: list[Any], findings: list[Finding]) -> list[Statement]:
    statements: list[Statement] = []
    for parts in parsed:
        if not isinstance(parts, Braces):
            statements.append(_statement(source, parts, findings))
            continue
        # A block that stands alone belongs to the statement above it.
        if not statements or statements[-1].block is not None:
            brace = new_token("BROKEN", "{", parts.start)
            findings.append(syntax_errors.orphan(place_of(source, brace)))
            statements.append(Statement(source, [brace]))
        _attach(statements[-1], parts, findings)
    return statements


def _statement(source: Source, parts: list[Any], findings: list[Finding]) -> Statement:
    statement = Statement(source, [])
    for part in parts:
        if type(part) is Braces:
            _attach(statement, part, findings)
        elif type(part) is Node:
            statement.expression, statement.end = part, part.end
        else:
            statement.tokens.append(own_token(part))
            statement.end = part.end_pos
    expression = statement.expression
    if expression and (slashes := syntax_errors.doubled_slash(source, expression.end)):
        findings.append(slashes)
        statement.tokens = [new_token("BROKEN", statement.tokens[0], statement.start)]
    return statement


def _attach(statement: Statement, braces: Braces, findings: list[Finding]) -> None:
    source = statement.source
    statement.block, statement.end = _body(source, braces.statements, findings), braces.end
    if braces.unclosed or any(inner.unclosed for inner in statement.block):
        # Any line may be in the wrong block, so readers must treat the block as incomplete.
        statement.unclosed = True
        lost = new_token("BROKEN", "", braces.end)
        statement.block.append(Statement(source, [lost], end=braces.end))
