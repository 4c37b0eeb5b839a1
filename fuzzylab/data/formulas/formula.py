"""What a similarity formula is made of, and two ways to work one out for every pair of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ...relations.blocks import on_all_cores, row_blocks
from ...relations.inputs import Table
from ...relations.spanning import Growth
from ...relations.types import Matrix

Comparer = Callable[[Matrix], Matrix]


class Worked(NamedTuple):
    """One entry by hand: the `terms` feature by feature, and the formula `filled` in."""

    terms: dict[str, Matrix]
    filled: str
    remark: str = ""


@dataclass(frozen=True)
class Formula:
    """A way to compare rows.

    ``matrix(table)`` gives every entry, and ``step(table, a, b)`` works out the one for the rows
    a and b. If the formula `has_c`, both also take ``c=``, which is None for the default.
    ``against(table)`` gives a function that compares new rows with the table's, under the
    table's own constants. It may go outside [0, 1], and is NaN for a row that it cannot compare.
    ``line_up(table)``, if there is one, is ``prim(matrix(table))`` without the matrix.
    A `signed` formula may give negative values, which `similarity` moves into [0, 1].
    """

    name: str
    latex: str
    matrix: Callable[..., Matrix]
    step: Callable[..., Worked]
    has_c: bool = False
    signed: bool = False
    against: Callable[[Table], Comparer] | None = None
    line_up: Callable[[Table], Growth] | None = None


def all_pairs(x: Matrix, compare: Callable[[Matrix, Matrix], Matrix]) -> Matrix:
    """The symmetric matrix ``compare(x, x)``. Only one half is computed, and then mirrored."""
    result = np.empty((len(x), len(x)))

    def fill(rows: slice) -> None:
        onward = slice(rows.start, None)
        block = compare(x[rows], x[onward])
        result[rows, onward] = block
        result[onward, rows] = block.T

    on_all_cores(fill, row_blocks(result), "Similarities: block")
    return result


def sums_between(some: Matrix, others: Matrix, term: Callable[[Matrix, Matrix], Matrix]) -> Matrix:
    """Σₖ term(xᵢₖ, xⱼₖ) for each of some rows i and each of the others j, a feature at a time."""
    total = np.zeros((len(some), len(others)))
    for ours, theirs in zip(some.T, others.T, strict=True):
        total += term(ours[:, None], theirs)
    return total


def feature_sums(x: Matrix, term: Callable[[Matrix, Matrix], Matrix]) -> Matrix:
    """The same for every two rows of one table."""
    return all_pairs(x, partial(sums_between, term=term))
