"""From a table of measurements to a similarity relation (chapter 06)."""

import numpy as np
from numpy.typing import ArrayLike

from ..relations.arguments import as_number, check_size, one_of
from ..relations.blocks import row_blocks
from ..relations.hierarchy import Hierarchy, hierarchy
from ..relations.inputs import Table, as_table, first_true
from ..relations.relation import Relation
from ..relations.rounding import TOLERANCE
from ..relations.types import Matrix
from .formulas import FORMULAS
from .formulas.formula import Comparer, Formula

LARGE = 2000  # For fewer objects, the whole matrix is as quick.


def similarity(
    X: ArrayLike, formula: str = "hamming", c: float | None = None, negatives: str = "shift"
) -> Relation:
    """How alike each two rows of a table are.

    Parameters
    ----------
    X : DataFrame or matrix
        A row for each object, and a column for each feature. It is not scaled first.
    formula : str
        By distance: "hamming", "euclidean", "chebyshev", "reciprocal", "exp_distance" or
        "exponential". By direction: "dot", "cosine" or "correlation". By overlap: "max_min",
        "arithmetic_min" or "geometric_min".
    c : float, optional
        The constant of the first five. By default the largest that keeps every entry in [0, 1],
        or 1 for "exp_distance".
    negatives : {"shift", "range"}
        If a formula by direction gives a negative value, the whole matrix becomes (r + 1) / 2,
        or (r - least) / (1 - least).

    Returns
    -------
    Relation
        A similarity on the rows of X.

    Examples
    --------
    >>> similarity([[5, 5], [2, 3], [5, 4]], "hamming", c=0.1)
         x1   x2   x3
    x1    1  0.5  0.9
    x2  0.5    1  0.6
    x3  0.9  0.6    1
    """
    one_of(negatives, ["shift", "range"], "negatives")
    table = as_measurements(X)
    chosen, constants = as_formula(formula, c)
    r = raw_similarity(table, chosen, constants)
    if chosen.signed and r.min() < 0:
        least = -1 if negatives == "shift" else r.min()
        r -= least
        r /= 1 - least
        r[r < TOLERANCE] = 0
    return Relation._unchecked(r, table.rows, table.rows)


def tree_of(X: ArrayLike, formula: str, method: str) -> Hierarchy:
    """``hierarchy(similarity(X, formula), method)``, without the matrix where that is quicker.

    >>> tree_of([0, 1, 10], "hamming", "closure").levels
    [1.0, 0.9, 0.1]
    """
    table = as_measurements(X)
    line_up = FORMULAS[formula].line_up
    if line_up and method == "closure" and len(table.rows) >= LARGE:
        return Hierarchy(table.rows, line_up(table), method)
    return hierarchy(similarity(X, formula), method)


def similarity_to(table: Table, name: str) -> Comparer:
    """A function that gives the similarity of new rows to each row of the table.

    It keeps the constants that `similarity` finds for the table by default, so a far row may get
    a value below 0.

    >>> similarity_to(as_table([0, 10]), "hamming")(np.array([[2.0], [15.0]]))
    array([[ 0.8,  0.2],
           [-0.5,  0.5]])
    """
    formula, constants = as_formula(name, None)
    if not formula.against:
        raise ValueError(f"{name!r} has no way to compare new objects with a table.")
    compare = formula.against(table)
    if formula.signed and raw_similarity(table, formula, constants).min() < 0:
        return lambda new: (compare(new) + 1) / 2
    return compare


def as_measurements(X: ArrayLike) -> Table:
    """A table of objects × features that is small enough to become a relation."""
    if isinstance(X, Relation):
        raise ValueError(
            "This is a relation already, not a table of measurements. Pass it to fl.hierarchy."
        )
    table = as_table(X)
    check_size(len(table.rows))
    huge = np.abs(table.values) > 1e150
    if huge.any():
        cell = table.cell(*first_true(huge))
        raise ValueError(f"The entry in {cell} is beyond ±1e150. Scale the table first.")
    return table


def as_formula(name: str, c: float | None) -> tuple[Formula, dict[str, float | None]]:
    """The formula of that name, and the keyword arguments that its functions take."""
    formula = FORMULAS[one_of(name, FORMULAS, "formula")]
    if c is None:
        return formula, {"c": None} if formula.has_c else {}
    if not formula.has_c:
        others = ", ".join(other.name for other in FORMULAS.values() if other.has_c)
        raise ValueError(f"{name!r} has no constant c. These do: {others}.")
    if not 0 < as_number(c) < np.inf:
        raise ValueError(f"c must be a positive number, not {c!r}.")
    return formula, {"c": as_number(c)}


def raw_similarity(table: Table, formula: Formula, constants: dict[str, float | None]) -> Matrix:
    """What the formula gives, with rᵢᵢ = 1, before negative values are dealt with."""
    r = formula.matrix(table, **constants)
    for rows in row_blocks(r):
        block = r[rows]
        block[block > 1 - TOLERANCE] = 1
    np.fill_diagonal(r, 1)
    return r
