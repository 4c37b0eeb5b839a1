"""Files for the user: HTML pages, CSV that stays text in a spreadsheet, and none replaced."""

import csv
from collections.abc import Iterable, Sequence
from html import escape
from io import StringIO
from itertools import count
from pathlib import Path
from typing import Any

from ..relations.hierarchy import Hierarchy


def save_new(path: Path, content: bytes) -> Path:
    """Write to `path`, or to name-2, name-3, … if it holds something else. Returns the file."""
    for number in count(1):
        target = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        try:
            with target.open("xb") as file:
                file.write(content)
        except FileExistsError:
            if not (target.is_file() and target.read_bytes() == content):
                continue
        break
    return target


def page(title: str, style: str, body: str) -> bytes:
    """A whole HTML file. The title is plain text, and the body is HTML already."""
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
    return f"{head}<style>{style}</style>{body}</html>".encode()


def inert(cell: Any) -> Any:
    """A cell for a CSV file. After an apostrophe, a spreadsheet takes =1+1 as text."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if formula else cell


def as_csv(rows: Iterable[Sequence[Any]], sep: str = ",") -> bytes:
    """Rows as a file that Excel opens as UTF-8."""
    text = StringIO()
    csv.writer(text, delimiter=sep, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def classes_csv(tree: Hierarchy, level: float) -> bytes:
    """Each object with the number of its class, as a CSV file for a spreadsheet."""
    numbers = (tree.assignments(level) + 1).tolist()
    return as_csv([("object", "class"), *zip(map(inert, tree.labels), numbers, strict=True)])
