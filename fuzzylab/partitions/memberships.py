"""From centres to memberships and back. In here, a matrix has a row for each *cluster*."""

from numbers import Real
from typing import Any

import numpy as np

from ..relations.inputs import Matrix


def as_exponent(m: Any) -> float:
    """A number greater than 1."""
    if not isinstance(m, Real) or not 1 < float(m) < np.inf:
        raise ValueError(f"m must be a number greater than 1, not {m!r}. Near 1 is nearly crisp.")
    return float(m)


def squared_distances(centers: Matrix, x: Matrix, factors: Matrix | None = None) -> Matrix:
    """From each centre to each point, with a factor for each feature if given."""
    from scipy.spatial.distance import cdist

    return cdist(centers, x, "sqeuclidean", w=factors)


def weighted_distances(centers: Matrix, x: Matrix, weights: Matrix, m: float) -> Matrix:
    """The D of chapter 13, for data in standard units. Never 0, since competition divides by it."""
    factors = weights**m
    d = np.vstack([squared_distances(v[None], x, w) for v, w in zip(centers, factors, strict=True)])
    return np.maximum(d, 1e-12 * factors.sum(axis=1, keepdims=True))


def closeness(costs: Matrix, least: Matrix, m: float) -> tuple[Matrix, Matrix]:
    """least / cost, with 0 / 0 taken as 1, and its power 1 / (m - 1). Overwrites the costs."""
    if np.count_nonzero(least) < len(least):
        costs[:, least == 0] = np.where(costs[:, least == 0] > 0, np.inf, 1)
        least = np.where(least == 0, 1, least)
    ratios = np.divide(least, costs, out=costs)
    if m == 2:
        return ratios, ratios
    with np.errstate(divide="ignore"):
        terms = np.log(ratios)  # A logarithm and an exponential are quicker than one power.
    terms *= 1 / (m - 1)
    return ratios, np.exp(terms, out=terms)


def shares(costs: Matrix, m: float) -> Matrix:
    """Split 1 down each column, in proportion to cost ** (-1 / (m - 1)).

    Going by `closeness` keeps every term at most 1, so nothing overflows as m nears 1.
    Costs of 0 share everything equally.

    >>> shares(np.array([[1.0, 0], [9, 0]]), m=2)
    array([[0.9, 0.5],
           [0.1, 0.5]])
    """
    terms = closeness(costs.copy(), costs.min(axis=0), m)[1]
    terms /= terms.sum(axis=0)
    return terms


def compete(d: Matrix, sizes: Matrix, alpha: float) -> Matrix:
    """Memberships with a bonus for clusters larger than a point's average, cut off at 0.

    These are equations 7 to 10 of Fei, Li and Tian, as Frigui and Krishnapuram have them.
    """
    plain = shares(d, 2)
    u = np.maximum(plain + alpha / d * (sizes[:, None] - sizes @ plain), 0)
    return u / u.sum(axis=0)


def spread_out(x: Matrix, count: int, rng: np.random.Generator) -> Matrix:
    """Rows of x to start from, each likely to be far from those before it (k-means++).

    There are fewer than `count` if x has no more different rows.
    """
    chosen = [int(rng.integers(len(x)))]
    nearest = squared_distances(x[chosen], x)[0]
    while len(chosen) < count and nearest.any():
        tries = rng.choice(len(x), 2 + int(np.log(count)), p=nearest / nearest.sum())
        after = np.minimum(nearest, squared_distances(x[tries], x))
        best = after.sum(axis=1).astype(np.float32).argmin()  # Rounding error must not break ties.
        chosen.append(int(tries[best]))
        nearest = after[best]
    return x[chosen]


def crisp(costs: Matrix) -> Matrix:
    """Each point wholly in its cheapest cluster."""
    return 1.0 * (costs.argmin(axis=0) == np.arange(len(costs))[:, None])
