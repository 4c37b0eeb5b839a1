"""The tree of a large table, without its n × n matrix. This file is only about speed.

In plain form it is ``prim(-d)`` and ``d.max()``, where d holds the distance of every two rows.

A spanning tree needs hardly any of those distances. So grow a rough tree first, from a sample. A
pair can improve on it only if it is shorter than the longest link on the path between the two
(T13, upside down). Measure all pairs, a block at a time, keep those few, and grow the tree again.

Here the `links` of a line-up (see relations/spanning.py) are distances, so the least is the best.
"""

import heapq
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

from ...relations.blocks import on_all_cores, slices
from ...relations.spanning import Growth, prim
from ...relations.types import Matrix, Positions

SAMPLE = 16  # The rough tree is grown from one object in so many.
HEIGHT = 64  # Rows in a block.
TINY = 1e-300  # Stands for the distance of equal rows, since SciPy takes 0 for no link at all.


class Pairs(NamedTuple):
    """Objects i and j, which are d apart."""

    i: Positions
    j: Positions
    d: Matrix


Sieve = Callable[[slice, Matrix], tuple[Pairs, float]]


def shortest_links(x: Matrix, metric: str) -> tuple[Growth, float]:
    """The rows' line-up by SciPy's `metric`, and the largest distance of any two.

    >>> shortest_links(np.array([[0.0], [9], [2], [8]]), "cityblock")
    (Growth(order=array([0, 2, 3, 1]), links=array([2., 6., 1.])), 9.0)
    """
    n = len(x)
    order, links = _line_up(_rough_tree(x, metric), n)
    x = x[order]
    sieve = by_products(x) if metric == "euclidean" else by_distances(x, metric)

    def improvements(rows: slice) -> tuple[Pairs, float]:
        longest_on_the_way = np.maximum.accumulate(np.append(0, links[rows.start :]))
        (i, j, d), largest = sieve(rows, longest_on_the_way)
        ahead = i < j
        return Pairs(order[rows.start + j[ahead]], order[rows.start + i[ahead]], d[ahead]), largest

    with threadpool_limits(1):  # Or each matrix product would start threads beside ours.
        results = on_all_cores(improvements, _blocks(links), "Distances: block")
    found, largest = zip(*results, strict=True)
    # The line-up can stand for the rough tree, since it has the same closure.
    return _line_up([Pairs(order[:-1], order[1:], links), *found], n), max(largest)


def _blocks(links: Matrix) -> list[slice]:
    """Stretches of the line-up that end at long links. One within a block would let in too much."""
    after_the_longest = [
        part.start + links[part].argmax() + 1 for part in slices(len(links), HEIGHT)
    ]
    return [slice(*ends) for ends in pairwise([0, *after_the_longest, len(links) + 1])]


def _rough_tree(x: Matrix, metric: str) -> list[Pairs]:
    """The tree of a sample, with every other object tied to the nearest one in the sample."""
    shuffled = np.random.default_rng(0).permutation(len(x))
    sample, others = np.split(shuffled, [1 + len(x) // SAMPLE])
    order, links = prim(-cdist(x[sample], x[sample], metric))
    line = sample[order]
    posts = x[line]

    def to_the_nearest(rows: slice) -> Pairs:
        d = cdist(x[others[rows]], posts, metric)
        return Pairs(others[rows], line[d.argmin(axis=1)], d.min(axis=1))

    ties = on_all_cores(to_the_nearest, slices(len(others), 4 * HEIGHT))
    return [Pairs(line[:-1], line[1:], -links), *ties]


def _line_up(parts: list[Pairs], n: int) -> Growth:
    """Prim's order for n objects that have only these links."""
    i, j, d = map(np.concatenate, zip(*parts, strict=True))
    places = i.astype(np.int32), j.astype(np.int32)  # SciPy 1.13 takes no others.
    tree = minimum_spanning_tree(coo_array((np.maximum(d, TINY), places), (n, n)))
    both_ways = tree + tree.T
    starts = both_ways.indptr.tolist()  # Where each object's links begin, in the next two lists.
    ends = both_ways.indices.tolist()
    lengths = both_ways.data.tolist()

    came_by = {}  # For each object in the tree, in the order of arrival: the length of its link.
    leaving = [(0.0, 0)]
    while leaving:
        length, newest = heapq.heappop(leaving)
        came_by[newest] = length
        for k in range(starts[newest], starts[newest + 1]):
            if ends[k] not in came_by:
                heapq.heappush(leaving, (lengths[k], ends[k]))
    links = np.array(list(came_by.values()))[1:]
    return Growth(np.array(list(came_by)), np.where(links > TINY, links, 0))


def by_distances(x: Matrix, metric: str) -> Sieve:
    """Compare some rows with all from the first of them on, each of which has a limit.

    The function gives the pairs that are nearer than the limit, and the largest distance.
    """

    def sieve(rows: slice, limits: Matrix) -> tuple[Pairs, float]:
        d = cdist(x[rows], x[rows.start :], metric)
        i, j = np.divmod(np.flatnonzero(d < limits), len(limits))
        return Pairs(i, j, d[i, j]), float(d.max())

    return sieve


def by_products(x: Matrix) -> Sieve:
    """``by_distances(x, "euclidean")``, by way of ‖a - b‖² = (-2a, ‖a‖², 1) · (b, 1, ‖b‖²).

    That product loses digits, so it only picks out the pairs that are worth measuring.
    """
    plain = by_distances(x, "euclidean")
    centred = x - x.mean(axis=0)
    squares = (centred**2).sum(axis=1)
    left = np.column_stack([-2 * centred, squares, np.ones(len(x))])
    right = np.column_stack([centred, np.ones(len(x)), squares])
    most_error = 8 * left.shape[1] * np.spacing(squares.max())

    def sieve(rows: slice, limits: Matrix) -> tuple[Pairs, float]:
        some, onward = x[rows], x[rows.start :]
        d2 = left[rows] @ right[rows.start :].T
        picked = np.flatnonzero(d2 < limits**2 + most_error)
        if len(picked) > d2.size / 8:  # There is nothing to be gained.
            return plain(rows, limits)
        i, j = np.divmod(np.append(picked, d2.argmax()), len(limits))
        gaps = some[i] - onward[j]
        d = np.sqrt(np.einsum("ik,ik->i", gaps, gaps))
        nearer = d < limits[j]
        nearer[-1] = False  # The last is there only as the farthest.
        return Pairs(i[nearer], j[nearer], d[nearer]), float(d[-1])

    return sieve
