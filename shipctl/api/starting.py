"""A new campaign folder."""

import json
import os
import re
from contextlib import ExitStack
from importlib import metadata
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from shipctl.api.checking import AnyPath
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.loading.files import ship_files
from shipctl.rulesets.ruleset import Ruleset

WORKFLOW = Path(".github", "workflows", "ships.yml")
# Nothing that YAML, a shell or GitHub's `${{ }}` would act on.
_URL = re.compile(r"(git\+)?(https|ssh)://[\w.~:/?#@!+,=%&-]+", re.ASCII)


def start_campaign(folder: AnyPath, ruleset: Ruleset[Any, Any], source: str | None) -> list[Path]:
    """Write a campaign, ships, an engagement and a workflow, unless any would replace a file.

    `source` is the URL that the workflow installs shipctl from.
    """
    from jinja2 import Template

    if source is not None and not _is_shareable(source):
        raise Refusal(
            "the source is a URL that pip can install from, such as git+https://…, "
            "with no password or token in it"
        )
    with as_file(files("shipctl.templates") / "init") as templates:
        contents = {
            Path(folder) / path.relative_to(templates / ruleset.name): path.read_text(
                encoding="utf-8"
            )
            for path in ship_files(templates / ruleset.name)
        }
        workflow = (templates / "workflow.yml.j2").read_text(encoding="utf-8")
    template = Template(workflow, keep_trailing_newline=True)
    contents[Path(folder) / WORKFLOW] = template.render(source=source)
    for path in contents:
        blocked = (p for p in path.parents if os.path.lexists(p) and not p.is_dir())
        if taken := path if os.path.lexists(path) else next(blocked, None):
            raise Refusal(f"{taken} is already there, so nothing was written")
    with ExitStack() as undo:
        for path, text in contents.items():
            # Half a campaign would stand in the way of the next try.
            undo.callback(path.unlink, missing_ok=True)
            write_whole(path, text.encode())
        undo.pop_all()
    return list(contents)


def installed_from() -> str | None:
    """Where pip got this copy, if that is somewhere that CI could reach too."""
    copies = metadata.distributions(name="shipctl")
    record = next(filter(None, (copy.read_text("direct_url.json") for copy in copies)), None)
    if record is None:
        return None
    origin = json.loads(record)
    url: str = origin["url"]
    if version := origin.get("vcs_info"):
        url = f"{version['vcs']}+{url}@{version['commit_id']}"
    if inner := origin.get("subdirectory"):
        url += f"#subdirectory={inner}"
    # A query is how a download link carries its token.
    return url if _is_shareable(url) and "?" not in url else None


def _is_shareable(url: str) -> bool:
    if not _URL.fullmatch(url):
        return False
    parts = urlsplit(url)
    return not parts.password and (not parts.username or parts.scheme.endswith("ssh"))
