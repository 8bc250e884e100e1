"""A reference as text for a terminal."""

from collections.abc import Iterable
from textwrap import fill, indent

from shipctl.findings import Code
from shipctl.output.reference import Section
from shipctl.output.text import Paint

_PAGE_WIDTH = 100
# A form that is longer has its help on the next line.
_FORM_WIDTH = 26


def _wrap(text: str, margin: str = "") -> str:
    return fill(
        text, _PAGE_WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )


def explanation(code: Code, paint: Paint) -> str:
    lines = [
        paint(code.name, "bold") + f" ({code.severity})",
        _wrap(code.rule),
        _wrap(f"Remedy: {code.remedy}"),
    ]
    if code.playable:
        lines.append("The ship still fights and prints, with a mark on its card.")
    return "\n\n".join(lines) + "\n"


def as_text(title: str, shown: Iterable[Section], paint: Paint) -> str:
    lines = [paint(title, "bold")]
    for section in shown:
        lines += ["", paint(section.title, "bold", "cyan")]
        if section.source:
            lines += indent(section.source, "  ").splitlines()
            continue
        column = 4 + min(_FORM_WIDTH, max(len(entry.form) for entry in section.entries))
        for _, form, help, detail in section.entries:
            if detail and detail != "a number":
                labelled = section.detail == "default" and detail != "required"
                help += f" [default: {detail}]" if labelled else f" [{detail}]"
            help = _wrap(help, " " * column)
            long = len(form) > _FORM_WIDTH
            lines.append(f"  {form}" + (f"\n{help}" if long else help[len(form) + 2 :]))
    return "\n".join(lines) + "\n"
