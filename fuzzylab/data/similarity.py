"""Make a similarity relation: from measurements by a formula, or from experts' scores."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np

from ..relations.inputs import Matrix, Table, as_table, check_size, first_true, one_of
from ..relations.relation import Relation, as_relation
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


def expert_similarity(scores: Iterable[Any], confidence: Iterable[Any] | None = None) -> Relation:
    """The mean of several experts' similarity relations, weighted by their confidence.

    Each expert's confidence is one number, or a symmetric matrix with a number for each pair.

    >>> one, other = [[1, 0.8], [0.8, 1]], [[1, 0.2], [0.2, 1]]
    >>> expert_similarity([one, other], confidence=[1, 0.5])["x1", "x2"]
    0.6
    """
    if (
        isinstance(scores, Relation)
        or not isinstance(scores, Iterable)
        or not (scores := list(scores))
    ):
        raise ValueError("scores must be a list with one similarity matrix for each expert.")
    confidence = [1] * len(scores) if confidence is None else confidence
    if not isinstance(confidence, Iterable) or len(confidence := list(confidence)) != len(scores):
        raise ValueError(
            f"confidence must be a list with one item for each of the {len(scores)} experts."
        )
    total = weights = np.zeros(())
    for number, (score, sure) in enumerate(zip(scores, confidence, strict=True), start=1):
        try:
            R = as_relation(score)
            if not (verdict := R.is_similarity()):
                raise ValueError(f"The scores are {verdict.reason}")
            if number == 1:
                first = R
            first = first._of(np.asarray(first), *first._beside(R)[1:])
            weight = _confidence(sure, R, first)
            total, weights = total + weight * first._beside(R).values, weights + weight
        except ValueError as error:
            raise ValueError(f"Expert {number}: {error}") from None
    weights = weights + np.zeros_like(total)
    np.fill_diagonal(weights, 1)
    if not weights.all():
        x, y = (first.labels[k] for k in first_true(weights == 0))
        raise ValueError(f"No expert has any confidence in the pair {x!r}, {y!r}.")
    total = np.minimum(total / weights, 1)
    np.fill_diagonal(total, 1)
    return first._with(total)


def _confidence(sure: Any, scored: Relation, first: Relation) -> Any:
    """One expert's confidence: a number, or a matrix in the order of the first expert's objects."""
    if isinstance(sure, Real):
        if not 0 <= float(sure) <= 1:
            raise ValueError(f"The confidence must be from 0 to 1, not {sure!r}.")
        return float(sure)
    matrix = scored._with(scored._beside(sure).values)  # If unlabelled, it follows the scores.
    if not (verdict := matrix.is_symmetric()):
        raise ValueError(f"The confidence is {verdict.reason}")
    return first._beside(matrix).values
