"""Turn what a user passes into checked floats and labels, or say what is wrong with it."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from numbers import Integral, Real
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .blocks import row_blocks
from .rounding import TOLERANCE

Matrix = NDArray[np.float64]
Labels = tuple[Hashable, ...]

MAX_OBJECTS = 20_000


class Table(NamedTuple):
    """Finite floats, with a label for each row and each column."""

    values: Matrix
    rows: Labels
    columns: Labels

    def cell(self, i: int, j: int) -> str:
        """Where an entry is, for an error message."""
        return f"row {self.rows[i]!r}, column {self.columns[j]!r}"


def as_table(data: Any) -> Table:
    """Read a DataFrame, an array or nested lists as objects × features. Flat means one feature.

    >>> as_table([3, 5]).rows
    ('x1', 'x2')
    """
    cells = as_cells(data)
    if cells.ndim == 1:
        cells = cells[:, None]
    rows, columns = own_labels(data)
    return as_floats(
        cells.copy(),
        as_labels(rows, len(cells), "rows"),
        as_labels(columns, cells.shape[1], "columns", prefix="f"),
    )[0]


def as_cells(data: Any) -> NDArray[Any]:
    """An array of one or two dimensions, not empty, whose cells are still unchecked."""
    if isinstance(data, str | PathLike):
        raise ValueError(
            f"Expected numbers, but got the text {str(data)!r}. "
            "For a file, call fl.read_table or fl.read_relation first."
        )
    if isinstance(data, np.ma.MaskedArray):
        data = np.ma.filled(data.astype(float), np.nan)
    try:
        cells = np.asarray(data)
    except ValueError:
        lengths = [len(row) if isinstance(row, Collection) else 1 for row in data]
        odd = [i for i, length in enumerate(lengths) if length != lengths[0]]
        raise ValueError(
            f"Row {odd[0] + 1} has {lengths[odd[0]]} entries but row 1 has {lengths[0]}. "
            "All rows must be equally long."
            if odd
            else "Each row must be a flat list of numbers."
        ) from None
    if cells.ndim not in (1, 2) or cells.size == 0:
        raise ValueError(
            "Expected rows of numbers (a DataFrame, an array or nested lists), "
            f"but got {type(data).__name__} of shape {cells.shape}."
        )
    return cells


def as_floats(cells: NDArray[Any], rows: Labels, columns: Labels) -> tuple[Table, float, float]:
    """The cells as float64, with the least and the greatest. Float64 cells are not copied.

    Names the first cell that is missing or not a number.
    """
    if cells.dtype.kind in "biuf":
        values = np.ascontiguousarray(cells, dtype=float)
    else:
        values = np.array([_float(cell) for cell in cells.flat]).reshape(cells.shape)
    if cells.dtype == np.float32:
        # float32 stores 0.7 as 0.699999988, which a cut at 0.7 would drop. Recover the decimal.
        scale = 10 ** (5 - np.floor(np.log10(np.abs(np.nan_to_num(values)) + 1e-45)))
        decimal = np.round(values * scale) / scale
        values = np.where(decimal.astype(np.float32) == cells, decimal, values)
    table = Table(values, rows, columns)
    extremes = np.array([(values[part].min(), values[part].max()) for part in row_blocks(values)])
    if not np.isfinite(extremes).all():
        i, j = first_true(~np.isfinite(values))
        raise ValueError(
            f"The entry in {table.cell(i, j)} is {cells.item(i, j)!r}, "
            "but every entry must be a finite number."
        )
    return table, extremes.min(), extremes.max()


def _float(cell: Any) -> float:
    try:
        return np.nan if isinstance(cell, complex | np.datetime64) else float(cell)
    except (TypeError, ValueError):
        return np.nan


def first_true(mask: NDArray[np.bool_]) -> tuple[int, int]:
    """The row and column of the first true entry of a matrix."""
    return divmod(int(mask.argmax()), mask.shape[1])


def own_labels(data: Any) -> tuple[Any, Any]:
    """The row and column labels that come with the data. None stands for pandas' 0, 1, 2, …"""

    def chosen(index: pd.Index) -> pd.Index | None:
        counting = isinstance(index, pd.RangeIndex) and (index.start, index.step) == (0, 1)
        return None if counting and index.name is None else index

    if isinstance(data, pd.DataFrame):
        return chosen(data.index), chosen(data.columns)
    if isinstance(data, pd.Series):
        return chosen(data.index), None if data.name is None else [data.name]
    return getattr(data, "labels", None), getattr(data, "columns", None)


@lru_cache(maxsize=8)
def default_labels(count: int, prefix: str = "x") -> Labels:
    """x1, x2, … up to `count`."""
    return tuple(f"{prefix}{i}" for i in range(1, count + 1))


def as_labels(labels: Iterable[Any] | None, count: int, what: str, prefix: str = "x") -> Labels:
    """`count` different labels, as plain Python values."""
    if labels is None:
        return default_labels(count, prefix)
    if not isinstance(labels, Iterable) or isinstance(labels, set | frozenset):
        raise ValueError(f"The labels of the {what} must be a list, in order, not {labels!r}.")
    labels = tuple(x.item() if isinstance(x, np.generic) else x for x in labels)
    if len(labels) != count:
        raise ValueError(f"There are {count} {what} but {len(labels)} labels. Give one for each.")
    if len(set(labels)) < count:
        label, times = Counter(labels).most_common(1)[0]
        raise ValueError(f"{times} {what} have the label {label!r}. Labels must all differ.")
    return labels


def matching(ours: Labels, theirs: Labels) -> Sequence[int] | slice:
    """The index that puts `theirs` in the order of `ours`. Both are equally long.

    The same labels match by name, in any order. The default x1, x2, … match any by position.
    """
    if ours == theirs:
        return slice(None)
    position = {label: i for i, label in enumerate(theirs)}
    strangers = [label for label in ours if label not in position]
    if not strangers:
        return [position[label] for label in ours]
    if default_labels(len(ours)) in (ours, theirs):
        return slice(None)
    raise ValueError(
        f"The labels do not match: {strangers[0]!r} is not among {some(theirs)}. "
        "Both must be about the same objects."
    )


def some(items: Sequence[Any], most: int = 8) -> str:
    """A list for a message, cut short if it is long."""
    return ", ".join(map(repr, items[:most])) + (", …" if len(items) > most else "")


def check_size(count: int) -> None:
    """Refuse more objects than a relation may have."""
    if count > MAX_OBJECTS:
        raise ValueError(
            f"{count:,} objects are more than the limit of {MAX_OBJECTS:,}: their relation "
            f"would take {8 * count**2 / 1e9:,.1f} GB. Work with a sample of them."
        )


def as_level(level: Any) -> float:
    """A number λ in [0, 1]."""
    if not isinstance(level, Real) or not -TOLERANCE <= float(level) <= 1 + TOLERANCE:
        raise ValueError(f"The level λ must be a number from 0 to 1, not {level!r}.")
    return min(max(float(level), 0.0), 1.0)


def as_whole(value: Any, name: str, least: int) -> int:
    """A whole number no smaller than `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def one_of(value: Any, options: Collection[str], name: str) -> str:
    """One of a few names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {some(list(options), 20)}, not {value!r}.")
    return value
