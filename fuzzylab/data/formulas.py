"""Twelve formulas that turn a table of measurements into a similarity relation.

Each takes the table and returns an n × n matrix. None builds an n × n × m array.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..relations.blocks import row_blocks, unbuffered
from ..relations.composition import minimum
from ..relations.inputs import Matrix, Table, first_true
from ..relations.rounding import TOLERANCE, at_least, printed
from .scaling import constant, deviations


def distances(x: Matrix, metric: str = "cityblock") -> Matrix:
    """The distance between every two rows. "cityblock" is d₁, the sum of absolute differences."""
    from scipy.spatial.distance import cdist  # Slow to import, and closures do not need it.

    return _in_blocks(x, partial(cdist, metric=metric))


def _in_blocks(x: Matrix, pairs: Callable[[Matrix, Matrix], Matrix]) -> Matrix:
    """Fill a symmetric matrix from ``pairs(some rows, the rows from there on)``."""
    result = np.empty((len(x), len(x)))
    for rows in row_blocks(result):
        block = pairs(x[rows], x[rows.start :])
        result[rows, rows.start :] = block
        result[rows.start :, rows] = block.T
    return result


# Products of rows. These may be negative, and are then moved into [0, 1] by `similarity`.


def dot(table: Table) -> Matrix:
    """xᵢ·xⱼ / M, where M is the largest absolute product of two different rows."""
    x = table.values / (np.abs(table.values).max() or 1)
    products = x @ x.T
    np.fill_diagonal(products, 0)
    largest = max(products.max(), -products.min())
    if largest == 0 and len(x) > 1:
        raise ValueError(
            "'dot' is undefined here: every two rows have the product 0, so M = 0. "
            "Use a distance such as 'hamming'."
        )
    products /= largest or 1
    return products


def cosine(table: Table) -> Matrix:
    """The cosine of the angle between two rows."""
    sizes = np.abs(table.values).max(axis=1, keepdims=True)
    if not sizes.all():
        raise ValueError(
            f"'cosine' is undefined for row {table.rows[sizes.argmin()]!r}: it is all zeros and "
            "has no direction. 'range' scaling does this to a row that is lowest in every column. "
            "Scale by 'max', or use a distance such as 'hamming'."
        )
    x = table.values / sizes
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    return x @ x.T


def correlation(table: Table) -> Matrix:
    """The cosine of two rows, each centred on its own mean."""
    flat = constant(table.values.T)
    if flat.any():
        raise ValueError(
            f"'correlation' is undefined for row {table.rows[flat.argmax()]!r}: it has the same "
            "value in every column, so nothing varies. Use a distance such as 'hamming'."
        )
    return cosine(table._replace(values=table.values - table.values.mean(axis=1, keepdims=True)))


# Closeness and overlap, feature by feature.


@unbuffered()
def _feature_sum(x: Matrix, term: Callable[[Matrix, Matrix], Matrix]) -> Matrix:
    """Σₖ term(xᵢₖ, xⱼₖ) for every two rows."""

    def pairs(a: Matrix, b: Matrix) -> Matrix:
        total = np.zeros((len(a), len(b)))
        for k in range(x.shape[1]):
            total += term(a[:, k, None], b[:, k])
        return total

    return _in_blocks(np.asfortranarray(x), pairs)


def exponential(table: Table) -> Matrix:
    """The mean over the features of exp(-¾ (xᵢₖ - xⱼₖ)² / sₖ²)."""
    flat = constant(table.values)
    if flat.any() and len(table.rows) > 1:
        raise ValueError(
            f"'exponential' is undefined for column {table.columns[flat.argmax()]!r}: "
            "it is constant, so its deviation s is 0. Drop that column."
        )
    z = (table.values - table.values[0]) / np.where(flat, 1, deviations(table.values))

    def bell(a: Matrix, b: Matrix) -> Matrix:
        gap = a - b
        gap *= gap
        gap *= -0.75
        return np.exp(gap, out=gap)

    total = _feature_sum(z, bell)
    total /= z.shape[1]
    return total


def _overlap(table: Table, name: str) -> Matrix:
    """Σ min, over Σ max, over the sum of arithmetic means or over that of geometric means."""
    x = table.values
    if x.min() < 0:
        i, j = first_true(x < 0)
        raise ValueError(
            f"{name!r} needs values of 0 or more, but {table.cell(i, j)} is {x[i, j]:g}. "
            "Scale by 'range', which gives no negative values."
        )
    overlap, sums, roots = _feature_sum(x, minimum), x.sum(axis=1), np.sqrt(x)
    for rows in row_blocks(overlap):
        both = sums[rows, None] + sums
        if name == "geometric_min":
            whole = roots[rows] @ roots.T
        else:
            whole = both - overlap[rows] if name == "max_min" else both / 2
        # 0 / 0 means that the rows share nothing, unless both are all zeros and so equal.
        overlap[rows] = np.divide(overlap[rows], whole, out=1.0 * (both == 0), where=whole > 0)
    return overlap


# Distances, turned into similarities with a constant c.


def _check_c(name: str, c: float, largest: float) -> None:
    if not at_least(largest, c):
        raise ValueError(
            f"With c = {c:g}, {name!r} gives values outside [0, 1]. The largest c that works "
            f"is {printed(largest)}; leave c out to use it."
        )


def distances_apart(table: Table) -> Matrix:
    """d₁, with 0 between rows that differ by rounding error alone."""
    d, sizes = distances(table.values), np.abs(table.values).sum(axis=1)
    for rows in row_blocks(d):
        d[rows][d[rows] <= np.finfo(float).eps * (sizes[rows, None] + sizes)] = 0
    return d


def reciprocal(table: Table, c: float | None) -> Matrix:
    """c / d₁, and 1 for equal rows. By default c is the least positive d₁."""
    d = distances_apart(table)
    least = float(d.min(initial=np.finfo(float).max, where=d > 0))
    c = c or least
    _check_c("reciprocal", c, least)
    return np.divide(c, np.maximum(d, c, out=d), out=d)


def exp_distance(table: Table, c: float | None) -> Matrix:
    """exp(-c d₁). By default c is 1."""
    d = distances(table.values)
    d *= -(c or 1)
    if d.min() < np.log(np.finfo(float).tiny):
        i, j = divmod(int(d.argmin()), len(d))
        raise ValueError(
            f"Rows {table.rows[i]!r} and {table.rows[j]!r} are so far apart that exp(-c d) is too "
            f"small for a float. Scale the table, or give a c of at most "
            f"{printed(700 * (c or 1) / -d.min())}."
        )
    return np.exp(d, out=d)


def _one_minus(table: Table, c: float | None, name: str, metric: str) -> Matrix:
    """1 - c d. By default c is 1 over the largest d."""
    size = 2.0 ** np.frexp(np.abs(table.values).max())[1]  # Dividing by it is exact.
    d = distances(table.values / size, metric)
    if d.any():
        largest = 1 / d.max() / size
        _check_c(name, c or largest, largest)
        d *= (c or largest) * size
    d[d > 1 - TOLERANCE] = 1
    return np.subtract(1, d, out=d)


SIGNED: dict[str, Callable[..., Matrix]] = {
    "dot": dot,
    "cosine": cosine,
    "correlation": correlation,
}
OVERLAPS = ("max_min", "arithmetic_min", "geometric_min")
METRICS = {"hamming": "cityblock", "euclidean": "euclidean", "chebyshev": "chebyshev"}
WITH_C: dict[str, Callable[..., Matrix]] = {
    "reciprocal": reciprocal,
    "exp_distance": exp_distance,
    **{name: partial(_one_minus, name=name, metric=metric) for name, metric in METRICS.items()},
}
FORMULAS: dict[str, Callable[..., Matrix]] = {
    **SIGNED,
    "exponential": exponential,
    **{name: partial(_overlap, name=name) for name in OVERLAPS},
    **WITH_C,
}
