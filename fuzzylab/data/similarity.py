"""Make a similarity relation: from measurements by a formula, or from experts' scores."""

from numbers import Real
from typing import Any

import numpy as np

from ..relations.inputs import Matrix, Table, as_table, check_size, one_of
from ..relations.relation import Relation
from ..relations.rounding import TOLERANCE
from .formulas import FORMULAS, SIGNED, WITH_C


def similarity(
    X: Any, formula: str = "hamming", c: float | None = None, negatives: str = "shift"
) -> Relation:
    """How alike each two rows of X are, by one of the twelve formulas. X is not scaled first.

    `c` belongs to "reciprocal", "exp_distance", "hamming", "euclidean" and "chebyshev". If "dot",
    "cosine" or "correlation" gives a negative value, the whole matrix becomes (r + 1) / 2, or
    with ``negatives="range"`` (r - least) / (1 - least).

    >>> similarity([[5, 5], [2, 3], [5, 4]], "hamming", c=0.1)
         x1   x2   x3
    x1    1  0.5  0.9
    x2  0.5    1  0.6
    x3  0.9  0.6    1
    """
    one_of(negatives, ["shift", "range"], "negatives")
    table = as_measurements(X)
    r = raw_similarity(table, formula, c)
    if formula in SIGNED and r.min() < 0:
        least = -1 if negatives == "shift" else r.min()
        r -= least
        r /= 1 - least
        r[r < TOLERANCE] = 0
    return Relation._of(r, table.rows, table.rows)


def as_measurements(X: Any) -> Table:
    """A table of objects × features that is small enough to become a relation."""
    if isinstance(X, Relation):
        raise ValueError(
            "This is a relation already, not a table of measurements. Pass it to fl.hierarchy."
        )
    table = as_table(X)
    check_size(len(table.rows))
    if np.abs(table.values).max() > 1e150:
        i, j = divmod(int(np.abs(table.values).argmax()), len(table.columns))
        raise ValueError(
            f"The entry in {table.cell(i, j)} is beyond ±1e150. Scale the table first."
        )
    return table


def raw_similarity(table: Table, formula: str, c: float | None) -> Matrix:
    """What the formula gives, cleared of rounding error, before negative values are dealt with."""
    compute = FORMULAS[one_of(formula, FORMULAS, "formula")]
    if c is not None and formula not in WITH_C:
        raise ValueError(f"{formula!r} has no constant c. These do: {', '.join(WITH_C)}.")
    if c is not None and not (isinstance(c, Real) and 0 < c < np.inf):
        raise ValueError(f"c must be a positive number, not {c!r}.")
    r = compute(table, c) if formula in WITH_C else compute(table)
    if (
        formula in SIGNED
        and r.min() < TOLERANCE
        and (formula == "correlation" or table.values.min() < 0)
    ):
        r[(r > -TOLERANCE) & (r < TOLERANCE)] = 0  # Terms that cancel leave rounding error behind.
    r[r > 1 - TOLERANCE] = 1
    np.fill_diagonal(r, 1)
    return r
