"""Two routes to the classes that never compute the closure (T13)."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from .hierarchy import as_similarity
from .rounding import tidy
from .spanning import grow


def merge_overlapping(sets: list[list[Hashable]]) -> Iterator[list[set[Hashable]]]:
    """Take the sets in turn, uniting each with the groups it meets. Yields the groups so far."""
    groups: list[set[Hashable]] = []
    for members in sets:
        met = [group for group in groups if not group.isdisjoint(members)]
        groups = [group for group in groups if group.isdisjoint(members)]
        groups.append(set(members).union(*met))
        yield groups


def spanning_tree(R: Any) -> list[tuple[Hashable, Hashable, float]]:
    """The links (x, y, strength) of a maximum spanning tree, as Prim's algorithm adds each y.

    >>> spanning_tree([[1, 0.2, 0.7], [0.2, 1, 0.4], [0.7, 0.4, 1]])
    [('x1', 'x3', 0.7), ('x3', 'x2', 0.4)]
    """
    R = as_similarity(R)
    r, labels = np.asarray(R), R.labels
    order, links = grow(r)
    return [
        (labels[order[r[new, order[:k]].argmax()]], labels[new], tidy(link))
        for k, (new, link) in enumerate(zip(order[1:], links, strict=True), start=1)
    ]
