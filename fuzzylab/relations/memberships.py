"""Check that what a user passes is a matrix of memberships, and find its labels."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from .arguments import check_size
from .blocks import row_blocks
from .decimals import FLOAT32_ERROR, as_short_decimals, types_in
from .inputs import Table, as_cells, as_floats, check_finite, first_true
from .labels import as_labels, axis_labels, is_numbering, own_labels
from .rounding import TOLERANCE
from .types import Matrix


def as_memberships(
    data: ArrayLike, labels: Iterable[Hashable] | None, columns: Iterable[Hashable] | None
) -> Table:
    """A checked copy of a relation's entries, with its labels."""
    if isinstance(data, list | tuple) or getattr(data, "ndim", 0) == 2:
        check_size(len(data))  # type: ignore[arg-type]
    cells = as_cells(data)
    if cells.ndim == 1:
        raise ValueError(
            "A relation is a list of rows. Write a single row as [[0.2, 0.8]], "
            "or a column as [[0.2], [0.8]]."
        )
    n, m = cells.shape
    check_size(max(n, m))

    own_rows, own_columns = own_labels(data)
    if n == m and own_rows is not None and own_columns is not None:
        order = _same_objects(own_rows, own_columns)
        if order != sorted(order):
            one_is_numbering = is_numbering(own_rows) or is_numbering(own_columns)
            if not one_is_numbering or _was_sorted(cells, order):
                cells = cells[:, order]
            else:
                order = []
        if order or is_numbering(own_columns):
            own_columns = None
        elif is_numbering(own_rows):
            own_rows, own_columns = own_columns, None
    rows = axis_labels(own_rows, n, "rows") if labels is None else as_labels(labels, n, "rows")
    if columns is not None:
        columns = as_labels(columns, m, "columns")
    elif own_columns is None and n == m:
        columns = rows
    else:
        columns = axis_labels(own_columns, m, "columns")

    is_float32 = np.float32 in types_in(data)
    error = FLOAT32_ERROR if is_float32 else TOLERANCE
    values = np.empty((n, m))
    for part in row_blocks(values):
        values[part] = as_floats(cells[part])
        _bring_into_range(Table(values[part], rows[part], columns), cells[part], error)
    if is_float32:
        _clear_float32_error(values, rows == columns)
    return Table(values, rows, columns)


def _same_objects(rows: Iterable[Hashable], columns: Iterable[Hashable]) -> list[int]:
    """For each row, the column of the same name. Empty unless both name one set of objects."""
    names = [str(label) for label in rows]
    place = {str(label): j for j, label in enumerate(columns)}
    if len(place) != len(names) or place.keys() != set(names):
        return []
    return [place[name] for name in names]


def _was_sorted(cells: np.ndarray, order: list[int]) -> bool:
    """One axis has pandas' 0, 1, 2, … and the other has them shuffled. Were the entries moved too?

    Sorting the rows of a frame moves them, and labelling only the rows of an array does not.
    """
    places = np.arange(len(cells))
    if np.allclose(as_floats(cells[places, places]), 1):
        return False
    if np.allclose(as_floats(cells[places, order]), 1):
        return True
    raise ValueError(
        "The rows and the columns are numbered in different orders. If the numbers say which "
        "object is which, pass frame.sort_index().sort_index(axis=1). If they are to be matched "
        "by position, pass frame.to_numpy()."
    )


def _bring_into_range(table: Table, cells: np.ndarray, error: float) -> None:
    """Move entries that are outside [0, 1] by rounding error to its ends. Refuse the others."""
    values = table.values
    if values.min() >= 0 and values.max() <= 1:
        return
    check_finite(table, cells)
    outside = (values < -error) | (values > 1 + error)
    if outside.any():
        i, j = first_true(outside)
        raise ValueError(
            f"The entry in {table.cell(i, j)} is {values[i, j]:.14g}, "
            "but a membership must be from 0 to 1."
        )
    values.clip(0, 1, out=values)


def _clear_float32_error(values: Matrix, square: bool) -> None:
    """Restore the decimals and the symmetry that a calculation in float32 has only just missed."""
    for rows in row_blocks(values) if square else []:
        block, mirror = values[rows], values.T[rows]
        larger = np.maximum(block, mirror)
        nearly_equal = np.abs(block - mirror) <= FLOAT32_ERROR * larger
        block[nearly_equal] = larger[nearly_equal]
        mirror[nearly_equal] = larger[nearly_equal]
    # Only now, or one of two mirror images might move to a decimal that the other just misses.
    for rows in row_blocks(values):
        values[rows] = as_short_decimals(values[rows])
