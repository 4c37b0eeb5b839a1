"""Grow a maximum spanning tree, and read the closure of a symmetric relation off it (T13).

Line the objects up in the order in which Prim's algorithm adds them, and write between each two
the strength by which the later one came in. For the five sites that gives

    I  0.8  III  0.5  IV  0.6  V  0.4  II

(IV came in from I, and not from III.) The closure of any two objects is then the weakest link
between them in this line, just as it is on their path in the tree. Exercise 5 of chapter 07 has
the proof. So a class is a *run* of neighbours in the line, and everything takes O(n²).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .progress import with_progress
from .types import Matrix, Positions


class Growth(NamedTuple):
    """Objects in the order they joined; ``links[k]`` is the strength ``order[k + 1]`` came by."""

    order: Positions
    links: Matrix


def prim(r: Matrix) -> Growth:
    """Prim's algorithm on a symmetric matrix (chapter 07).

    >>> prim(np.array([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]))
    Growth(order=array([0, 2, 1]), links=array([0.7, 0.4]))
    """
    n = len(r)
    strongest = np.full(n, -np.inf)  # Each outsider's strongest link to the tree.
    inside = np.zeros(n)  # 0 for an outsider, and -∞ for an object in the tree.
    newest = 0
    order = [newest]
    links = []
    for _ in range(n - 1):
        # The newest object is in the tree now, so no link to it may be chosen again.
        strongest[newest] = -np.inf
        inside[newest] = -np.inf
        # Its own links may be stronger than any that the outsiders had.
        leaving = r[newest] + inside
        np.maximum(strongest, leaving, out=strongest)
        # Add the strongest link that leaves the tree.
        newest = int(strongest.argmax())
        order.append(newest)
        links.append(strongest[newest])
    return Growth(np.array(order), np.array(links))


def joins(links: Matrix) -> Iterator[tuple[int, int, int]]:
    """Join neighbours k and k + 1, strongest link first. Yields k and the ends of the new run.

    >>> list(joins(np.array([0.4, 0.7])))
    [(1, 1, 2), (0, 0, 2)]
    """
    other_end = list(range(len(links) + 1))  # For the object at either end of a run.
    strongest_first = np.argsort(-links, kind="stable")
    for k in strongest_first.tolist():
        start = other_end[k]
        end = other_end[k + 1]
        other_end[start] = end
        other_end[end] = start
        yield k, start, end


def weakest_links(r: Matrix) -> Matrix:
    """The max–min closure of a symmetric matrix (T13). For places i < j in the line, it is::

        closed[order[i], order[j]] = min(links[i:j])

    Most of one row is the same as the row before it. So walk along the line and keep the present
    object's row. Crossing a link changes it only for the two runs that the link joins: any other
    object lies beyond a weaker link anyway.
    """
    order, links = prim(r)
    closed = np.empty(r.shape)
    row = np.ones(len(r))
    row[order[1:]] = np.minimum.accumulate(links)
    closed[order[0]] = row
    along_the_line = sorted(joins(links))
    for k, start, end in with_progress(along_the_line, "Closure: row"):
        x = order[k + 1]
        row[x] = 1
        behind = order[start : k + 1]
        row[behind] = links[k]  # Link k is now the weakest on the way back to these,
        if end > k + 1:  # and no longer on the way to these.
            ahead = order[k + 2 : end + 1]
            row[ahead] = np.minimum.accumulate(links[k + 1 : end])
        closed[x] = row
    if r.diagonal().min() < 1:  # The best round trip goes out and back along the strongest link.
        np.fill_diagonal(closed, r.max(axis=1))
    return closed
