"""Fuzzy c-means: make J = Σ uᵐ d² small, by improving memberships and centres in turn."""

import warnings
from numbers import Real
from typing import Any

import numpy as np

from ..relations.inputs import BLOCK, Matrix, as_table, as_whole, one_of
from .memberships import as_exponent, crisp, shares, spread_out, squared_distances
from .partition import Iteration, Partition, Units, as_centers

Run = list[tuple[Matrix, float]]


def _step(x: Matrix, centers: Matrix, m: float) -> tuple[Matrix, float, float]:
    """The next centres; J for the present ones; and the typical distance to the nearest of them."""
    sums, totals, objective, nearest = np.zeros_like(centers), np.zeros(len(centers)), 0.0, 0.0
    height = max(BLOCK // len(centers), 1)
    for top in range(0, len(x), height):  # In blocks that stay in the cache.
        block = x[top : top + height]
        d = squared_distances(centers, block)
        u, least = shares(d, m), d.min(axis=0)
        if m == 2 or not least.all():
            pull = u**m
        else:  # Powers are slow, and u ** (m - 1) × d is the same for all the centres.
            rate = u.max(axis=0) ** (m - 1) * least
            pull = u * rate / d
        sums += pull @ block
        totals += pull.sum(axis=1)
        objective += float(np.vdot(pull, d))
        nearest += float(least.sum())
    moved = np.divide(sums, totals[:, None], out=centers.copy(), where=totals[:, None] > 0)
    return moved, objective, (nearest / len(x)) ** 0.5


def _run(x: Matrix, centers: Matrix, m: float, max_iter: int, tol: float) -> tuple[Run, bool]:
    """The centres and J at each iteration, and whether the centres came to rest."""
    run = []
    for _ in range(max_iter + 1):
        moved, objective, radius = _step(x, centers, m)
        run.append((centers, objective))
        if tol and np.abs(moved - centers).max() <= tol * radius + 1e-15:
            return run, True
        centers = moved
    return run, not tol


def _first_centers(x: Matrix, count: int, m: float, start: str, rng: np.random.Generator) -> Matrix:
    if start == "random":
        pull = rng.dirichlet(np.ones(count), len(x)).T
        pull = (pull / pull.max(axis=1, keepdims=True)) ** m
    else:  # A centre that sits exactly on a point is slow to leave it, so start from the means.
        pull = crisp(squared_distances(spread_out(x, count, rng), x))
    return pull @ x / pull.sum(axis=1, keepdims=True)


def cmeans(
    X: Any,
    count: int,
    m: float = 2,
    *,
    seed: int = 0,
    starts: int = 10,
    start: Any = "spread",
    max_iter: int = 1000,
    tol: float = 1e-6,
) -> Partition:
    """`count` fuzzy clusters of the rows of X: the best of several `starts`. X is not scaled.

    `start` is "spread" (k-means++), "random" (a random partition) or the centres themselves. A run
    stops when no centre moves by more than `tol` times the typical distance to a centre; with
    ``tol=0`` it makes `max_iter` iterations. Clusters are numbered as their objects first appear.

    >>> P = cmeans([0, 1, 10, 11], 2)
    >>> P.classes(), P.centers.round(1).tolist()
    ([['x1', 'x2'], ['x3', 'x4']], [[0.5], [10.5]])
    """
    table, m, count = as_table(X), as_exponent(m), as_whole(count, "count", 1)
    starts, max_iter = as_whole(starts, "starts", 1), as_whole(max_iter, "max_iter", 1)
    if not isinstance(tol, Real) or not 0 <= float(tol) < 1:
        raise ValueError(f"tol must be at least 0 and less than 1, not {tol!r}.")
    units, rng = Units(table.values), np.random.default_rng(as_whole(seed, "seed", 0))
    x = units.standard(table.values)
    if len(np.unique(x[: 4 * count], axis=0)) < count > (distinct := len(np.unique(x, axis=0))):
        raise ValueError(f"{count} clusters are more than the {distinct} different rows of X.")
    if isinstance(start, str):
        one_of(start, ["spread", "random"], "start")
        beginnings = [_first_centers(x, count, m, start, rng) for _ in range(starts)]
    else:
        beginnings = [units.standard(as_centers(start, table))]
        if len(beginnings[0]) != count:
            raise ValueError(f"start has {len(beginnings[0])} centres, but count is {count}.")

    run: Run = []
    for centers in beginnings:
        attempt, at_rest = _run(x, centers, m, max_iter, tol)
        if not run or attempt[-1][1] < run[-1][1] * (1 - 1e-9):
            run, converged = attempt, at_rest
    order = np.arange(count)
    if isinstance(start, str):
        members = crisp(squared_distances(run[-1][0], x))
        order = np.lexsort((members.argmax(axis=1), ~members.any(axis=1)))
    history = [Iteration(units.original(v[order]), j * units.scale * units.scale) for v, j in run]
    result = Partition(table, history, m)

    if count > 1 and np.ptp(result.memberships) < 0.02 / count:
        warnings.warn(
            "All the centres have met at the mean, so every membership is about equal. Try an m "
            "nearer to 1, or fewer features: this is common when there are many.",
            stacklevel=2,
        )
    elif not converged:
        warnings.warn(
            f"The centres were still moving after {max_iter} iterations. Raise max_iter or tol.",
            stacklevel=2,
        )
    return result
