"""Whose file is this? What the learning platforms make of a student's name, read backwards.

A name is shortened only where it is certain what the rest means. Too long a name does no harm,
but too short a one could make two people one.
"""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

MOODLE = re.compile(r"(?P<person>.+?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+).*")
CANVAS = re.compile(
    r"(?P<person>[^_]+)(?:_LATE|_late)?_(?P<id>\d+)_(?:(?P<attachment>\d+)_.+|(?:text|link)\.html)"
)
CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?anon_(?P<id>[A-Za-z0-9]+)_(?P<attachment>\d+)_.+")
# The word before the time is "attempt", in the instructor's language.
BLACKBOARD = re.compile(r"(?P<who>.+_.+)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|\.txt)")
BRIGHTSPACE = re.compile(
    r"(?P<folder>(?P<id>\d+)-\d+ - (?P<person>.+?) - (?P<time>[^-]*\d{4}[^-]*?))(?: - .+)?"
)
COPY = re.compile(r"(.+?)(?: ?\(\d\d?\)|-Copy\d+| - Copy| copy(?: \d+)?)")
# How version 1 made a student's name from that of their file or folder.
VERSION_1 = [
    r"(.+_\d+)_assignsubmission_.*",
    r"([^_]+)(?:_LATE|_late)?(_\d+)_\d{5,}_.*",
    r".+_([^_]+)_attempt_\d{4}-.*",
    COPY.pattern.replace(r"\d\d?", r"\d+"),
]


class Owner(NamedTuple):
    """What the name of a file or folder says about who handed it in.

    `name` is the same for all of a person's files. `id` is the platform's own, if it gives one.
    `time` orders attempts, and `reply` is where feedback goes in a zip, without an ending.
    `upload` is the number of a file, where a platform counts them.
    """

    name: str
    person: str
    platform: str = ""
    id: str = ""
    time: str = ""
    reply: str = ""
    upload: int = 0


def is_from_platform(top: str) -> bool:
    """Is this unmistakably one student's file or folder in a download?"""
    return any(pattern.fullmatch(top) for pattern in (MOODLE, BLACKBOARD, BRIGHTSPACE))


def owners(tops: dict[str, bool], receipts: dict[str, str], uses_canvas: bool) -> dict[str, Owner]:
    """The owner of each name at the top of a download.

    `tops` says which are folders, and `receipts` has the first line of each text file among them.
    """
    is_canvas = uses_canvas or _look_like_canvas(tops)
    return {
        top: _moodle(top)
        or _blackboard(top, receipts)
        or _brightspace(top)
        or (_canvas(top) if is_canvas or CANVAS_ANONYMOUS.fullmatch(top) else None)
        or _plain(top, is_folder)
        for top, is_folder in tops.items()
    }


def _look_like_canvas(tops: Iterable[str]) -> bool:
    """A teacher might ask for such names too: hw_1_20230102_Ann. But those all start alike."""
    starts = Counter(m.group("person", "id") for m in map(CANVAS.fullmatch, tops) if m)
    has_own_ids = len({id for _, id in starts}) == len(starts) > 1
    return has_own_ids and max(starts.values()) <= max(3, starts.total() / 2)


def _moodle(top: str) -> Owner | None:
    match = MOODLE.fullmatch(top)
    if not match:
        return None
    name = f"{match['person']}_{match['id']}"
    reply = f"{name}_assignsubmission_file/feedback"
    return Owner(name, match["person"], "Moodle", match["id"], reply=reply)


def _canvas(top: str) -> Owner | None:
    match = CANVAS_ANONYMOUS.fullmatch(top) or CANVAS.fullmatch(top)
    if not match:
        return None
    person = match.groupdict().get("person", "anon")
    name = f"{person}_{match['id']}"
    reply = f"{name}_{match['attachment']}_feedback" if match["attachment"] else ""
    return Owner(name, person, "Canvas", match["id"], "", reply, int(match["attachment"] or 0))


def _blackboard(top: str, receipts: dict[str, str]) -> Owner | None:
    match = BLACKBOARD.fullmatch(top)
    if not match:
        return None
    who = match["who"]  # The assignment and the username, either of which may have underscores.
    username = who if who.count("_") > 1 else who.partition("_")[2]
    person = ""
    for name, line in receipts.items():
        stated = re.fullmatch(r".+?[:：] *(.*) \((.+)\)", line)
        if stated and name.startswith(f"{who}_") and who.endswith(f"_{stated[2]}"):
            person, username = stated.groups()
    return Owner(username, person, "Blackboard", username, match["time"])


def _brightspace(top: str) -> Owner | None:
    match = BRIGHTSPACE.fullmatch(top)
    if not match:
        return None
    time = ""  # In another language, the instructor is asked which attempt counts.
    with suppress(ValueError):
        text = re.sub(r"(\d)(\d\d [AP]M)", r"\1:\2", match["time"])
        time = datetime.strptime(text, "%b %d, %Y %I:%M %p").isoformat()
    name = f"{match['person']}_{match['id']}"
    reply = f"{match['folder']}/feedback"
    return Owner(name, match["person"], "Brightspace", match["id"], time, reply)


def _stem(file: str) -> str:
    """A file's name without its ending, which may be a double one such as .ipynb.txt."""
    return re.sub(r"(\.ipynb)?\.\w+$", "", file)


def _plain(top: str, is_folder: bool) -> Owner:
    name = top if is_folder else _stem(top)
    copy = COPY.fullmatch(name)
    name = copy[1] if copy else name
    return Owner(name, name)


def version_1_name(file: str) -> str:
    """The student under whom version 1 kept the marks for this file."""
    name, is_folder, _ = file.partition("/")
    if not is_folder or name.lower().endswith(".zip"):
        name = _stem(name)
    matches = (re.fullmatch(pattern, name) for pattern in VERSION_1)
    return next(("".join(match.groups()) for match in matches if match), name)
