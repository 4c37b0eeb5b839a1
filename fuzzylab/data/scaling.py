"""Bring features in different units to a common scale."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..relations.inputs import Matrix, Table, as_table, first_true, one_of, some

SCALINGS = ("range", "zscore", "max")


def constant(x: Matrix) -> NDArray[np.bool_]:
    """Which columns vary in their last few binary digits at most?"""
    return np.ptp(x, axis=0) <= 8 * np.spacing(np.abs(x).max(axis=0))


def deviations(x: Matrix) -> Matrix:
    """The standard deviation of each column, with n in the denominator."""
    spread = np.ptp(x, axis=0)
    return spread * ((x - x[0]) / np.where(spread > 0, spread, 1)).std(axis=0)  # Cannot overflow.


def shift_and_divisor(table: Table, method: str) -> tuple[Matrix, Matrix]:
    """What each column has subtracted, and is then divided by. A divisor of 0 means: all zeros."""
    x = table.values
    if one_of(method, SCALINGS, "method") == "max":
        if x.min() < 0:
            i, j = first_true(x < 0)
            raise ValueError(
                f"'max' needs values of 0 or more, but {table.cell(i, j)} is {x[i, j]:g}. "
                "Use 'range' or 'zscore'."
            )
        return np.zeros(x.shape[1]), x.max(axis=0)
    if method == "range":
        return x.min(axis=0), np.where(constant(x), 0, np.ptp(x, axis=0))
    return x.mean(axis=0), np.where(constant(x), 0, deviations(x))


def standardize(X: Any, method: str = "range") -> pd.DataFrame:
    """Scale each column: "range" to [0, 1], "zscore" to mean 0 and deviation 1, "max" by its top.

    A column that would be divided by zero becomes zeros, with a warning that names it.

    >>> standardize([[10, 1], [20, 5], [50, 3]], "range")
          f1   f2
    x1  0.00  0.0
    x2  0.25  1.0
    x3  1.00  0.5
    """
    table = as_table(X)
    shift, divisor = shift_and_divisor(table, method)
    if not divisor.all():
        flat = [table.columns[j] for j in np.flatnonzero(divisor == 0)]
        message = f"Column {some(flat)} is constant and tells no objects apart. It becomes zeros."
        warnings.warn(message, stacklevel=2)
    x = table.values
    scaled = np.divide(x - shift, divisor, out=np.zeros_like(x), where=divisor > 0)
    if method == "zscore":  # An entry at the mean is 0, not 1e-16, which would have a direction.
        scaled[np.abs(x - shift) <= 8 * np.spacing(np.abs(x).max(axis=0))] = 0
    index = pd.Index(table.rows, name=getattr(getattr(X, "index", None), "name", None))
    return pd.DataFrame(scaled, index, list(table.columns))
