"""Which two clusters to merge, if any: one rule for each preset of `agglomerate`."""

import numpy as np

from ..relations.inputs import Matrix
from .memberships import squared_distances

Pair = tuple[int, int]

ETA = 0.75  # The paper's.
KAPPA = 1.7  # A Gaussian cut in half has a gap over spread of 1.32, and a uniform slab of 1.73.
MOST_UNLIKE = 2.0


def _least(scores: Matrix, bound: float) -> Pair | None:
    scores = np.where(np.eye(len(scores), dtype=bool), np.inf, scores)
    a, b = sorted(divmod(int(scores.argmin()), len(scores)))
    return (a, b) if scores.min() < bound else None


def closest_centers(centers: Matrix) -> Pair | None:
    """The closest two, if they are nearer than η times the mean distance (equation 12).

    The paper names these quantities; the form of the rule is a reconstruction.
    """
    d, c = np.sqrt(squared_distances(centers, centers)), len(centers)
    return _least(d, ETA * d.sum() / (c * (c - 1)))


def least_separated(groups: list[Matrix], epsilon: float) -> Pair | None:
    """The two groups with the least gap for their spread, if it is small. The course's own rule.

    Groups that are tight in different features are never merged.
    """
    means = np.array([group.mean(axis=0) for group in groups])
    variances = np.array([group.var(axis=0) for group in groups]) + epsilon
    gaps, pooled = means - means[:, None], variances + variances[:, None]
    directions = gaps / pooled  # From each group towards each other, favouring tight features.
    spreads = np.array(
        [(group @ g.T).std(axis=0) for group, g in zip(groups, directions, strict=True)]
    )
    separation = (directions * gaps).sum(axis=2) / np.maximum(spreads + spreads.T, 1e-300)
    unlike = np.log(pooled / (2 * np.sqrt(variances * variances[:, None]))).sum(axis=2) / 2
    return _least(np.where(unlike <= MOST_UNLIKE, separation, np.inf), KAPPA)
