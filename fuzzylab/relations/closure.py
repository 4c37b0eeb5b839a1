"""The transitive closure (chapter 04): by the union of powers, by squaring, and faster."""

from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from . import bands
from .arguments import one_of
from .composition import compose, compose_row
from .progress import with_progress
from .properties import asymmetric_pair
from .rounding import at_least, inside
from .spanning import weakest_links
from .tnorms import MINIMUM, TNorm
from .types import Matrix


def unions_of_powers(r: Matrix, T: TNorm) -> Iterator[tuple[Matrix, Matrix]]:
    """t(R) = R ∪ R² ∪ … ∪ Rⁿ (T6, T7). Yields each power, with the union so far.

    It stops early at a power that adds nothing.
    """
    power = union = r
    yield power, union
    for _ in range(len(r) - 1):
        power = compose(power, r, T)
        adds_nothing = inside(power, union)
        union = np.maximum(union, power)
        yield power, union
        if adds_nothing:
            return


def squarings(r: Matrix, T: TNorm) -> Iterator[Matrix]:
    """R → R² → R⁴ → …, up to and including the first repeat (T11).

    Each step replaces S with S ∪ S². For a reflexive R that is just S² (T1).
    """
    s = r
    yield s
    while True:
        square = compose(s, s, T)
        changes_nothing = inside(square, s)
        s = np.maximum(s, square, out=square)  # S ∪ S², written over S² to spare a matrix.
        yield s
        if changes_nothing:
            return


def warshall(r: Matrix, T: TNorm) -> Matrix:
    """Let each object k in turn serve as a stop between all pairs. Any relation, in O(n³)."""
    closed = r
    for k in range(len(r)):
        through_k = T.both(closed[:, k, None], closed[k])  # R(x, k) ∧ R(k, z)
        closed = np.maximum(closed, through_k)
    return closed


def closure(r: Matrix, T: TNorm, method: str) -> Matrix:
    """The least transitive matrix that contains r. See `Relation.closure`."""
    one_of(method, ["fastest", "squaring", "powers"], "method")
    if method == "squaring":
        return _last(squarings(r, T))
    if method == "powers":
        unions = map(itemgetter(1), unions_of_powers(r, T))
        return _last(unions)
    if T is MINIMUM and asymmetric_pair(r) is None:
        return weakest_links(r)
    if len(r) >= bands.LEAST_OBJECTS:
        return bands.warshall(r, T)
    return warshall(r, T)


def _last(stages: Iterator[Matrix]) -> Matrix:
    for stage in with_progress(stages, "Closure: stage"):
        last = stage
    return last


def best_path(r: Matrix, start: int, end: int) -> list[int]:
    """A shortest path among the strongest, as positions. Empty if every path has strength 0."""
    reach = [r[start]]  # reach[k] has the best strengths from `start` with up to k + 1 links.
    while True:
        longer = compose_row(reach[-1], r, MINIMUM)
        if at_least(reach[-1], longer).all():
            break
        reach.append(np.maximum(reach[-1], longer))
    strength = reach[-1][end]
    if strength == 0:
        return []

    stops = next(k for k, row in enumerate(reach) if at_least(row[end], strength))
    backwards = [end]
    for row in reversed(reach[:stops]):
        arriving = np.minimum(row, r[:, backwards[-1]])
        backwards.append(int(arriving.argmax()))
    return [start, *reversed(backwards)]
