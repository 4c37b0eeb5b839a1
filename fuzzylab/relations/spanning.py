"""Grow a maximum spanning tree, and read the closure of a symmetric relation off it (T13).

Prim's algorithm starts from one object and always adds the outsider with the strongest link to
the tree. It therefore finishes every class, at every level, before it leaves that class. So in
the order of joining, a class is a run of neighbours, and the closure between two objects is the
weakest link from one to the other along that order. All of this takes O(n²).
"""

from collections.abc import Iterator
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
    order, links, newest = [0], [], 0
    best = np.zeros(len(r))  # Each outsider's strongest link to the tree, and -1 for an insider.
    # Read as unsigned integers, memberships keep their order, but a negative number comes above
    # them all. So one maximum updates the outsiders and leaves the insiders as they are.
    best_bits, r_bits = best.view(np.uint64), r.view(np.uint64)
    for _ in range(len(r) - 1):
        best[newest] = -1
        np.maximum(best_bits, r_bits[newest], out=best_bits)
        newest = int(best.argmax())
        order.append(newest)
        links.append(best.item(newest))
    if np.signbit(links).any():  # A zero with a minus sign has hidden some stronger links.
        return grow(np.abs(r))
    return Growth(np.array(order), np.array(links))


def joins(links: Matrix) -> Iterator[tuple[int, int, int]]:
    """Join neighbours k and k + 1, strongest link first. Yields k and the ends of the new run.

    >>> list(joins(np.array([0.4, 0.7])))
    [(1, 1, 2), (0, 0, 2)]
    """
    other_end = list(range(len(links) + 1))
    for k in np.argsort(-links, kind="stable").tolist():
        start, end = other_end[k], other_end[k + 1]
        other_end[start], other_end[end] = end, start
        yield k, start, end


def weakest_links(r: Matrix) -> Matrix:
    """The max–min closure of a symmetric matrix, a row at a time in the order of joining."""
    order, links = grow(r)
    ends = {k: end for k, _, end in joins(links)}
    result = np.empty(r.shape)
    row = result[0]
    row[order] = np.minimum.accumulate(np.append(1, links))
    for k, i in enumerate(order[1:].tolist()):
        # A row is the one before it, held down to the link between the two,
        row = np.minimum(row, links[k, ...], out=result[i])
        row[i] = 1
        if (end := ends[k]) > k + 1:  # except for the neighbours that i has joined by then.
            row[order[k + 2 : end + 1]] = np.minimum.accumulate(links[k + 1 : end])
    if r.diagonal().min() < 1:  # The best round trip goes out and back along the strongest link.
        np.fill_diagonal(result, r.max(axis=1))
    return result
