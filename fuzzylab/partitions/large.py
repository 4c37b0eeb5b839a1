"""One step of c-means on a large table. This file is only about speed: cmeans.py has the method."""

import math

import numpy as np

from ..relations.types import Matrix
from .points import squared_distances

LEAST_ENTRIES = 20_000  # A smaller table gains nothing.
HEIGHT = 12_500  # Rows in a block.
TINY = 1e-300  # Stands for the distance of a point that lies on a centre.


def padded_blocks(x: Matrix) -> list[Matrix]:
    """The rows (x, ‖x‖², 1), in blocks that are small enough for the processor's cache."""
    n, features = x.shape
    blocks = []
    for rows in np.array_split(x, math.ceil(n / HEIGHT)):
        block = np.empty((len(rows), features + 2), order="F")
        block[:, :features] = rows
        block[:, features] = np.einsum("ik,ik->i", rows, rows)
        block[:, features + 1] = 1
        blocks.append(block)
    return blocks


def step(blocks: list[Matrix], centers: Matrix, m: float) -> tuple[float, Matrix]:
    """J for these centres, and the next centres. In plain form::

        d2 = squared_distances(x, centers)
        u = memberships(d2, m)
        return (u**m * d2).sum(), weighted_means(x, u, m)

    Since ‖x - v‖² = (-2v, 1, ‖v‖²) · (x, ‖x‖², 1), one matrix product gives all the distances of
    a block, with a row for each cluster. A second gives both Σ uᵐ x and Σ uᵐ.
    """
    ones = np.ones(len(centers))
    factors = np.column_stack([-2 * centers, ones, (centers**2).sum(axis=1)])
    objective = 0.0
    sums = np.zeros(factors.shape)
    for block in blocks:
        d2 = factors @ block.T
        nearest = d2.min(axis=0)
        # Close to a centre, too many digits have cancelled. Measure those points the plain way.
        close = nearest <= 1e-5 * block[:, -2] + TINY
        if close.any():
            d2[:, close] = squared_distances(block[close, :-2], centers).T + TINY
            nearest = d2.min(axis=0)
        # With u = closeness / total, uᵐ = ratio × closeness / totalᵐ. That saves a second power.
        ratio = np.divide(nearest, d2, out=d2)
        closeness = ratio if m == 2 else ratio ** (1 / (m - 1))
        total = closeness.sum(axis=0)
        factor = (1 / total) ** m
        pull = np.multiply(ratio, closeness, out=ratio)
        pull *= factor
        objective += (nearest * total) @ factor
        sums += np.dot(pull, block)  # With so small a result, @ would stop the other threads.
    with np.errstate(invalid="ignore"):
        return float(objective), sums[:, :-2] / sums[:, -1:]
