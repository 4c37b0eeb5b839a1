"""Average and complete linkage (chapter 09), from SciPy, as a line-up like that of spanning.py."""

import numpy as np

from .progress import announce
from .spanning import Growth
from .types import Matrix

LINKAGES = ("closure", "average", "complete")


def by_linkage(r: Matrix, method: str) -> Growth:
    """The objects in the order of the tree, and the level at which each two neighbours join.

    >>> by_linkage(np.array([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]]), "complete")
    Growth(order=array([0, 2, 1]), links=array([0.7, 0.2]))
    """
    from scipy.cluster.hierarchy import linkage  # Slow to import, and closures do not need it.
    from scipy.spatial.distance import squareform

    n = len(r)
    if n == 1:
        return Growth(np.array([0]), np.array([]))
    announce(f"The {method} linkage", n)
    # -r merges as the distance 1 - r does, and keeps the digits of a small membership.
    merges = linkage(-squareform(r, checks=False), method)

    # Each merge puts two runs end to end. For each run, keep its first and its last object.
    first, last = list(range(n)), list(range(n))
    following = {}
    for a, b, height, _ in merges.tolist():
        left, right = sorted((int(a), int(b)), key=first.__getitem__)
        following[last[left]] = (first[right], -height)
        first.append(first[left])
        last.append(last[right])

    order, links = [0], []
    for _ in range(n - 1):
        neighbour, level = following[order[-1]]
        order.append(neighbour)
        links.append(level)
    return Growth(np.array(order), np.array(links))
