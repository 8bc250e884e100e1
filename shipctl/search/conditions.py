"""The condition of `--until` or the figure of `--maximize`, as an engagement's expectation."""

from dataclasses import replace
from pathlib import Path

from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import NoSuchKey, read_entry
from shipctl.findings import Finding, Refusal
from shipctl.language.schema import keys_of


def expecting(
    engagement: EditableEngagement, option: str, condition: str | None, keep_own: bool = False
) -> EditableEngagement:
    """The engagement with a condition from the command line as its last expectation."""
    scene = engagement.scenario.scene
    expectations = scene.expectations if keep_own else ()
    if condition is not None:
        try:
            entry = read_entry(keys_of(type(scene))["expect"], f"expect {condition}", Path(option))
        except Refusal:
            example = 'win("Crew") > 70%' if keep_own else 'win("Crew") - destroyed("Kestrel")'
            raise Refusal(f"{option} cannot be read: write it as in '{example}'") from None
        expectations = (*expectations, entry.value)
    changed = engagement.expecting(expectations)
    findings: list[Finding] = []
    arranged = changed.arrange(findings)
    if arranged is None:
        error = next(finding for finding in findings if finding.blocks_play)
        raise NoSuchKey(f"{option}: {error.message}: {error.help}")
    return replace(changed, earlier=arranged)
