"""Gustafson and Kessel's method (chapter D): c-means in which each cluster has its own shape."""

import warnings
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..relations.inputs import as_table
from ..relations.types import Matrix, Seed
from . import runs
from .cmeans import CMeans, memberships, plain_run, pulls, weighted_means
from .method import Iteration, Method
from .partition import Partition
from .points import Units, random_split, squared_distances

RIDGE = 1e-8  # No cluster's variance is less than this share of the feature's own.


@dataclass(frozen=True, eq=False, kw_only=True)
class Shapes(Iteration):
    """Centres, each with its fuzzy covariance matrix F."""

    covariances: Matrix

    def in_original(self, units: Units) -> Self:
        covariances = self.covariances * units.scale * units.scale
        return replace(super().in_original(units), covariances=covariances)


def fuzzy_covariance(x: Matrix, pull: Matrix, center: Matrix) -> Matrix:
    """F = Σᵢ uᵢᵐ (xᵢ - v)(xᵢ - v)ᵀ / Σᵢ uᵢᵐ, where `pull` holds the uᵢᵐ of one cluster.

    >>> fuzzy_covariance(np.array([[0.0, 0], [4, 2]]), np.ones(2), np.array([2.0, 1]))
    array([[4., 2.],
           [2., 1.]])
    """
    offsets = x - center
    return (pull * offsets.T) @ offsets / pull.sum()


def shaped_distances(x: Matrix, center: Matrix, F: Matrix) -> Matrix:
    """d² = (x - v)ᵀ A (x - v), where A = det(F)^(1/p) F⁻¹ has determinant 1.

    >>> shaped_distances(np.array([[2.0, 0], [0, 2]]), np.zeros(2), np.diag([4.0, 1]))
    array([2., 8.])
    """
    p = len(F)
    log_det = np.linalg.slogdet(F).logabsdet  # The determinant itself could vanish.
    A = np.exp(log_det / p) * np.linalg.inv(F)
    offsets = x - center
    d2 = (offsets @ A * offsets).sum(axis=1)
    return np.maximum(d2, 0)


@dataclass(frozen=True, eq=False)
class GustafsonKessel(Method[Shapes]):
    """The two halves. The `ridge` is added to each F, so that a flat cluster has an inverse."""

    m: float
    tol: float
    ridge: Matrix

    why_not_lines = "it measures along straight lines, and Gustafson–Kessel clusters are not round"

    def distances(self, x: Matrix, state: Shapes) -> Matrix:
        clusters = zip(state.centers, state.covariances, strict=True)
        return np.array([shaped_distances(x, center, F) for center, F in clusters]).T

    def memberships(self, d2: Matrix, state: Shapes) -> Matrix:
        return memberships(d2, self.m)

    def update(self, x: Matrix, u: Matrix, state: Shapes) -> Shapes:
        return self.shapes(x, u)

    def shapes(self, x: Matrix, u: Matrix) -> Shapes:
        """The centres and covariances for these memberships."""
        all_pulls = pulls(u, self.m)
        centers = weighted_means(x, all_pulls, 1)
        clusters = zip(all_pulls.T, centers, strict=True)
        covariances = np.array([fuzzy_covariance(x, pull, center) for pull, center in clusters])
        return Shapes(centers, covariances=covariances + self.ridge)

    def at_rest(self, history: list[Shapes], following: Shapes, n: int) -> bool:
        largest_move = np.abs(following.centers - history[-1].centers).max()
        largest_change = np.abs(following.covariances - history[-1].covariances).max()
        return bool(max(largest_move, largest_change) < self.tol)


def gustafson_kessel(
    X: ArrayLike,
    count: int,
    m: float = 2,
    *,
    seed: Seed = 0,
    starts: int = 10,
    max_iter: int = 1000,
    tol: float = 1e-6,
) -> Partition:
    """Fuzzy clusters that may be long and slanted: ellipsoids of any shape, but of equal volume.

    Parameters
    ----------
    X : DataFrame or matrix
        A row for each object, and a column for each feature.
    count : int
        The number of clusters, c.
    m : float
        The exponent, above 1.
    seed : int or Generator
        The source of the random starts.
    starts : int
        How many runs to make. The first starts from c-means, and the others from random splits.
        The least J is kept, of the runs whose clusters all have p(p + 3)/2 objects or more, for p
        features. If there is no such run, the first is kept.
    max_iter : int
        The most iterations in a run.
    tol : float
        A run stops when no centre or covariance changes by this much, with the data scaled to a
        mean variance of 1. With 0, it makes `max_iter` iterations.

    Returns
    -------
    Partition
        With the `covariances` of its clusters.

    Examples
    --------
    >>> two_lines = [[x, y] for y in (0, 1) for x in (0, 10, 20, 30, 40)]
    >>> gustafson_kessel(two_lines, 2).assignments()
    array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])
    """
    table = as_table(X)
    plan = runs.as_plan(count, m, seed, starts, max_iter, tol)
    units = Units(table.values)
    x = units.standard(table.values)
    runs.check_enough_rows(x, count)

    variances = np.where(units.varying, x.var(axis=0), 1)
    method = GustafsonKessel(plan.m, plan.tol, RIDGE * np.diag(variances))
    plain = CMeans(plan.m, plan.tol)
    splits = [runs.last_memberships(plain, x, plain_run(plain, x, plan))]
    z = _whitened(x / np.sqrt(variances))

    def distances_to(some: list[int]) -> Matrix:
        return squared_distances(z, z[some])  # In whitened data, no direction is favoured.

    splits += [random_split(distances_to, len(z), count, plan.rng) for _ in range(starts - 1)]
    tried = runs.from_each(method, x, [method.shapes(x, u) for u in splits], plan)

    # A few points can lie flat by chance, and then cost almost nothing. So prefer the runs in
    # which each cluster has as many objects as its centre and covariance have numbers.
    p = z.shape[1]
    enough = p + p * (p + 1) // 2
    sound = [run for run in tried if _fewest(runs.last_memberships(method, x, run)) >= enough]
    run = runs.renumbered(method, x, runs.best(sound or tried[:1]))
    result = Partition(method, table, units, run.history)
    if _fewest(result.memberships) <= p:
        warnings.warn(
            f"A cluster has fewer than the {p + 1} objects that it takes to show a shape "
            "in these features. Try fewer clusters, fewer features, or c-means.",
            stacklevel=2,
        )
    runs.warn_of_twins(result.memberships, "Try fewer clusters, or an m nearer to 1.")
    runs.warn_if_moving(run, plan.tol)
    return result


def _whitened(x: Matrix) -> Matrix:
    """Centred data, stretched to be equally wide in each direction in which they vary at all."""
    directions, widths, _ = np.linalg.svd(x, full_matrices=False)
    return directions[:, widths**2 > RIDGE * len(x)]


def _fewest(u: Matrix) -> int:
    """The number of objects in the smallest class."""
    return int(np.bincount(u.argmax(axis=1), minlength=u.shape[1]).min())
