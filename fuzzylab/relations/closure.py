"""Three ways to the transitive closure of a square matrix."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from .composition import TNorm, compose, row_blocks
from .inputs import Matrix, one_of
from .properties import asymmetric_pair
from .rounding import at_least
from .spanning import weakest_links


def unions_of_powers(r: Matrix, tnorm: TNorm) -> Iterator[tuple[Matrix, Matrix]]:
    """Yield (Rᵏ, R ∪ … ∪ Rᵏ) for k = 1, 2, …, until a power adds nothing or k is n (T6, T7)."""
    power = union = r
    yield power, union
    for _ in range(len(r) - 1):
        power = compose(power, r, tnorm)
        previous, union = union, np.maximum(union, power)
        yield power, union
        if at_least(previous, union).all():
            return


def squarings(r: Matrix, tnorm: TNorm) -> Iterator[Matrix]:
    """Yield R, then S ∪ S² of the last matrix S, up to and including the first repeat (T11).

    For a reflexive R the union adds nothing (T1), and these are R, R², R⁴, …
    """
    yield r
    while True:
        previous, r = r, np.maximum(r, compose(r, r, tnorm))
        yield r
        if at_least(previous, r).all():
            return


def warshall(r: Matrix, tnorm: TNorm) -> Matrix:
    """Let each object in turn serve as a stop between all pairs. Any relation, in O(n³)."""
    result = r.copy()
    blocks = [result[rows] for rows in row_blocks(result)]
    for k, onward in enumerate(result):
        for block in blocks:
            np.maximum(block, tnorm(block[:, k, None], onward), out=block)
    return result


def closure(r: Matrix, tnorm: TNorm, method: str) -> Matrix:
    """The least transitive matrix that contains r. See `Relation.closure`."""
    one_of(method, ["fastest", "squaring", "powers"], "method")
    if method == "squaring":
        return deque(squarings(r, tnorm), maxlen=1).pop()
    if method == "powers":
        return deque(unions_of_powers(r, tnorm), maxlen=1).pop()[1]
    if tnorm is not np.minimum or asymmetric_pair(r):
        return warshall(r, tnorm)
    return weakest_links(r)
