"""T-norms, and the composition of two matrices under one of them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .inputs import Matrix, one_of, row_blocks
from .rounding import TOLERANCE

TNorm = Callable[[Any, Any], Matrix]


def lukasiewicz(a: Any, b: Any) -> Matrix:
    """max(a + b - 1, 0), where a sum that is 1 up to rounding error gives exactly 0.

    >>> print(lukasiewicz(0.75, 0.5), lukasiewicz(0.1, 0.9), lukasiewicz(1, 1e-30))
    0.25 0.0 1e-30
    """
    doubt = 1 - np.maximum(a, b)
    rest = np.minimum(a, b) - doubt
    return np.where((rest > TOLERANCE) | (doubt == 0), rest, 0.0)


TNORMS: dict[str, TNorm] = {"min": np.minimum, "product": np.multiply, "lukasiewicz": lukasiewicz}


def get_tnorm(name: str) -> TNorm:
    """The t-norm of that name."""
    return TNORMS[one_of(name, TNORMS, "tnorm")]


def compose(a: Matrix, b: Matrix, tnorm: TNorm = np.minimum) -> Matrix:
    """The matrix whose entry (i, j) is the largest tnorm(a[i, k], b[k, j]) over all k.

    >>> compose(np.array([[0.9, 0.3]]), np.array([[0.6], [1.0]]))
    array([[0.6]])
    """
    result = np.zeros((len(a), b.shape[1]))
    for middle in row_blocks(b):
        for i, row in enumerate(result):
            routes = tnorm(a[i, middle, None], b[middle])
            np.maximum(row, routes.max(axis=0), out=row)
    return result
