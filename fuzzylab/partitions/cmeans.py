"""Fuzzy c-means: make J = Σ uᵐ d² small, by improving memberships and centres in turn."""

import warnings
from numbers import Real
from typing import Any

import numpy as np

from ..relations.blocks import BLOCK
from ..relations.inputs import Matrix, as_table, as_whole, one_of
from .memberships import as_exponent, closeness, crisp, spread_out, squared_distances
from .partition import Iteration, Partition, Units, as_centers

Run = list[tuple[Matrix, float]]


def _padded(x: Matrix, count: int) -> list[Matrix]:
    """A column (x, |x|², 1) for each point, in blocks that stay in the cache."""
    blocks, height = [], max(BLOCK // count, 1)
    for top in range(0, len(x), height):
        rows = x[top : top + height]
        block = np.empty((x.shape[1] + 2, len(rows)))
        block[:-2], block[-2], block[-1] = rows.T, np.einsum("ij,ij->i", rows, rows), 1
        blocks.append(block)
    return blocks


def _step(points: list[Matrix], centers: Matrix, m: float) -> tuple[Matrix, float, list[Matrix]]:
    """The next centres, J for the present ones, and each point's least squared distance."""
    # |x - v|² = (-2v, 1, |v|²) · (x, |x|², 1), so one matrix product gives all the distances.
    factors = np.empty((len(centers), len(points[0])))
    factors[:, :-2], factors[:, -2], factors[:, -1] = -2 * centers, 1, np.vecdot(centers, centers)
    sums, objective, nearest = np.zeros(factors.shape), 0.0, []
    for block in points:
        d = factors @ block
        least = d.min(axis=0)
        if np.count_nonzero(near := least <= 1e-5 * block[-2]):  # Too many digits have cancelled.
            d[:, near] = squared_distances(centers, block[:-2, near].T)
            least = d.min(axis=0)
        pull, terms = closeness(d, least, m)
        total = terms.sum(axis=0)
        weight = np.reciprocal(total) ** m
        pull *= terms  # u = terms / total, so uᵐ = (least / d) × terms / totalᵐ.
        pull *= weight
        sums += pull @ block.T
        objective += (least * total).dot(weight)
        nearest.append(least)
    totals = sums[:, -1:]
    moved = np.divide(sums[:, :-2], totals, out=centers.copy(), where=totals > 0)
    return moved, float(objective), nearest


def _run(
    points: list[Matrix], centers: Matrix, m: float, most: int, tol: float
) -> tuple[Run, bool]:
    """The centres and J at each iteration, and whether the centres came to rest."""
    run = []
    for _ in range(most + 1):
        moved, objective, nearest = _step(points, centers, m)
        run.append((centers, objective))
        if tol and abs(moved - centers).max() <= tol * np.hstack(nearest).mean() ** 0.5 + 1e-15:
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
    units, seed = Units(table.values), as_whole(seed, "seed", 0)
    x = units.standard(table.values)
    first_rows = set(map(tuple, x[: 4 * count].tolist()))  # These nearly always settle it.
    if len(first_rows) < count and (distinct := len(np.unique(x, axis=0))) < count:
        raise ValueError(f"{count} clusters are more than the {distinct} different rows of X.")
    if isinstance(start, str):
        one_of(start, ["spread", "random"], "start")
        rng = np.random.default_rng(seed)
        beginnings = [_first_centers(x, count, m, start, rng) for _ in range(starts)]
    else:
        beginnings = [units.standard(as_centers(start, table))]
        if len(beginnings[0]) != count:
            raise ValueError(f"start has {len(beginnings[0])} centres, but count is {count}.")

    run: Run = []
    points = _padded(x, count)
    for centers in beginnings:
        attempt, at_rest = _run(points, centers, m, max_iter, tol)
        if not run or attempt[-1][1] < run[-1][1] * (1 - 1e-9):
            run, converged = attempt, at_rest
    order = np.arange(count)
    if isinstance(start, str):
        members = crisp(squared_distances(run[-1][0], x))
        order = np.lexsort((members.argmax(axis=1), ~members.any(axis=1)))
    centers, objectives = zip(*run, strict=True)
    scaled = (j * units.scale * units.scale for j in objectives)
    history = list(map(Iteration, units.original(np.array(centers)[:, order]), scaled))
    result = Partition(table, units, history, m)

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
