"""Stat cards as a PDF."""

import json
from pathlib import Path
from typing import Any

import typst
from jinja2 import Environment, PackageLoader

from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.model.vessel import Vessel
from shipctl.output.data import plain
from shipctl.rulesets import ruleset


def print_cards(ships: list[Vessel[Any, Any]], out: Path) -> list[Path]:
    if out.suffix.lower() != ".pdf":
        raise Refusal("the output must be a .pdf")
    templates = Environment(loader=PackageLoader("shipctl.templates", ""))
    source = templates.get_template("cards.typ.j2").render()
    data = [{"name": s.name, "block": plain(ruleset(s.rules).stat_block(s))} for s in ships]
    pdf: Any = typst.compile(source.encode(), sys_inputs={"ships": json.dumps(data)})
    write_whole(out, pdf)
    return [out]
