"""Check that what a user passes is a matrix of memberships, and find its labels."""

from typing import Any

from .inputs import Table, as_cells, as_floats, as_labels, check_size, first_true, own_labels
from .rounding import TOLERANCE


def as_memberships(data: Any, labels: Any = None, columns: Any = None) -> Table:
    """The entries and labels of a relation. The entries may be the caller's own array."""
    if isinstance(data, list | tuple):
        check_size(len(data))
    cells = as_cells(data)
    if cells.ndim == 1:
        raise ValueError("A relation is a list of rows. Write a single row as [[0.2, 0.8]].")
    n, m = cells.shape
    check_size(max(n, m))

    own_rows, own_columns = own_labels(data)
    if n == m and own_rows is not None and own_columns is not None:
        place = {str(label): j for j, label in enumerate(own_columns)}
        if len(place) == m and set(place) == set(map(str, own_rows)):  # One set, in any order.
            order = [place[str(label)] for label in own_rows]
            cells, own_columns = cells if order == sorted(order) else cells[:, order], None
    if n == m and own_rows is None:
        own_rows, own_columns = own_columns, None
    rows = as_labels(own_rows if labels is None else labels, n, "rows")
    columns = own_columns if columns is None else columns
    columns = rows if columns is None and n == m else as_labels(columns, m, "columns")

    table, low, high = as_floats(cells, rows, columns)
    values = table.values
    if low < -TOLERANCE or high > 1 + TOLERANCE:
        i, j = first_true((values < -TOLERANCE) | (values > 1 + TOLERANCE))
        raise ValueError(
            f"The entry in {table.cell(i, j)} is {values[i, j]:.14g}, "
            "but a membership must be from 0 to 1."
        )
    return table._replace(values=values.clip(0, 1)) if low < 0 or high > 1 else table
