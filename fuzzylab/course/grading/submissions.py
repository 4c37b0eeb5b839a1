"""Whose notebooks are in a folder or a zip. Nothing is unpacked, and nothing is written."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple

import chardet

MOST_BYTES = 50 * 2**20
# How Moodle, Canvas and Blackboard name a student's file, and how copies are named.
PLATFORMS = [
    r"(.+_\d+)_assignsubmission_.*",
    r"([^_]+)(?:_LATE|_late)?(_\d+)_\d{5,}_.*",
    r".+_([^_]+)_attempt_\d{4}-.*",
    r"(.+?)(?: ?\(\d+\)|-Copy\d+| - Copy| copy(?: \d+)?)",
]
UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)


class File(NamedTuple):
    """A file that was handed in, by the parts of its path."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return "/".join(self.parts).encode(errors="replace").decode()

    def read(self) -> bytes:
        with self.open() as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 2**20} MB")
        return content


def _in_zip(source: Any, prefix: tuple[str, ...] = ()) -> Iterator[File]:
    archive = zipfile.ZipFile(source)
    # Names without the UTF-8 flag are in the encoding of the machine that made the zip.
    unflagged = [
        info.filename.encode("cp437") for info in archive.infolist() if not info.flag_bits & 0x800
    ]
    encoding = chardet.detect(b"\n".join(unflagged))["encoding"] or "cp437"
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & 0x800 and not name.isascii():
            name = name.encode("cp437").decode(encoding, errors="replace")
        parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
        if parts and not info.is_dir():
            yield File(prefix + parts, partial(archive.open, info))


def _in_folder(folder: Path) -> Iterator[File]:
    def refuse() -> IO[bytes]:  # A link could lead to the solution.
        raise ValueError("it is a link or a device, not a file")

    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            plain = path.is_file() and not path.is_symlink()
            opener: Any = partial(path.open, "rb") if plain else refuse
            yield File(path.relative_to(folder).parts, opener)


def _is_litter(file: File) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db") for part in file.parts)


def notebooks(file: File) -> list[File]:
    """The file itself if it is a notebook, or the notebooks in it if it is a zip."""
    inside = [file]
    if file.name.lower().endswith(".zip"):
        try:
            inside = list(_in_zip(BytesIO(file.read()), file.parts))
        except UNREADABLE:
            return [file]  # It will be reported as corrupt.
    return [
        f
        for f in inside
        if re.search(r"\.ipynb(\.txt|\.json)?$", f.name, re.I) and not _is_litter(f)
    ]


def find(source: Path) -> dict[str, list[File]]:
    """Each student's files. A student is a file or a folder at the top level."""
    if not source.is_dir() and not zipfile.is_zipfile(source):
        raise ValueError(f"{source} is neither a folder nor a zip file.")
    files = [
        f for f in (_in_folder(source) if source.is_dir() else _in_zip(source)) if not _is_litter(f)
    ]
    if not files:
        raise ValueError(f"There are no files in {source}.")
    # Look inside a folder that wraps the whole class, but not one with a single notebook.
    depth, handed_in = 0, sum(file.name.lower().endswith((".ipynb", ".zip")) for file in files)
    while (
        len({file.parts[: depth + 1] for file in files}) == 1
        and all(len(file.parts) > depth + 1 for file in files)
        and (handed_in > 1 or all(len(file.parts) > depth + 2 for file in files))
        and "_assignsubmission_" not in files[0].parts[depth]
    ):
        depth += 1
    students: dict[str, list[File]] = {}
    spelling: dict[str, str] = {}
    for file in sorted(files, key=lambda file: file.parts):
        name = unicodedata.normalize("NFC", file.name.split("/")[depth])
        if len(file.parts) == depth + 1:
            name = re.sub(r"(\.ipynb)?\.\w+$", "", name)
        for pattern in PLATFORMS:
            if match := re.fullmatch(pattern, name):
                name = "".join(match.groups())
                break
        students.setdefault(spelling.setdefault(name.casefold(), name), []).append(file)
    return students
