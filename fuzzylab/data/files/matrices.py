"""`read_relation`: a file that holds a matrix of memberships, whole or as one triangle."""

import re
from collections.abc import Iterable
from itertools import dropwhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...relations.arguments import check_size
from ...relations.labels import default_labels
from ...relations.relation import Relation
from .grids import File, Row, as_row_labels, omissions, read_source, say, split
from .headers import notes_below, without_caption
from .numerals import decimal_mark, is_number, is_text, value

BLANK = ("", "-", "–", "—")
_FRACTION = re.compile(r"^(\d{1,3}) ?/ ?([1-9]\d{0,2})$")
Cells = list[list[str]]


class Labelled(NamedTuple):
    """A full matrix of cells. Either list of labels may be empty."""

    rows: list[str]
    columns: list[str]
    cells: Cells


def read_relation(
    file: File,
    *,
    diagonal: bool | None = None,
    skip: Iterable[int] = (),
    decimal: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Relation:
    """Read a relation from a file, with or without labels.

    One triangle stands for a symmetric relation, and a diagonal that is left out for ones. Give
    just the file. If it can be read in two ways, the error names the argument to add.

    Parameters
    ----------
    file : path
        CSV, TSV, white-space text or a workbook.
    diagonal : bool, optional
        Whether a triangle includes the diagonal.
    skip : list of int
        Numbers of lines to leave out.
    decimal, sep, encoding, sheet : str, optional
        As for `read_table`.

    Returns
    -------
    Relation
        The whole matrix, with its labels.

    Examples
    --------
    >>> from fuzzylab.data.datasets import FOLDER
    >>> read_relation(FOLDER / "family.csv")["son", "mother"]
    0.85
    """
    text, sep, notes = read_source(file, sep, decimal, encoding, sheet)
    skip = [skip] if isinstance(skip, int) else list(skip)
    lines = [_divided(row) for row in split(text.split("\n"), sep) if row.line not in skip]
    check_size(len(lines) - 10)  # Some lines may be titles. `Relation` checks the exact size.
    rows = without_caption(lines[: len(lines) - len(notes_below(lines, sep == " "))])
    margin = min((row.cells.index(next(filter(None, row.cells))) for row in rows), default=0)
    found = _split_labels([row._replace(cells=row.cells[margin:]) for row in rows])
    matrix = _from_triangle(found, diagonal) or _from_full(found)

    labels = {*matrix.rows, *matrix.columns}
    with_entries = {row.line for row in rows[-len(found.cells) :]}
    unused = [row for row in lines if row.line not in with_entries and not labels & {*row.cells}]
    say(file, [*notes, omissions(unused)] if unused else notes)

    cells = pd.DataFrame(matrix.cells, dtype=object)
    n, m = cells.shape
    cells.index = pd.Index(as_row_labels(matrix.rows) or default_labels(n))
    cells.columns = pd.Index(as_row_labels(matrix.columns) or default_labels(m))
    different = pd.unique(cells.to_numpy().ravel()).tolist()
    mark = decimal or decimal_mark(different, sep) or "."
    numbers = {cell: value(cell, mark) for cell in different}
    # What is no number stays as it was typed, for `Relation` to name it.
    return Relation(cells.map({x: x if np.isnan(v) else v for x, v in numbers.items()}.get))


def _divided(row: Row) -> Row:
    """The row with each fraction, such as 1/3, written out. Only a membership is divided."""
    if "/" not in "".join(row.cells):
        return row
    return row._replace(cells=[_FRACTION.sub(_quotient, cell) for cell in row.cells])


def _quotient(fraction: re.Match[str]) -> str:
    a, b = map(int, fraction.groups())
    return f"{a * 10**20 // b}e-20" if a <= b else fraction[0]


def _are_labels(cells: list[str]) -> bool:
    """Words, or different whole numbers that go beyond 1 and so are no memberships."""
    cells = [cell for cell in cells if cell]
    whole = all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
    return 2 * sum(map(is_text, cells)) > len(cells) or whole and any(int(x) > 1 for x in cells)


def _has_memberships(row: Row) -> bool:
    """Is this a row of entries, rather than a title or a header?"""
    cells = row.cells[1:] or row.cells
    if all(cell in BLANK for cell in cells):
        return True
    return any(map(is_number, cells)) and not _are_labels(cells) and row.cells != ["", "0", "1"]


def _split_labels(rows: list[Row]) -> Labelled:
    """The row labels, the header's cells and the rows of entries, as they stand in the file."""
    start = next((k for k, row in enumerate(rows) if _has_memberships(row)), None)
    if start is None:
        raise ValueError(
            "No row of this file holds memberships, which are numbers from 0 to 1. "
            "For a table of measurements, use fl.read_table."
        )
    while start > 1 and any(map(is_number, rows[start - 1].cells)):
        if len(rows[start - 1].cells) - len(rows[start - 2].cells) not in (0, 1):
            break
        start -= 1  # That was no header of numbers but a row with a fault, under the real header.
    if start > 1 and len(above := rows[start - 1].cells) == 1 and above[0] in rows[start - 2].cells:
        start -= 1  # The first row of a triangle without its diagonal is just a label.
    body = [row.cells for row in rows[start:]]
    header = list(dropwhile(lambda cell: not cell, rows[start - 1].cells)) if start else []
    firsts = [cells[0] for cells in body]
    if _are_labels(firsts) or header[-len(firsts) :] == firsts:
        return Labelled(firsts, header, [cells[1:] for cells in body])
    return Labelled([], header, body)


def _from_full(found: Labelled) -> Labelled:
    labels, header, body = found
    n, width = len(body), max(map(len, body))
    numbered = labels and header[-n:] == [str(k + 1) for k in range(n)] and n == width
    if len(header) == 1 < width or numbered and not set(header) & set(labels):
        header = []  # A title, or column numbers that stand for the row labels.
    no_diagonal = all("".join(cells[k : k + 1]) in BLANK for k, cells in enumerate(body))
    if no_diagonal:
        width = max(width, n)
    if header and len(header) - width not in (0, bool(labels)):
        raise ValueError(
            f"The header has {len(header)} cells, but the rows have {width} entries. "
            "If that line is a title, leave it out by its number, as in skip=[1]."
        )
    if n != width and any(map(is_number, header)):
        raise ValueError(
            f"The first row ({', '.join(header[:5])}) is no header of a square matrix, and no row "
            "of memberships, which are from 0 to 1."
        )
    cells = [row + [""] * (width - len(row)) for row in body]
    if no_diagonal:
        for k in range(n):
            cells[k][k] = "1"
    columns = header[-width:]
    if n == width:
        return Labelled(labels or columns, columns or labels, cells)
    if len(set(labels) & set(columns)) == min(n, width):
        raise ValueError(
            f"{min(set(labels) ^ set(columns))!r} is a row or a column but not both. "
            "Delete it, or leave out its line by number with skip=[...]."
        )
    return Labelled(labels, columns, cells)


def _from_triangle(found: Labelled, diagonal: bool | None) -> Labelled | None:
    """The symmetric matrix, if the rows grow or shrink by one entry each."""
    parts = [_without_blank_ends(cells) for cells in found.cells]
    sizes = list(map(len, parts))
    steps = set(np.diff(sizes))
    if steps not in ({1}, {-1}) or min(sizes) > 1:
        return None
    lower = steps == {1}
    parts = [part for part in parts if part]
    if min(sizes) == 0:
        diagonal = False
    elif diagonal is None:
        diagonal = _has_diagonal([part[-1 if lower else 0] for part in parts], found)
    if not diagonal and lower:
        parts = [[*part, "1"] for part in [[], *parts]]
    elif not diagonal:
        parts = [["1", *part] for part in [*parts, []]]
    n = len(parts)
    cells = [
        [parts[max(i, j)][min(i, j)] if lower else parts[min(i, j)][abs(i - j)] for j in range(n)]
        for i in range(n)
    ]
    names = _triangle_labels(n, lower, found)
    return Labelled(names, names, cells)


def _without_blank_ends(cells: list[str]) -> list[str]:
    filled = [j for j, cell in enumerate(cells) if cell not in BLANK]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def _has_diagonal(ends: list[str], found: Labelled) -> bool:
    """Does a triangle with rows of 1, 2, 3, … entries include the diagonal?"""
    labels, header, _ = found
    ones = all(1 in (value(cell, "."), value(cell, ",")) for cell in ends)
    if not labels and len(header) == len(ends) + 1 and not ones:
        return False
    if set(header) & set(labels) and header[-len(ends) :] != labels:
        return False
    if ones:
        return True
    raise ValueError(
        f"The triangle's longest diagonal ({', '.join(ends[:4])}) is not all ones. Say "
        "diagonal=False if the relation's own diagonal is left out, or diagonal=True if this is it."
    )


def _triangle_labels(n: int, lower: bool, found: Labelled) -> list[str]:
    """The n objects. Without its diagonal, a triangle may lack one row and one column."""
    labels, header, _ = found
    if len(labels) == n and not set(header) & set(labels) or not labels and len(header) == 1:
        header = []  # A title, or column numbers.
    names = labels or header
    if len(labels) == n - 1 and header:
        before = header[: header.index(labels[0])] if labels[0] in header else header
        names = [*before[-1:], *labels] if lower else [*labels, header[-1]]
    shared = [name for name in header if name in names]
    in_order = shared == [name for name in names if name in header]
    if names and (len(names) != n or not in_order or len(shared) < len(header) - 1):
        raise ValueError(
            f"The triangle is for {n} objects, but its labels do not name {n} in one order. "
            "If its diagonal was misjudged, say diagonal=True or diagonal=False."
        )
    return names
