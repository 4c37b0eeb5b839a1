"""Made-up points whose true clusters are known, for testing a method."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..relations.inputs import Matrix, as_table, as_whole


def blobs(
    centers: Any, size: Any = 100, gap: float = 6, seed: int = 0
) -> tuple[Matrix, NDArray[np.intp]]:
    """Gaussian clusters in the plane, and the cluster of each point.

    `centers` lists them, or is a count to place at random, at least `gap` apart. `size` is the
    number of points in each. The two deviations of each are from 0.6 to 1.2, at a random angle.

    >>> X, truth = blobs(3, size=10)
    >>> X.shape, truth[::10]
    ((30, 2), array([0, 1, 2]))
    """
    rng = np.random.default_rng(seed)
    if isinstance(centers, Integral):
        centers = _scattered(as_whole(centers, "centers", 1), gap, rng)
    centers = as_table(centers).values
    sizes = [
        as_whole(n, "size", 1) for n in ([size] * len(centers) if np.ndim(size) == 0 else size)
    ]
    if centers.shape != (len(sizes), 2):
        raise ValueError("Give two coordinates for each centre, and one size or a size for each.")
    parts = []
    for center, n in zip(centers, sizes, strict=True):
        angle = rng.uniform(0, np.pi)
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        parts.append(center + (rng.normal(size=(n, 2)) * rng.uniform(0.6, 1.2, 2)) @ turn)
    return np.vstack(parts), np.repeat(np.arange(len(sizes)), sizes)


def _scattered(count: int, gap: float, rng: np.random.Generator) -> Matrix:
    """Points at least `gap` apart, in a square of side 1.3 × gap × √count."""
    if not 0 < gap < np.inf:
        raise ValueError(f"gap must be a positive number, not {gap!r}.")
    points = np.empty((0, 2))
    for _ in range(200 * count):
        point = rng.uniform(0, 1.3 * gap * np.sqrt(count), 2)
        if (np.linalg.norm(points - point, axis=1) >= gap).all():
            points = np.vstack([points, point])
        if len(points) == count:
            return points
    return _scattered(count, gap, rng)  # The first few left no room.


def subspaces(
    features: int, count: int, relevant: int, size: int = 150, seed: int = 0
) -> tuple[Matrix, NDArray[np.intp], NDArray[np.bool_]]:
    """Clusters that are each tight in a few features, and uniform from 0 to 10 in the rest.

    Returns the points, the cluster of each, and which features matter to each cluster.

    >>> X, truth, matters = subspaces(20, 3, 5)
    >>> X.shape, matters.sum(axis=1)
    ((450, 20), array([5, 5, 5]))
    """
    as_whole(features, "features", as_whole(relevant, "relevant", 1))
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(as_whole(count, "count", 1)), as_whole(size, "size", 1))
    matters = rng.permuted(np.tile(np.arange(features) < relevant, (count, 1)), axis=1)
    tight = rng.normal(rng.uniform(1, 9, (count, features))[truth], 0.4)
    return np.where(matters[truth], tight, rng.uniform(0, 10, tight.shape)), truth, matters
