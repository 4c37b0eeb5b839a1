"""Competitive agglomeration with feature weights, after Fei, Li and Tian (2018).

The paper's equations were not available. Chapter 13 says which of these are reconstructions; the
numbers in the comments are the paper's.
"""

import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..relations.inputs import Matrix, as_table, as_whole, one_of
from .memberships import as_exponent, compete, crisp, shares, spread_out, weighted_distances
from .merging import closest_centers, least_separated
from .partition import Iteration, Partition, Units, as_centers

PEAK, DECAY = 10, 15  # Competition is strongest at iteration t₀ = 10, and fades with ζ = 15.
MOST_ITERATIONS, MOST_CENTERS = 300, 100


def _fit(x: Matrix, u: Matrix, m: float, epsilon: float) -> tuple[Matrix, Matrix, Matrix]:
    """Centres (2), feature weights (3) and weighted distances, for these memberships."""
    pull = u * u
    pull /= pull.sum(axis=1, keepdims=True)
    centers = pull @ x
    spreads = np.maximum(pull @ (x * x) - centers * centers, 0)
    weights = shares(spreads.T + epsilon, m).T  # ε stops one flat feature from taking everything.
    return centers, weights, weighted_distances(centers, x, weights, m)


def _first_centers(x: Matrix, count: int, robust: bool, rng: np.random.Generator) -> Matrix:
    if robust:
        return spread_out(x, count, rng)
    different = np.unique(x, axis=0)
    return rng.choice(different, min(count, len(different)), replace=False)


def _thin(
    x: Matrix, u: Matrix, d: Matrix, centers: Matrix, robust: bool, merge: bool, epsilon: float
) -> Matrix:
    """The memberships after discarding the small clusters, and merging at most one pair."""
    n, sizes = len(x), crisp(-u).sum(axis=1) if robust else u.sum(axis=1)
    keep = sizes >= (max(2, 0.02 * n) if robust else n / (2 * len(u)))  # (11)
    keep[sizes.argmax()] = True
    u, orphans = u[keep], ~u[keep].any(axis=0)
    u[:, orphans] = shares(d[keep][:, orphans], 2)
    u /= u.sum(axis=0)
    if merge and len(u) > 1:
        owners = u.argmax(axis=0)
        pair = (
            least_separated([x[owners == k] for k in range(len(u))], epsilon)
            if robust
            else closest_centers(centers[keep])
        )
        if pair:
            u[pair[0]] += u[pair[1]]
            u = np.delete(u, pair[1], axis=0)
    return u


def agglomerate(
    X: Any,
    start: Any = 15,
    preset: str = "robust",
    *,
    m: float = 3,
    seed: int = 0,
    tau: float = 0.7,
    merge: bool = True,
) -> Partition:
    """Begin with too many clusters and let them compete and merge, learning feature weights.

    `start` is a number of centres, or the centres. The `preset` is "paper" or the course's own
    "robust". `m` is the exponent of the weights, and `tau` the greatest strength of competition.
    X is not scaled, so scale mixed units first.

    >>> from fuzzylab import datasets
    >>> X, truth = datasets.blobs(4)
    >>> [len(members) for members in agglomerate(X).classes()]
    [100, 100, 100, 100]
    """
    table, m = as_table(X), as_exponent(m)
    robust = one_of(preset, ["paper", "robust"], "preset") == "robust"
    if not isinstance(tau, Real) or not 0 <= float(tau) < np.inf:
        raise ValueError(f"tau must be a number, 0 or more, not {tau!r}.")
    units, rng = Units(table.values), np.random.default_rng(as_whole(seed, "seed", 0))
    if not units.varying.any():
        raise ValueError("All the rows of X are the same, so there is nothing to cluster.")
    x = units.standard(table.values)[:, units.varying]
    if x.shape[1] ** -m < 1e-200:
        raise ValueError(f"m = {m:g} is too large: the weights to that power would vanish.")
    epsilon, counted = 0.5 / x.shape[1], isinstance(start, Integral)
    if (as_whole(start, "start", 1) if counted else len(as_centers(start, table))) > MOST_CENTERS:
        raise ValueError(f"start may be at most {MOST_CENTERS} centres.")
    if counted:
        centers = _first_centers(x, start, robust, rng)
    else:
        centers = units.standard(as_centers(start, table))[:, units.varying]
    history: list[Iteration] = []

    def record(
        centers: Matrix, weights: Matrix, u: Matrix, d: Matrix, sizes: Matrix, alpha: float
    ) -> None:
        full = np.zeros((2, len(centers), len(units.varying)))  # Constant features get no weight.
        full[:, :, units.varying] = centers, weights
        objective = np.vdot(u * u, d) - alpha * (u.sum(axis=1) ** 2).sum()  # (1)
        scaled = float(objective) * units.scale * units.scale
        history.append(Iteration(units.original(full[0]), scaled, full[1], sizes, alpha))

    weights = np.full(centers.shape, 1 / x.shape[1])
    d = weighted_distances(centers, x, weights, m)
    for _ in range(10 if robust else 0):  # A crisp warm-up lets the weights take shape.
        u = crisp(d)
        centers, weights, d = _fit(x, u[u.any(axis=1)], m, epsilon)
    u = shares(d, 2)
    record(centers, weights, u, d, u.sum(axis=1), 0.0)

    for t in range(1, MOST_ITERATIONS + 1):
        before, sizes = centers, u.sum(axis=1)  # (4)
        centers, weights, d = _fit(x, u, m, epsilon)
        alpha = tau * np.exp(-abs(t - PEAK) / DECAY) * np.vdot(u * u, d) / (sizes @ sizes)  # (5, 6)
        u = compete(d, sizes, alpha)
        record(centers, weights, u, d, sizes, alpha)
        u = _thin(x, u, d, centers, robust, merge, epsilon)
        steady = t > PEAK and len(history[-5].centers) == len(u)
        if steady and np.abs(centers - before).max() <= 1e-4:
            break
    else:
        message = (
            f"The centres were still moving after {MOST_ITERATIONS} iterations. Try another seed."
        )
        warnings.warn(message, stacklevel=2)
    return Partition(table, units, history, m)
