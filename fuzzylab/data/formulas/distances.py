"""Close together: formulas that start from the gaps |xᵢₖ - xⱼₖ| between two rows."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...relations.blocks import on_all_cores, row_blocks, slices
from ...relations.decimals import restored
from ...relations.display import numeral
from ...relations.inputs import Table
from ...relations.rounding import TOLERANCE, at_least, printed
from ...relations.spanning import Growth
from ...relations.types import Matrix
from ..scaling import above_lowest, constant, deviations
from .formula import Comparer, Formula, Worked, all_pairs, feature_sums, sums_between


def _between(some: Matrix, others: Matrix, metric: str = "cityblock") -> Matrix:
    """The distances between two sets of rows, by SciPy's name for them. "cityblock" is d₁."""
    from scipy.spatial.distance import cdist  # Slow to import, and closures do not need it.

    return cdist(some, others, metric)


def distances(x: Matrix, metric: str = "cityblock") -> Matrix:
    """The distance between every two rows."""
    return all_pairs(above_lowest(x), partial(_between, metric=metric))


def _check_c(name: str, c: float, largest: float) -> None:
    if not at_least(largest, c):
        raise ValueError(
            f"With c = {c:g}, {name!r} gives values outside [0, 1]. The largest c that works "
            f"is {printed(largest)}; leave c out to use it."
        )


# 1 - c d, for each of the three distances


def one_minus(name: str, metric: str, latex: str, by_hand: Callable[[Matrix], Worked]) -> Formula:
    """The formula 1 - c d. By default c is 1 over the largest d. `by_hand` gets d from the gaps."""

    def matrix(table: Table, c: float | None) -> Matrix:
        x = above_lowest(table.values)
        unit = x.max() or 1  # Measure in this unit, which keeps any squares in range.
        d = distances(x / unit, metric)
        largest_c = 1 / (d.max() or 1) / unit
        c = c or largest_c
        if d.any():
            _check_c(name, c, largest_c)
        for rows in row_blocks(d):
            d[rows] = _one_less(c * unit * d[rows])
        return d

    def line_up(table: Table) -> Growth:
        from .sieve import shortest_links  # It brings SciPy.

        x = above_lowest(table.values)
        (order, d), largest = shortest_links(x / (x.max() or 1), metric)
        return Growth(order, _one_less(d / (largest or 1)))

    def step(table: Table, a: Matrix, b: Matrix, c: float | None) -> Worked:
        terms, d, _ = by_hand(np.abs(a - b))
        if c:
            return Worked(terms, f"1 - {numeral(c)} × {d}")
        largest = numeral(distances(table.values, metric).max())
        remark = "c is 1 over the largest distance between rows."
        return Worked(terms, f"1 - (1 / {largest}) × {d}", remark)

    def against(table: Table) -> Comparer:
        x = table.values

        def farthest_from(rows: slice) -> float:
            return _between(x[rows], x[rows.start :], metric).max()

        largest = max(on_all_cores(farthest_from, slices(len(x), 50)))
        return lambda new: 1 - _between(new, x, metric) / largest

    latex = rf"1 - c \, {latex}"
    return Formula(name, latex, matrix, step, has_c=True, against=against, line_up=line_up)


def _one_less(shares: Matrix) -> Matrix:
    """1 - share, as it would come out on paper."""
    r = 1 - shares
    faint = r < 0.01  # Here the subtraction has lost digits.
    if faint.any():
        r[faint] = np.where(r[faint] < TOLERANCE, 0, restored(r[faint], 1))
    return r


def sum_of_gaps(gap: Matrix) -> Worked:
    return Worked({"gap": gap}, numeral(gap.sum()))


def straight_line(gap: Matrix) -> Worked:
    return Worked({"gap": gap, "gap, squared": gap**2}, f"√({numeral(gap @ gap)})")


def largest_gap(gap: Matrix) -> Worked:
    return Worked({"gap": gap}, numeral(gap.max()))


# c / d₁


def _exact_distances(x: Matrix) -> Matrix:
    """d₁, with the rounding error taken out of the small ones, since dividing would magnify it."""
    d = distances(x)
    row_sizes = np.abs(x).sum(axis=1)
    for rows in row_blocks(d):
        sizes = np.maximum(row_sizes[rows, None], row_sizes)
        d[rows] = restored(d[rows], sizes)
    return d


def _least_positive(d: Matrix) -> float:
    return float(d.min(where=d > 0, initial=np.finfo(float).max))


def reciprocal(table: Table, c: float | None) -> Matrix:
    """c / d₁, and 1 for equal rows. By default c is the least positive d₁."""
    d = _exact_distances(table.values)
    largest_c = _least_positive(d)
    c = c or largest_c
    _check_c("reciprocal", c, largest_c)
    d[d == 0] = c
    return np.divide(c, d, out=d)


def reciprocal_step(table: Table, a: Matrix, b: Matrix, c: float | None) -> Worked:
    terms, d, _ = sum_of_gaps(np.abs(a - b))
    if c:
        return Worked(terms, f"{numeral(c)} / {d}")
    least = numeral(_least_positive(_exact_distances(table.values)))
    return Worked(terms, f"{least} / {d}", "c is the least positive distance between rows.")


def reciprocal_against(table: Table) -> Comparer:
    c = _least_positive(_exact_distances(table.values))
    return lambda new: c / np.maximum(_between(new, table.values), c * TOLERANCE)


# exp(-c d₁)


def exp_distance(table: Table, c: float | None) -> Matrix:
    """exp(-c d₁). By default c is 1."""
    c = c or 1
    d = distances(table.values)
    if c * d.max() > -np.log(np.finfo(float).tiny):
        i, j = divmod(int(d.argmax()), len(d))
        raise ValueError(
            f"Rows {table.rows[i]!r} and {table.rows[j]!r} are so far apart that exp(-c d) is too "
            f"small for a float. Scale the table, or give a c of at most {printed(700 / d.max())}."
        )
    d *= -c
    return np.exp(d, out=d)


def exp_distance_step(table: Table, a: Matrix, b: Matrix, c: float | None) -> Worked:
    terms, d, _ = sum_of_gaps(np.abs(a - b))
    return Worked(terms, f"exp(-{numeral(c or 1)} × {d})")


def exp_distance_against(table: Table) -> Comparer:
    return lambda new: np.exp(-_between(new, table.values))


# A bell curve for each feature


def _bell(a: Matrix, b: Matrix) -> Matrix:
    return np.exp(-0.75 * (a - b) ** 2)


def exponential(table: Table) -> Matrix:
    """The mean over the features of exp(-¾ (xᵢₖ - xⱼₖ)² / sₖ²)."""
    flat = constant(table.values)
    if flat.any() and len(table.rows) > 1:
        raise ValueError(
            f"'exponential' is undefined for column {table.columns[flat.argmax()]!r}: "
            "it is constant, so its deviation s is 0. Drop that column."
        )
    s = np.where(flat, 1, deviations(table.values))
    r = feature_sums(above_lowest(table.values) / s, _bell)
    r /= len(s)
    return r


def exponential_step(table: Table, a: Matrix, b: Matrix) -> Worked:
    s = deviations(table.values)
    bells = _bell(a / s, b / s)
    terms = {"gap": np.abs(a - b), "s": s, "exp(-¾ gap² / s²)": bells}
    return Worked(terms, f"{numeral(bells.sum())} / {len(s)}")


def exponential_against(table: Table) -> Comparer:
    s = deviations(table.values)
    return lambda new: sums_between(new / s, table.values / s, _bell) / len(s)


D1 = r"\sum_k |x_{ik} - x_{jk}|"
FORMULAS = [
    Formula(
        "exponential",
        r"\frac{1}{m} \sum_k \exp\left(-\frac{3}{4} \frac{(x_{ik} - x_{jk})^2}{s_k^2}\right)",
        exponential,
        exponential_step,
        against=exponential_against,
    ),
    Formula(
        "reciprocal",
        rf"c \, / {D1}",
        reciprocal,
        reciprocal_step,
        has_c=True,
        against=reciprocal_against,
    ),
    Formula(
        "exp_distance",
        rf"\exp\left(-c {D1}\right)",
        exp_distance,
        exp_distance_step,
        has_c=True,
        against=exp_distance_against,
    ),
    one_minus("hamming", "cityblock", D1, sum_of_gaps),
    one_minus("euclidean", "euclidean", r"\sqrt{\sum_k (x_{ik} - x_{jk})^2}", straight_line),
    one_minus("chebyshev", "chebyshev", r"\max_k |x_{ik} - x_{jk}|", largest_gap),
]
