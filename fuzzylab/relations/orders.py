"""Classes that overlap, covering pairs, and rankings (chapter B), on plain matrices."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from .decimals import difference
from .rounding import at_least
from .types import Mask, Matrix

MOST_CLASSES = 10_000
MOST_LINKS = 500_000
MOST_RANKED = 2_000


def cliques(linked: Mask) -> list[list[int]]:
    """The largest sets in which every two objects are linked, for a symmetric, reflexive matrix.

    Objects with equal rows are in just the same sets, so one of each kind is enough to search.
    """
    import networkx  # It is slow to load, and only this chapter needs it.

    kinds: dict[bytes, list[int]] = {}
    for x, row in enumerate(linked):
        kinds.setdefault(np.packbits(row).tobytes(), []).append(x)
    members = list(kinds.values())
    firsts = [alike[0] for alike in members]
    links = np.triu(linked[np.ix_(firsts, firsts)], 1)
    if links.sum() > MOST_LINKS:
        raise ValueError(f"This cut has more than {MOST_LINKS:,} links to search. Raise the level.")
    graph = networkx.empty_graph(len(firsts))
    graph.add_edges_from(np.argwhere(links).tolist())

    found = list(islice(networkx.find_cliques(graph), MOST_CLASSES + 1))
    if len(found) > MOST_CLASSES:
        raise ValueError(
            f"This cut has more than {MOST_CLASSES:,} maximal compatibility classes. "
            "Try another level, or the classes of fl.hierarchy, which do not overlap."
        )
    return sorted(sorted(x for kind in clique for x in members[kind]) for clique in found)


def covers(order: Matrix) -> Mask:
    """In a crisp order, where x is below y with nothing between them."""
    below = order - np.eye(len(order))
    has_between = below @ below > 0  # The ordinary product counts the objects between.
    return (below > 0) & ~has_between


def strict_preference(r: Matrix) -> Matrix:
    """By how much R(x, y) exceeds R(y, x), or 0 if it does not."""
    return np.where(at_least(r.T, r), 0.0, difference(r, r.T))


def unbeaten(r: Matrix) -> Matrix:
    """For each x and y, 1 minus the margin by which y beats x."""
    return difference(1, strict_preference(r).T)


def nondomination(r: Matrix) -> Matrix:
    """For each x, 1 minus the largest margin by which anything beats it."""
    return unbeaten(r).min(axis=1).round(14)


# Each score is the least, over the rivals y, of how well x stands up to y.
STANDINGS: dict[str, Callable[[Matrix], Matrix]] = {
    "cuts": lambda r: np.maximum(r, np.eye(len(r))),
    "nondomination": unbeaten,
}


def rounds(r: Matrix, method: str) -> Iterator[tuple[list[int], Matrix, list[int]]]:
    """Take out the best, again and again. Yields who is left, their scores, and the best."""
    if len(r) > MOST_RANKED:
        raise ValueError(f"Up to {MOST_RANKED:,} objects can be ranked, not {len(r):,}.")
    standing = STANDINGS[method](r)
    left = np.arange(len(r))
    while len(left):
        scores = standing.min(axis=1)
        is_best = at_least(scores, scores.max())
        yield left.tolist(), scores, left[is_best].tolist()
        left = left[~is_best]
        standing = standing[~is_best][:, ~is_best]
