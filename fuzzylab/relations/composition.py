"""T-norms, and the composition of two matrices under one of them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .blocks import row_blocks, unbuffered
from .inputs import Matrix, one_of
from .rounding import TOLERANCE

TNorm = Callable[..., Matrix]  # Called like np.minimum.


def minimum(a: Any, b: Any, out: Matrix | None = None) -> Matrix:
    """The smaller, if neither is negative. With a column for `a`, np.minimum can be much slower.

    >>> print(minimum(0.75, 0.5))
    0.5
    """
    return np.asarray(b).clip(0.0, a, out=out)


def lukasiewicz(a: Any, b: Any, out: Matrix | None = None) -> Matrix:
    """max(a + b - 1, 0), where a sum that is 1 up to rounding error gives exactly 0.

    >>> print(lukasiewicz(0.75, 0.5), lukasiewicz(0.1, 0.9), lukasiewicz(1, 1e-30))
    0.25 0.0 1e-30
    """
    shortfall = np.clip(b, a, 1.0)  # The larger of the two.
    shortfall -= 1
    rest = minimum(a, b, out)
    rest += shortfall  # In this form, a 1 leaves the other number exactly as it is.
    rest *= (rest > TOLERANCE) | (shortfall == 0)
    rest += 0.0  # Not -0.0.
    return rest


TNORMS: dict[str, TNorm] = {"min": minimum, "product": np.multiply, "lukasiewicz": lukasiewicz}


def get_tnorm(name: str) -> TNorm:
    """The t-norm of that name."""
    return TNORMS[one_of(name, TNORMS, "tnorm")]


@unbuffered()
def compose(a: Matrix, b: Matrix, tnorm: TNorm = minimum) -> Matrix:
    """The matrix whose entry (i, j) is the largest tnorm(a[i, k], b[k, j]) over all k.

    A route is no stronger than its first link. So each row tries its strongest first links first,
    a block at a time, and stops when the rest are too weak to raise any of its entries.

    >>> compose(np.array([[0.9, 0.3]]), np.array([[0.6], [1.0]]))
    array([[0.6]])
    """
    result, blocks = np.zeros((len(a), b.shape[1])), row_blocks(b)
    for first, row in zip(a, result, strict=True):
        strongest = first.argsort()[::-1]
        for block in blocks:
            middle = strongest[block]
            if first[middle[0]] <= row.min():
                break
            routes = b[middle]
            np.maximum(row, tnorm(first[middle, None], routes, out=routes).max(axis=0), out=row)
    return result
