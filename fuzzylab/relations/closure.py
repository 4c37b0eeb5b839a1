"""Three ways to the transitive closure of a square matrix."""

from collections import deque
from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from .blocks import row_blocks, unbuffered
from .composition import TNorm, compose, minimum
from .inputs import Matrix, one_of
from .properties import asymmetric_pair
from .rounding import at_least, inside
from .spanning import weakest_links


def unions_of_powers(r: Matrix, tnorm: TNorm) -> Iterator[tuple[Matrix, Matrix]]:
    """Yield (Rᵏ, R ∪ … ∪ Rᵏ) for k = 1, 2, …, until a power adds nothing or k is n (T6, T7)."""
    power = union = r
    yield power, union
    for _ in range(len(r) - 1):
        power = compose(power, r, tnorm)
        adds_nothing = inside(power, union)
        union = np.maximum(union, power)
        yield power, union
        if adds_nothing:
            return


def squarings(r: Matrix, tnorm: TNorm) -> Iterator[Matrix]:
    """Yield R, then S ∪ S² of the last matrix S, up to and including the first repeat (T11).

    For a reflexive R the union adds nothing (T1), and these are R, R², R⁴, …
    """
    yield r
    while True:
        previous, r = r, compose(r, r, tnorm)
        yield np.maximum(r, previous, out=r)
        if inside(r, previous):
            return


@unbuffered()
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
        return deque(map(itemgetter(1), unions_of_powers(r, tnorm)), maxlen=1).pop()
    if tnorm is not minimum or asymmetric_pair(r):
        return warshall(r, tnorm)
    return weakest_links(r)


def best_path(r: Matrix, start: int, end: int) -> list[int]:
    """A shortest path among the strongest, as positions. Empty if every path has strength 0."""
    rows = [r[start]]  # rows[k] holds the best strengths from `start` with up to k + 1 links.
    while not at_least(rows[-1], longer := compose(rows[-1][None], r)[0]).all():
        rows.append(np.maximum(rows[-1], longer))
    strength = rows[-1][end]
    if strength == 0:
        return []
    path, links = [end], next(k for k, row in enumerate(rows) if at_least(row[end], strength))
    for row in rows[:links][::-1]:
        path.append(int(np.minimum(row, r[:, path[-1]]).argmax()))
    return [start, *path[::-1]]
