"""Filling a card template, in which whatever `{{ }}` prints stays text."""

import json
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError, pass_context
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from shipctl.findings import Refusal
from shipctl.output import markdown
from shipctl.output.data.documents import plain

BUILT_IN = Path(str(files("shipctl.templates") / "cards"))
_LINE_MARK = re.compile("\0([^\0]*)\0([^\0]*)")


def _typst_text(text: str) -> str:
    """Typst reads `\\u{23}` as that character both in markup and between quotes."""
    return re.sub(r"[^\w ]|_|(?<![^ ]) ", lambda found: f"\\u{{{ord(found[0]):x}}}", text)


def _typst_data(value: Any) -> Markup:
    text = json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))
    return Markup('json(bytes("' + text.replace("\\", "\\\\").replace('"', '\\"') + '"))')


_ESCAPES: dict[str, Callable[[str], str]] = {
    "typ": _typst_text,
    "html": escape,
    "md": lambda text: markdown.escape(text).replace("\n", "<br>"),
}


class _LineMarks(Extension):
    """Starts each line of the output with the place in the templates that it came from."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                lines = enumerate(token.value.split("\n"), token.lineno)
                marked = (f"\0{stream.filename}:{number}\0{line}" for number, line in lines)
                token = Token(token.lineno, "data", "\n".join(marked))
            yield token


class _ReportingLoader(FileSystemLoader):
    def __init__(self, folders: list[Path], on_read: Callable[[Path], object]) -> None:
        super().__init__(folders, encoding="utf-8-sig")
        self._on_read = on_read

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        text, file, is_current = super().get_source(environment, template)
        self._on_read(Path(file))
        return text, file, is_current


class Template:
    """What it includes is looked for beside it, and then among the built-in templates."""

    def __init__(self, path: Path, language: str, on_read: Callable[[Path], object]) -> None:
        """`on_read` is told of this file, and of each that it includes."""

        # Without the context, Jinja would escape a constant for HTML before this saw it.
        @pass_context
        def finalize(context: object, value: Any) -> Any:
            if isinstance(value, int | float | Markup):
                return value
            return Markup(_ESCAPES[language]("" if value is None else str(value)))

        self.path = path
        self._environment = Environment(
            loader=_ReportingLoader([path.parent, BUILT_IN], on_read),
            # So that a macro's output is known to be markup, and is not escaped again.
            autoescape=True,
            finalize=finalize,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters |= {"typst": _typst_data, "thousands": "{:,}".format}

    def fill(self, context: Mapping[str, Any]) -> str:
        try:
            return self._environment.get_template(self.path.name).render(context)
        except TemplateSyntaxError as error:
            raise Refusal(f"{error.filename}:{error.lineno}: {error.message}") from None
        except Exception as error:
            # A template is a program, and can raise anything. Jinja puts its lines in the stack.
            stack = traceback.extract_tb(error.__traceback__)
            inside = [frame for frame in stack if not frame.filename.endswith((".py", ">"))]
            place = f"{inside[-1].filename}:{inside[-1].lineno}" if inside else self.path
            raise Refusal(f"{place}: {type(error).__name__}: {error}") from None

    def place_of(self, line: int, column: int, context: Mapping[str, Any]) -> str:
        """The template's file and line behind a place in its output."""
        marking = self._environment.overlay(extensions=[_LineMarks], cache_size=0)
        lines = marking.get_template(self.path.name).render(context).split("\n")
        place, passed = str(self.path), 0
        for mark, text in _LINE_MARK.findall(lines[:line][-1]):
            if passed <= column:
                place = mark
            passed += len(text)
        return place
