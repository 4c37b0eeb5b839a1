"""Everything that has been handed in so far, from every download, so that late work adds to it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from . import platforms, submissions
from .names import is_nobodys
from .platforms import Owner
from .store import digest, replace
from .work import Cell, read_cells


class HandIn(NamedTuple):
    """One file. Its cells are kept under the code `content`, unless it has a `problem`."""

    file: str
    owner: Owner
    content: str = ""
    status: str = ""
    problem: str = ""

    @property
    def key(self) -> str:
        """Tells this file from another of the same name."""
        return digest(self.file + self.content)


class Register:
    """For each owner, their files in each download. The download that changed last comes last."""

    def __init__(self, folder: Path, title: str) -> None:
        self.folder, self.title = folder, title
        self.path = folder / "class.json"
        stored = json.loads(self.path.read_bytes()) if self.path.exists() else {}
        self.downloads: dict[str, dict[str, list[HandIn]]] = {
            key: {source: [_loaded(*x) for x in files] for source, files in sources.items()}
            for key, sources in stored.items()
        }

    def add(
        self, source: Path, files: list[submissions.File], platform: str, settled: set[str]
    ) -> None:
        """Take in a download. Nobody who is missing from it is dropped, unless just renamed.

        `platform` is the roster's. `settled` has the keys of files whose owner the instructor gave.
        """
        here = str(source.resolve())
        found = self._read(files, platform)
        keys = {x.key for hand_ins in found.values() for x in hand_ins}
        self._follow_move(here, keys)
        self._drop_renamed(here, found, keys)
        for key, hand_ins in found.items():
            sources = self.downloads.setdefault(key, {})
            is_unchanged = sources.get(here) == hand_ins
            is_known_elsewhere = here not in sources and hand_ins in sources.values()
            if is_unchanged or is_known_elsewhere:
                continue
            for x in sources.pop(here, []):
                if x.key in settled - keys:  # What replaces it may be someone else's.
                    sources[x.key] = [x]
            sources[here] = hand_ins

    def _from(self, source: str) -> set[str]:
        return {x.key for sources in self.downloads.values() for x in sources.get(source, [])}

    def _follow_move(self, here: str, keys: set[str]) -> None:
        """A download that has gone, but has files that are here, has been moved here."""
        for old in {source for sources in self.downloads.values() for source in sources}:
            if self._from(old) & keys and not self._from(here) and not Path(old).exists():
                for sources in self.downloads.values():
                    if old in sources and not sources[old][0].owner.platform:
                        sources[here] = sources.pop(old)

    def _drop_renamed(self, here: str, found: dict[str, list[HandIn]], keys: set[str]) -> None:
        """Forget a name whose work is now under a new one, unless that could be a copy of it."""
        is_same_lot = bool(self._from(here) & keys)
        new = {x.content for key in found.keys() - self.downloads.keys() for x in found[key]} - {""}
        for key in self.downloads.keys() - found.keys():
            sources = self.downloads[key]
            for source, files in list(sources.items()):
                owner = files[0].owner
                may_be = is_same_lot and not owner.platform or is_nobodys(owner.name, self.title)
                is_renamed = source == here and may_be and {x.content for x in files} <= new
                if is_renamed or {x.key for x in files} <= keys:
                    del sources[source]

    def save(self) -> None:
        replace(self.path, json.dumps(self.downloads).encode())

    def hand_ins(self, settled: set[str]) -> list[HandIn]:
        """The files that count. A later download replaces a file of the same name, or on a
        platform all of a student's files, unless that name does not tell whose they are."""
        counting: set[HandIn] = set()
        for sources in filter(None, self.downloads.values()):
            downloads = list(sources.values())
            files = [x for download in downloads for x in download]
            if files[0].owner.platform:
                counting.update(max(reversed(downloads), key=_lateness))
            elif is_nobodys(files[0].owner.name, self.title):
                counting.update(files)
            else:
                counting.update({x.file: x for x in files}.values())
            counting.update(x for x in files if x.key in settled)
        return sorted(counting, key=lambda x: (x.owner.name.casefold(), x.file, x.content))

    def owners(self) -> set[Owner]:
        return {x.owner for x in self.hand_ins(set())}

    def replaced_another(self, hand_in: HandIn) -> bool:
        """Was there other work under this name in another download?"""
        sources = self.downloads[_key(hand_in.owner)]
        if is_nobodys(hand_in.owner.name, self.title):  # Such work is never replaced.
            return False
        return any(hand_in.content not in {x.content for x in files} for files in sources.values())

    def cells(self, hand_in: HandIn) -> list[Cell]:
        stored = json.loads((self.folder / "work" / f"{hand_in.content}.json").read_bytes())
        return [Cell(*cell) for cell in stored]

    def _read(self, files: list[submissions.File], platform: str) -> dict[str, list[HandIn]]:
        tops = {_top(file): len(file.parts) > 1 for file in files}
        receipts = {file.name: _first_line(file) for file in files if _is_receipt(file)}
        in_use = {platform} | {owner.platform for owner in self.owners()}
        owners = platforms.owners(tops, receipts, "Canvas" in in_use)
        notebooks: dict[str, list[HandIn]] = defaultdict(list)
        others = defaultdict(list)
        for file in files:
            owner = owners[_top(file)]
            key = _key(owner)
            notebooks[key] += [self._keep(x, owner) for x in submissions.notebooks(file)]
            others[key].append(HandIn(file.name, owner, "", "no notebook", "not a notebook"))
        return {key: notebooks[key] or others[key] for key in others}

    def _keep(self, file: submissions.File, owner: Owner) -> HandIn:
        try:
            cells = json.dumps(read_cells(file.read())).encode()
        except submissions.UNREADABLE as error:
            return HandIn(file.name, owner, "", "corrupt", str(error))
        content = sha256(cells).hexdigest()
        path = self.folder / "work" / f"{content}.json"
        if not path.exists():
            replace(path, cells)
        return HandIn(file.name, owner, content)


def _loaded(file: str, owner: list[Any], *rest: str) -> HandIn:
    return HandIn(file, Owner(*owner), *rest)


def _key(owner: Owner) -> str:
    return f"{owner.platform}:{owner.id or owner.name.casefold()}"


def _lateness(files: Iterable[HandIn]) -> tuple[str, int]:
    return max((x.owner.time, x.owner.upload) for x in files)


def _top(file: submissions.File) -> str:
    return file.name.partition("/")[0]


def _is_receipt(file: submissions.File) -> bool:
    match = platforms.BLACKBOARD.fullmatch(file.name)
    return bool(match and file.name.endswith(f"{match['time']}.txt"))


def _first_line(file: submissions.File) -> str:
    try:
        return file.read().decode("utf-8-sig", errors="replace").partition("\n")[0].strip()
    except submissions.UNREADABLE:
        return ""
