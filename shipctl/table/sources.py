"""A saved game's own copy of the .ship files that its engagement needs."""

import os
import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from shipctl.findings import Refusal, Source
from shipctl.language.parser import parse
from shipctl.language.syntax import Statement
from shipctl.language.words import quote, unquote
from shipctl.loading.files import absolute, is_listed
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import load_fleet
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import FILE_NAME
from shipctl.model.engagement import Engagement
from shipctl.table.orders import part_names

# A picture is no part of a fight, and players may well see the saved game.
_LEFT_OUT = ("image", "secret")


class Sources(NamedTuple):
    # Each file's text, by its path from the folder that holds them all.
    files: Mapping[str, str]
    # The engagement's name and file.
    engagement: str
    file: str
    # The file that `--campaign` named, if any.
    campaign: str | None


def copy_sources(fleet: Fleet, engagement: Engagement, campaign: Path | None) -> Sources:
    loaded = {
        definition.place.source.path: definition.place.source
        for definition in fleet.symbols.definitions.values()
    }
    home, pinned = engagement.place.source.path, campaign and absolute(campaign)
    if pinned not in loaded:
        # An unchanged campaign of the project's has stood in for it.
        pinned = None
    disk = Workspace()
    needed = _needed(loaded, [home, *filter(None, [pinned])], disk)
    used = {_target(path, use, disk) for path, written in needed.items() for use in _uses(written)}
    names = _names([*needed, *used])
    files = {
        names[path]: _edited(loaded[path], statements, engagement, names, disk)
        for path, statements in needed.items()
    }
    sources = Sources(files, engagement.name, names[home], names[pinned] if pinned else None)
    if not are_alike(load_sources(sources), engagement):
        raise Refusal("these files cannot be copied into a saved game: put them under one campaign")
    return sources


def load_sources(sources: Sources) -> Engagement:
    """Raises Unplayable if this release finds errors in them."""
    # No such folder is on the disk, so nothing there can take part.
    root = absolute(Path(os.sep, f"saved game {os.urandom(4).hex()}"))
    buffers = {root / name: text for name, text in sources.files.items()}
    pinned = root / sources.campaign if sources.campaign else None
    # A file may use whatever is named here, as it could when the game began.
    folders = {folder for path in buffers for folder in path.parents if folder.is_relative_to(root)}
    fleet = load_fleet([*sorted(folders), *buffers], pinned, None, buffers)
    if not buffers.keys() >= set(fleet.files):
        raise Refusal("the saved game uses a file that it does not hold")
    for engagement in fleet.playable().engagements_named(sources.engagement):
        if engagement.place.source.path == root / sources.file:
            return engagement
    raise Refusal(f'the saved game has no engagement "{sources.engagement}" in {sources.file}')


def are_alike(one: Engagement, other: Engagement, but_for: Collection[str] = ()) -> bool:
    """Whether they have the same house numbers, and ships with the same stats, parts and state.

    The ships of the sides in `but_for` need only have the same names.
    """
    return _figures(one, but_for) == _figures(other, but_for)


def _figures(engagement: Engagement, but_for: Collection[str]) -> list[object]:
    figures: list[object] = [*engagement.house.key_values]
    for ship in engagement.ships:
        side = engagement.sides[ship.side].name
        figures += (ship.name, side)
        if side in but_for:
            continue
        state = {slot: line.value for slot, line in ship.state.items()}
        figures += (dict(ship.vessel.stats), part_names(ship), state, ship.placement.damage)
    return figures


def _needed(
    loaded: Mapping[Path, Source], first: list[Path], disk: Workspace
) -> dict[Path, list[Statement]]:
    """These files, those that they use, and the campaigns over any of them."""
    campaigns = [path for path in loaded if path.name.lower() == FILE_NAME]
    needed: dict[Path, list[Statement]] = {}
    waiting = list(first)
    while waiting:
        if (path := waiting.pop()) in needed:
            continue
        needed[path] = parse(loaded[path], []) or []
        waiting += (campaign for campaign in campaigns if campaign.parent in path.parents)
        for target in (_target(path, use, disk) for use in _uses(needed[path])):
            waiting += [target] if target in loaded else (p for p in loaded if is_listed(p, target))
    return needed


def _uses(statements: Sequence[Statement]) -> list[Statement]:
    return [statement for statement in statements if statement.word == "use"]


def _target(file: Path, use: Statement, workspace: Workspace) -> Path:
    return absolute(workspace.follow(file.parent, unquote(use.tokens[-1])).path)


def _names(paths: Sequence[Path]) -> dict[Path, str]:
    """They keep their places among each other, and tell nothing of the folders above them."""
    parts = {path: ("".join(filter(str.isalnum, path.anchor)), *path.parts[1:]) for path in paths}
    levels = zip(*(own[:-1] for own in parts.values()), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, levels)))
    return {path: PurePosixPath(*own[shared:]).as_posix() for path, own in parts.items()}


def _edited(
    source: Source,
    statements: list[Statement],
    engagement: Engagement,
    names: Mapping[Path, str],
    disk: Workspace,
) -> str:
    """Without other engagements, pictures and secrets, and with each `use` naming the copy."""
    folder = posixpath.dirname(f"/{names[source.path]}")
    pieces: list[str] = []
    end = 0
    for statement in statements:
        is_ours = source.path == engagement.place.source.path and (
            statement.start == engagement.place.start
        )
        if statement.word == "use":
            target = f"/{names[_target(source.path, statement, disk)]}"
            edits = [(statement, f"use {quote(posixpath.relpath(target, folder))}")]
        elif statement.word == "engagement" and not is_ours:
            edits = [(statement, "")]
        else:
            edits = [(inner, "") for inner in _left_out(statement)]
        for replaced, text in edits:
            pieces += (source.text[end : replaced.start], text)
            end = replaced.end
    return "".join([*pieces, source.text[end:]])


def _left_out(statement: Statement) -> Iterator[Statement]:
    for inner in statement.block or ():
        if inner.word in _LEFT_OUT:
            yield inner
        else:
            yield from _left_out(inner)
