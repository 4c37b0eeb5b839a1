"""`read_table`: what a file holds, as a DataFrame."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ...relations.arguments import one_of, some
from ...relations.inputs import stray_words
from ...relations.labels import as_labels, default_labels
from .body import Headings, converted, read_body
from .extras import TOOLS_OWN, are_names, doubts, first_is_labels, speaks_of_labels, totals
from .grids import File, Row, as_row_labels, omissions, read_source, say


def read_table(
    file: File,
    *,
    header: bool | int | None = None,
    labels: bool | str | None = None,
    skip: Iterable[str | int] = (),
    keep: Iterable[str] = (),
    decimal: str | None = None,
    sep: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a table from a file, and say in one line what was left out.

    Give just the file. If it can be read in two ways, the error names the argument to add.

    Parameters
    ----------
    file : path
        CSV, TSV, white-space text or a workbook.
    header : bool or int, optional
        Whether the file has a header, or the number of its line.
    labels : bool or str, optional
        True if the first column names the objects, False if none does, or that one's heading.
    skip : list
        Headings of columns, and numbers of lines, to leave out.
    keep : list of str
        Rows and columns that are data, though they look like totals or serial numbers.
    decimal, sep, encoding, sheet : str, optional
        The decimal mark; what separates the cells, or " " for any white space; the encoding of a
        text file, such as "gbk"; the name of a workbook's sheet.

    Returns
    -------
    DataFrame
        Columns of floats and columns of words, with NaN for each gap. What was said is kept in
        its ``attrs["notes"]``.

    Examples
    --------
    >>> from fuzzylab.data.datasets import FOLDER
    >>> read_table(FOLDER / "pollution.csv").loc["II"].tolist()
    [2.0, 3.0, 4.0, 5.0]
    """
    skip = [skip] if isinstance(skip, str | int) else list(skip)
    keep = [keep] if isinstance(keep, str) else list(keep)
    source = read_source(file, sep, decimal, encoding, sheet)
    notes = source.notes
    lines = [line for line in skip if not isinstance(line, str)]
    unwanted = [name for name in skip if isinstance(name, str)]
    cells, headings, mark, left_out, labels = read_body(source, decimal, header, lines, labels)
    cells = cells.drop(columns=[j for j in cells if headings[j] in unwanted])

    table = _converted(cells, headings, mark)
    names = next((cells[j] for j in table if table[j].dtype != float), None)
    numbers = table.select_dtypes(float).to_numpy()
    if names is not None and (summaries := totals(names, numbers, keep)):
        left_out += [Row(line, [names[line]], 1) for line in summaries]
        cells = cells.drop(summaries)
        table = _converted(cells, headings, mark)
    if left_out:
        notes.append(omissions(left_out))

    at = _labels_at(table, cells, headings, labels)
    if at is None:
        index = pd.Index(default_labels(len(table)))
    else:
        index = _index(cells[at], headings[at])
        if table.pop(at).dtype == float and labels is None and headings[at] not in TOOLS_OWN:
            notes.append("Its first column names the objects; labels=False makes it a feature.")
    table = table.set_axis(index).set_axis(_names([headings[j] for j in table]), axis=1)
    for name in unwanted:
        if name not in table and name not in headings.values():
            raise ValueError(f"No column is headed {name!r}. They are: {some(list(table), 30)}.")
    table = table.drop(columns=unwanted, errors="ignore")

    notes += filter(None, (stray_words(name, column) for name, column in table.items()))
    for column, kind in doubts(table.select_dtypes(float)).items():
        if column not in keep and labels is not False:
            notes.append(f"Column {column!r} looks like {kind}; skip=[{column!r}] leaves it out.")
    table.attrs = {"file": Path(file).name, "notes": notes}
    say(file, notes)
    return table


def _converted(cells: pd.DataFrame, headings: Headings, mark: str) -> pd.DataFrame:
    if cells.empty:
        raise ValueError("The file has no rows of data, or all its columns are left out.")
    columns = {j: converted(cells[j], mark, headings[j] or j + 1) for j in cells}
    return pd.DataFrame(columns, copy=False)


def _labels_at(
    table: pd.DataFrame, cells: pd.DataFrame, headings: Headings, labels: bool | str | None
) -> int | None:
    """The column that names the objects, if one does."""
    first, *others = table
    if isinstance(labels, bool):
        return first if labels else None
    if labels is not None:
        headed = {headings[j] or "": j for j in table}
        return headed[one_of(labels, headed, "labels, unless it is True or False,")]
    if not others:
        return None
    numbers = table[first].dtype == float and not speaks_of_labels(headings[first])
    if numbers and first_is_labels(headings[first], table[first].to_numpy()):
        return first
    words = [j for j in table if table[j].dtype != float or j == first and not numbers]
    return next((j for j in words if are_names(cells[j], headings[j], j == first)), None)


def _index(cells: pd.Series, heading: str | None) -> pd.Index:
    labels = as_row_labels(cells.tolist()) if cells.dtype == object else cells.to_numpy()
    index = pd.Index(labels, name=heading or None)
    if not index.is_unique:
        as_labels(index, len(index), "rows")  # It names the one that recurs.
    if "" in index:
        raise ValueError(f"Line {cells.index[index.get_loc('')]} has no label. Give it one.")
    return index


def _names(headings: list[str | None]) -> list[str]:
    """Headings that differ: f1, f2, … where there is none, and "air (2)" for a second "air"."""
    names = [heading or f"f{j}" for j, heading in enumerate(headings, start=1)]
    seen: Counter[str] = Counter()
    for j, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            names[j] = f"{name} ({seen[name]})"
    return names
