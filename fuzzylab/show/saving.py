"""Write files without replacing one, and cells that a spreadsheet takes as text."""

import csv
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


def inert(cell: Any) -> Any:
    """A cell for a CSV file. After an apostrophe, a spreadsheet takes =1+1 as text."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if formula else cell


def classes_csv(tree: Hierarchy, level: float) -> bytes:
    """Each object with the number of its class, as a CSV file for a spreadsheet."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["object", "class"])
    for label, number in zip(tree.labels, tree.assignments(level).tolist(), strict=True):
        writer.writerow([inert(label), number + 1])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognise UTF-8.
