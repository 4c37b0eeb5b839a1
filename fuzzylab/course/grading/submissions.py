"""The files in a folder or a zip. Nothing is unpacked, and nothing is written."""

import os
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple

import chardet

from .names import is_nobodys
from .platforms import is_from_platform

MOST_BYTES = 50 * 2**20
UNICODE_PATH = 0x7075  # The extra field in which WinRAR and others put a name in UTF-8.
CLASS_LIST = r"index\.html|.+\.xlsx?"
NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)


class File(NamedTuple):
    """A file that was handed in, by the parts of its path."""

    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        path = "/".join(self.parts).encode(errors="replace").decode()
        return unicodedata.normalize("NFC", path)

    def read(self) -> bytes:
        with self.open() as stream:
            content = stream.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 2**20} MB")
        return content


def _stated_name(info: zipfile.ZipInfo) -> str | None:
    """A member's name, if the zip says how it is encoded."""
    if info.flag_bits & 0x800:
        return info.orig_filename
    extra = info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack("<HH", extra[:4])
        if kind == UNICODE_PATH:
            return extra[9 : 4 + length].decode(errors="replace")
        extra = extra[4 + length :]
    return info.orig_filename if info.orig_filename.isascii() else None


def _in_zip(source: Any, prefix: tuple[str, ...] = ()) -> Iterator[File]:
    archive = zipfile.ZipFile(source)
    members = [info for info in archive.infolist() if not info.is_dir()]
    # The other names are in the encoding of the machine that made the zip.
    raw = {info: info.orig_filename.encode("cp437") for info in members if not _stated_name(info)}
    encoding = chardet.detect(b"\n".join(raw.values()))["encoding"] or "cp437"
    for info in members:
        name = _stated_name(info) or raw[info].decode(encoding, errors="replace")
        parts = tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))
        if parts:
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
    return [f for f in inside if NOTEBOOK.search(f.name) and not _is_litter(f)]


def find(source: Path) -> list[File]:
    """Every file in a folder or a zip, or a single notebook."""
    if source.is_dir():
        files = _in_folder(source)
    elif source.is_file() and source.suffix == ".ipynb":
        files = iter([File((source.name,), lambda: source.open("rb"))])
    elif zipfile.is_zipfile(source):
        files = _in_zip(source)
    else:
        what = "is no folder, zip file or notebook" if source.exists() else "does not exist"
        raise ValueError(f"{source} {what}.")
    found = sorted((file for file in files if not _is_litter(file)), key=lambda file: file.parts)
    if not found:
        raise ValueError(f"There are no files in {source}.")
    return found


def unwrapped(files: list[File], title: str, is_student: Callable[[str], object]) -> list[File]:
    """The files from below any folders that wrap the whole class, or a part of it."""
    # A platform may put its own list of the class beside the students' folders.
    lists = [f for f in files if len(f.parts) == 1 and re.fullmatch(CLASS_LIST, f.name, re.I)]
    rest = [file for file in files if file not in lists]
    tops = {file.parts[0] for file in rest}
    if any(map(is_from_platform, tops)):
        return rest
    if len(tops) != 1 or any(len(file.parts) == 1 for file in rest) or is_student(*tops):
        return files
    below = unwrapped([File(file.parts[1:], file.open) for file in rest], title, is_student)
    inner = {f.parts[0] for f in below if f.name.lower().endswith((".ipynb", ".zip"))}
    named = {name for name in inner if not is_nobodys(name, title)}
    has_students = any(is_from_platform(x) or is_student(Path(x).stem) for x in named)
    is_wrapper = has_students or len(named) > 1 or named and is_nobodys(tops.pop(), title)
    return below if is_wrapper else files
