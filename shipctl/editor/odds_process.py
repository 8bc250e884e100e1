"""The process that `odds.py` starts. It reads a question as JSON, and prints one line."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from shipctl import limits
from shipctl.api.comparing import batch
from shipctl.editor.projects import Check, Project
from shipctl.findings import Refusal, Unplayable
from shipctl.loading.parses import Parses
from shipctl.output import batch_report
from shipctl.output.figures import earned, percent
from shipctl.trials.runner import cores


def answer(question: dict[str, Any]) -> str:
    file = Path(question["file"])
    project = Project(Path(question["folder"]), question["with_subfolders"])
    texts = {Path(path): text for path, text in question["texts"].items()}
    fleet = Check(project, [file], texts, Parses()).fleet.playable()
    # One core is left to the editor. The odds are the same on any number.
    jobs = min(max(1, cores() - 1), limits.JOBS)
    engagement = fleet.engagement(question["engagement"])
    result = batch(engagement, question["trials"], jobs=jobs, on_progress=_exit_if_server_is_gone)
    endings = batch_report.endings(result)
    decimals = earned(interval for _, _, interval in endings)
    rates = (f"{name} {percent(count / result.trials, decimals)}" for name, count, _ in endings)
    failed = (f"; fails: {verdict.text}" for verdict in result.expectations if not verdict.passed)
    return f"{', '.join(rates)} ({batch_report.subtitle(result)}){''.join(failed)}"


def _exit_if_server_is_gone(played: int) -> None:
    """A server that was killed could not stop this process, but its end of the pipe is closed."""
    try:
        os.write(sys.stdout.fileno(), b" ")
    except OSError:
        os._exit(1)


def main() -> int:
    try:
        line, code = answer(json.load(sys.stdin)), 0
    except Refusal as refusal:
        line, code = str(refusal), 1
    except Unplayable as unplayable:
        line, code = str(next(f for f in unplayable.findings if f.blocks_play)), 1
    sys.stdout.buffer.write(line.encode(errors="replace"))
    return code


if __name__ == "__main__":
    sys.exit(main())
