"""An order in the words of tactics, to the lines by which one ship could carry it out."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from shipctl.findings import Finding, Refusal, Severity, Source
from shipctl.language.parser import parse
from shipctl.language.schema import part_keys
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference
from shipctl.loading.planning import plan_lines
from shipctl.loading.tactics import read_tactics
from shipctl.model.crew import CrewMember
from shipctl.model.engagement import Engagement, Placed, PlannedLine
from shipctl.model.tactics import Aim, Instruction
from shipctl.rulesets import ruleset


def refuse_errors(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.severity is Severity.ERROR:
            raise Refusal("; ".join(filter(None, (finding.message, finding.help))))


def part_names(ship: Placed) -> list[str]:
    design = ship.vessel.design
    keys = part_keys(type(design)).values()
    parts = (part for key in keys for part in getattr(design, key.field))
    return [part.name for part in parts if not isinstance(part, CrewMember)]


def read_statement(text: str) -> Statement:
    findings: list[Finding] = []
    statements = parse(Source(Path("entry"), text), findings) or []
    refuse_errors(findings)
    if len(statements) != 1 or statements[0].block is not None:
        raise Refusal("give one entry at a time, without braces")
    return statements[0]


@lru_cache(maxsize=4096)
def plan_order(engagement: Engagement, ship: int, text: str) -> tuple[PlannedLine, ...]:
    """A line for each weapon; none if the ship lacks what it takes. A mistake is a Refusal."""
    placed, rules = engagement.ships[ship], ruleset(engagement.rules)
    findings: list[Finding] = []
    tactics = read_tactics("", [read_statement(text)], rules, findings)
    refuse_errors(findings)
    lines = plan_lines(placed.vessel, tactics, rules, findings)
    refuse_errors(findings)
    return tuple(
        line._replace(named=_named(engagement, placed.side, line.instruction)) for line in lines
    )


def _named(engagement: Engagement, side: int, instruction: Instruction) -> tuple[int, ...] | None:
    target, friendly = instruction.target, instruction.order.aim == Aim.ALLY
    if not isinstance(target, Reference):
        return None
    group = engagement.groups.get(target.folded, ())
    named = tuple(n for n in group if (engagement.ships[n].side == side) == friendly)
    if not named:
        raise Refusal(f'"{target.name}" is no {"ship of this side" if friendly else "enemy"}')
    return named
