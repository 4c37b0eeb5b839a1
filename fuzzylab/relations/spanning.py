"""Grow a maximum spanning tree, and read the closure of a symmetric relation off it (T13).

Prim's algorithm starts from one object and always adds the outsider with the strongest link to
the tree. It therefore finishes every class, at every level, before it leaves that class. So in
the order of joining, a class is a run of neighbours, and the closure between two objects is the
weakest link from one to the other along that order. All of this takes O(n²).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .inputs import Matrix


class Growth(NamedTuple):
    """Objects in the order they joined; ``links[k]`` is the strength ``order[k + 1]`` came by."""

    order: NDArray[np.intp]
    links: Matrix


def grow(r: Matrix) -> Growth:
    """Prim's algorithm on a symmetric matrix.

    >>> grow(np.array([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]))
    Growth(order=array([0, 2, 1]), links=array([0.7, 0.4]))
    """
    n = len(r)
    order, links = np.zeros(n, dtype=np.intp), np.zeros(n - 1)
    best = np.zeros(n)  # Each outsider's strongest link to the tree,
    ceiling = np.ones(n)  # held down to -1 once the object is inside.
    newest = 0
    for k in range(n - 1):
        ceiling[newest] = -1
        np.maximum(best, r[newest], out=best)
        np.minimum(best, ceiling, out=best)
        newest = int(best.argmax())
        order[k + 1], links[k] = newest, best[newest]
    return Growth(order, links)


def weakest_links(r: Matrix) -> Matrix:
    """The max–min closure of a symmetric matrix."""
    order, links = grow(r)
    result, row = np.empty(r.shape), np.zeros(len(r))
    # Going forwards finds each object's links to earlier ones, and going backwards to later ones.
    for i, link in zip(order.tolist(), [0.0, *links.tolist()], strict=True):
        row = np.minimum(row, link, out=result[i])
        row[i] = 1
    row = np.zeros(len(r))
    for i, link in zip(order[::-1].tolist(), [0.0, *links[::-1].tolist()], strict=True):
        np.minimum(row, link, out=row)
        row[i], both = 1, result[i]
        np.maximum(both, row, out=both)
    if r.diagonal().min() < 1:  # The best round trip goes out and back along the strongest link.
        np.fill_diagonal(result, r.max(axis=1))
    return result
