"""PDF, PNG and SVG: a job typeset in parts, and the parts put together as files."""

import io
import os
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from shipctl.findings import Refusal
from shipctl.output.print.job import Job
from shipctl.output.print.paper import Backs, Card, Face, Layout, impose
from shipctl.output.print.templating import BUILT_IN
from shipctl.output.print.typesetting import Typeset, Typesetter, describe
from shipctl.output.profile import Profile
from shipctl.output.profile_text import all_text

# Typst keeps its last ten documents in memory, so a long job is typeset in small parts.
_SHIPS_AT_ONCE = {Layout.CARD: 13, Layout.SHEET: 4}
_MOST_THREADS = 4
_METRES_AN_INCH = 0.0254
# The signature and the IHDR chunk, which come before any other.
_PNG_HEADER_BYTES = 33


class Printed(NamedTuple):
    contents: dict[Path, bytes]
    files_read: set[Path]
    warnings: Sequence[str] = ()


def typeset_job(job: Job) -> Printed:
    names = {all_text(ship): ship.name for ship in job.ships}
    typesetter = Typesetter(job.scratch, "".join(names), any_font=job.options.template is not None)
    warnings = []
    for text, name in names.items():
        if lacking := sorted(typesetter.unprintable.intersection(text)):
            listed = ", ".join(f"{character} ({describe(character)})" for character in lacking)
            warnings.append(f'"{name}": no font on this system has {listed}; install one that does')
    if job.format == "pdf":
        contents = {job.out: _pdf(job, typesetter)}
    else:
        contents = dict(_numbered_files(job, typesetter))
        if len(contents) == 1:
            (only,) = contents.values()
            contents = {job.out: only}
    return Printed(contents, job.files_read, warnings)


def _typeset_parts(
    job: Job, typesetter: Typesetter, parts: Sequence[Sequence[Profile]], **options: Any
) -> list[Typeset]:
    template = job.template()

    def typeset(ships: Sequence[Profile]) -> Typeset:
        return typesetter.typeset(template, job.context(ships), **options)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        return list(threads.map(typeset, parts))


def _numbered_files(job: Job, typesetter: Typesetter) -> Iterator[tuple[Path, bytes]]:
    """The ship's number keeps the files apart; its name is only there to be read."""
    singly = [[ship] for ship in job.ships]
    parts = _typeset_parts(job, typesetter, singly, format=job.format, ppi=job.options.dpi)
    digits = len(str(len(job.ships)))
    for number, (ship, part) in enumerate(zip(job.ships, parts, strict=True), 1):
        for page, content in enumerate(part.files, 1):
            words = [job.out.stem, f"{number:0{digits}}", _slug(ship.name)]
            if page > 1:
                words.append(str(page))
            if job.format == "png":
                content = _with_resolution(content, job.options.dpi)
            yield job.out.with_stem("-".join(filter(None, words))), content


def _with_resolution(png: bytes, dpi: int) -> bytes:
    """So that it prints at true size. Saving it again with Pillow would double the time."""
    from PIL.PngImagePlugin import putchunk

    dots_a_metre, buffer = round(dpi / _METRES_AN_INCH), io.BytesIO()
    putchunk(buffer, b"pHYs", struct.pack(">II?", dots_a_metre, dots_a_metre, True))
    return png[:_PNG_HEADER_BYTES] + buffer.getvalue() + png[_PNG_HEADER_BYTES:]


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].rstrip("-")


def _pdf(job: Job, typesetter: Typesetter) -> bytes:
    """The template draws each card once, on a page; those pages are then laid out on the paper."""
    step = _SHIPS_AT_ONCE[job.options.layout]
    groups = [job.ships[start : start + step] for start in range(0, len(job.ships), step)]
    cards: list[Card] = []
    for number, part in enumerate(_typeset_parts(job, typesetter, groups)):
        if not part.ship_ends:
            # A template that lays out its own paper.
            return typesetter.typeset(job.template(), job.context(job.with_copies())).pdf
        file = f"{number}.pdf"
        (job.scratch / file).write_bytes(part.pdf)
        for ships_cards in _cards_by_ship(job, part, file):
            cards += ships_cards * job.options.copies
    pages = list(impose(cards, job.grid, job.options.backs, job.options.back_shift))
    beside = job.template_path.with_name("paper.typ.j2")
    paper = job.template(beside if beside.is_file() else BUILT_IN / beside.name)
    pdf = typesetter.typeset(paper, job.context(()) | {"pages": pages}).pdf
    uses = Counter(image for ships in groups for image in {ship.image for ship in ships} if image)
    return _without_repeats(pdf) if any(count > 1 for count in uses.values()) else pdf


def _cards_by_ship(job: Job, part: Typeset, file: str) -> Iterator[list[Card]]:
    backed = job.options.backs is not Backs.NONE
    if backed and part.ship_backs != [last + 1 for last in part.ship_ends]:
        missing = "a page marked <ship-back> after each <ship-end>"
        raise Refusal(f"{job.template_path}: --backs needs {missing}")
    first = 1
    for last in part.ship_ends:
        back = Face(file, last + 1) if backed else None
        yield [Card(Face(file, page), back) for page in range(first, last + 1)]
        first = (back.page if back else last) + 1


def _without_repeats(pdf: bytes) -> bytes:
    """Each part brings its own copy of a picture that its ships share with another part's."""
    from pypdf import PdfWriter

    writer, buffer = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    # Objects are equal only once all that they refer to has been merged. A picture refers to its
    # color space, and that to its profile.
    for _ in ("profile", "color space", "transparency", "picture"):
        writer.compress_identical_objects()
    writer.write(buffer)
    return buffer.getvalue()
