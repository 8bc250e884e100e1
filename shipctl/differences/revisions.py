"""The .ship files of a Git revision. Git is only asked to read, so nothing of a user's changes."""

import io
import os
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from shipctl import codes
from shipctl.findings import Refusal, Source
from shipctl.loading.files import absolute, is_listed, is_repository, is_ship_file
from shipctl.loading.reading import decode, file_mistake
from shipctl.loading.workspace import Workspace, names_by_folder

_LINK, _SUBMODULE = b"120000", b"160000"


def _git(folder: Path, *arguments: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    try:
        return subprocess.run(["git", *arguments], cwd=folder, input=given, capture_output=True)
    except FileNotFoundError:
        raise Refusal("Git is not installed: compare with a folder, by --base FOLDER") from None


def _output(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    done = _git(folder, *arguments, given=given)
    if done.returncode:
        raise Refusal(f"Git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def find_tree(root: Path, revision: str) -> str | None:
    """Git's name for the revision's files; None if there is no such revision."""
    arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    # Any code but this one is a failure of Git's own, such as a repository that it distrusts.
    if _git(root, *arguments).returncode == 1:
        return None
    return _output(root, *arguments).decode().strip()


def ship_files_at(root: Path, tree: str) -> dict[Path, bytes]:
    """By the paths that they have in the work tree. A link has the content of its target."""
    blobs: dict[Path, bytes] = {}
    files: dict[Path, bytes] = {}
    links = []
    for mode, name, path in _listing(root, tree):
        if mode == _SUBMODULE:
            if is_repository(path) and (inner := find_tree(path, name.decode())):
                files |= ship_files_at(path, inner)
        elif is_ship_file(path.name):
            blobs[path] = name
            if mode == _LINK:
                links.append(path)
    stream = io.BytesIO(_output(root, "cat-file", "--batch", given=b"\n".join(blobs.values())))
    for path in blobs:
        *_, size = stream.readline().split()
        if not size.isdigit():
            raise Refusal(f"Git does not have the earlier {path.name}: fetch that revision")
        files[path] = stream.read(int(size))
        stream.readline()
    targets = {link: link.parent / os.fsdecode(files.pop(link)) for link in links}
    for link, target in targets.items():
        if (content := files.get(Path(os.path.normpath(target)))) is not None:
            files[link] = content
    return files


def _listing(root: Path, tree: str) -> Iterator[tuple[bytes, bytes, Path]]:
    for line in filter(None, _output(root, "ls-tree", "-r", "-z", tree).split(b"\0")):
        about, _, path = line.partition(b"\t")
        mode, _, name = about.split()
        yield mode, name, root / os.fsdecode(path)


class RevisionWorkspace(Workspace):
    """A repository as it was, in the place where it is. All outside it is read from the disk."""

    def __init__(self, root: Path, files: Mapping[Path, bytes]) -> None:
        super().__init__()
        self._root, self._files = root, files
        self._past_folders = {root: set[str]()} | names_by_folder(files)

    def _inside(self, path: Path) -> bool:
        return absolute(path).is_relative_to(self._root)

    def exists(self, path: Path) -> bool:
        if not self._inside(path):
            return super().exists(path)
        return absolute(path) in self._files or self.is_folder(path)

    def is_folder(self, path: Path) -> bool:
        return absolute(path) in self._past_folders if self._inside(path) else os.path.isdir(path)

    def ship_files(self, path: Path, links: list[Path] | None = None) -> list[Path]:
        if not self._inside(path):
            return super().ship_files(path, links)
        if path in self._files:
            return [path]
        return sorted(file for file in self._files if is_listed(file, path))

    def _list_folder(self, folder: Path) -> Iterable[str]:
        if not self._inside(folder):
            return super()._list_folder(folder)
        return self._past_folders.get(folder, ())

    def source(self, path: Path) -> Source:
        if not self._inside(path):
            return super().source(path)
        if path not in self._files:
            raise file_mistake(codes.UNREADABLE, path, "this file is not in that revision")
        return decode(path, self._files[path])
