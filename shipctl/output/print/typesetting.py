"""Running Typst on a filled template, for PDF, PNG or SVG."""

import json
import re
import unicodedata
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from threading import get_ident
from typing import Any, NamedTuple

import typst

from shipctl.findings import Refusal
from shipctl.output.print.templating import Template

FONTS = Path(str(files("fontpkg_fira_sans_condensed") / "files"))
_MARKED_PAGES = "(<ship-end>, <ship-back>).map(it => query(it).map(at => at.location().page()))"
_FONT_TEST = b"""
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: "Fira Sans", stretch: 75%)
#for character in sys.inputs.text.codepoints() { box(character); " " }
"""


class Typeset(NamedTuple):
    # A picture for each page, or the one PDF.
    files: list[bytes]
    # The pages that the template marked as a ship's last, and as its back.
    ship_ends: list[int]
    ship_backs: list[int]

    @property
    def pdf(self) -> bytes:
        (only,) = self.files
        return only


class Typesetter:
    """Typst can read only `folder`, where the pictures and its own earlier output are put."""

    def __init__(self, folder: Path, text: str, any_font: bool) -> None:
        self.folder = folder
        unusual = {c for c in set(text) if not c.isspace() and not " " <= c <= "~"}
        # The system's fonts are slow to list and differ between machines: only if they are needed.
        self._fonts = typst.Fonts(any_font, font_paths=[FONTS])
        self.unprintable = self._lacking(unusual)
        if self.unprintable and not any_font:
            self._fonts = typst.Fonts(font_paths=[FONTS])
            self.unprintable = self._lacking(self.unprintable)

    def _lacking(self, characters: set[str]) -> set[str]:
        """Typst draws a box for a character that no font has, and reports it only for PDF/A."""
        try:
            if characters:
                inputs = {"text": "".join(sorted(characters))}
                typst.compile(
                    _FONT_TEST, font_paths=self._fonts, sys_inputs=inputs, pdf_standards="a-2b"
                )
        except typst.TypstError as error:
            named = re.findall(r'the text `"(?:\\u\{(\w+)\}|(.))', error.diagnostic)
            return {typed or chr(int(code, 16)) for code, typed in named} & characters
        return set()

    def typeset(self, template: Template, context: Mapping[str, Any], **options: Any) -> Typeset:
        """Several threads may call this at once."""
        source = self.folder / f"filled-{get_ident()}.typ"
        source.write_text(template.fill(context), encoding="utf-8")
        compiler = typst.Compiler(source, root=self.folder, font_paths=self._fonts)
        try:
            made = compiler.compile(pdf_tags=False, **options)
        except typst.TypstError as error:
            at = re.search(rf"{source.name}:(?P<line>\d+):(?P<column>\d+)", error.diagnostic)
            place = str(template.path)
            if at:
                place = template.place_of(int(at["line"]), int(at["column"]), context)
            raise Refusal("; ".join([f"{place}: {error.message}", *error.hints])) from None
        assert made is not None
        ends, backs = json.loads(compiler.eval(_MARKED_PAGES))
        return Typeset([made] if isinstance(made, bytes) else made, ends, backs)


def describe(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()
