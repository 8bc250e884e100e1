"""`render`: ships to the files that hold their cards or sheets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.model.vessel import Vessel
from shipctl.output.overwriting import refuse_to_replace_any
from shipctl.output.print.forking import call_with_typst
from shipctl.output.print.job import Job
from shipctl.output.print.options import Options
from shipctl.output.print.templating import BUILT_IN
from shipctl.output.print.typst_formats import Printed, typeset_job


def print_ships(
    ships: Sequence[Vessel[Any, Any]],
    out: Path,
    options: Options,
    inputs: frozenset[Path],
    warn: Callable[[str], object],
) -> list[Path]:
    """Nothing is written until all of it has been made. No output may replace one of `inputs`."""
    _check_outputs([out], inputs)
    with TemporaryDirectory() as scratch:
        job = Job(ships, out, options, Path(scratch))
        printed = call_with_typst(typeset_job, job) if job.language == "typ" else _fill(job)
    for warning in printed.warnings:
        warn(warning)
    return _write_all(printed.contents, inputs | printed.files_read)


def export_templates(folder: Path) -> list[Path]:
    copies = {folder / path.name: path.read_bytes() for path in sorted(BUILT_IN.glob("*.j2"))}
    for path, content in copies.items():
        if path.is_file() and path.read_bytes() != content:
            raise Refusal(f"{path} is there already, and differs from ours: name another folder")
    return _write_all(copies, inputs=())


def _fill(job: Job) -> Printed:
    text = job.template().fill(job.context(job.with_copies()))
    return Printed({job.out: text.encode()}, job.files_read)


def _check_outputs(paths: Collection[Path], inputs: Collection[Path]) -> None:
    refuse_to_replace_any(paths, inputs)
    for path in filter(Path.is_dir, paths):
        raise Refusal(f"{path} is a folder: name a file in it")


def _write_all(contents: Mapping[Path, bytes], inputs: Collection[Path]) -> list[Path]:
    """If any of the files is refused, none is written."""
    _check_outputs(contents, inputs)
    for path, content in contents.items():
        write_whole(path, content)
    return list(contents)
