"""Relational c-means (chapter D): fuzzy clusters from the dissimilarities D = 1 - R alone.

There are no coordinates, so a centre is a mixture of the objects: weights v that add up to 1.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..relations.inputs import Table, as_table, columns_like, first_true
from ..relations.similarities import as_similarity
from ..relations.types import Matrix, Seed
from . import runs
from .cmeans import memberships, pulls
from .method import Iteration, Method
from .partition import Partition, Plane
from .points import Units, random_split

ROUNDING = 1e-12  # A distance that is less negative than this is only a rounding error.


@dataclass(frozen=True, eq=False, kw_only=True)
class Mixtures(Iteration):
    """Centres as weights on the objects. `d2` is like them: a row for each cluster."""

    d2: Matrix
    beta: float


def relational_distances(D: Matrix, v: Matrix) -> Matrix:
    """d²ⱼᵢ = (D vⱼ)ᵢ - ½ vⱼᵀ D vⱼ. If D holds squared distances, this is ‖xᵢ - centre j‖².

    >>> relational_distances(np.array([[0.0, 16], [16, 0]]), np.array([[0.75, 0.25]]))
    array([[1., 9.]])
    """
    to_members = np.array([D @ v_j for v_j in v])
    among_members = (to_members * v).sum(axis=1, keepdims=True)
    return to_members - among_members / 2


def spread(d2: Matrix, v: Matrix, beta: float) -> tuple[Matrix, float]:
    """Hathaway and Bezdek's β-spread: the distances with β added to D off its diagonal, and β.

    That adds β ‖vⱼ - eᵢ‖² / 2 to d²ⱼᵢ. If one is still negative, β grows until none is.
    """
    growth = ((v**2).sum(axis=1, keepdims=True) - 2 * v + 1) / 2
    negative = d2 + beta * growth < -ROUNDING
    if negative.any():
        beta = float((-d2[negative] / growth[negative]).max())
    return np.maximum(d2 + beta * growth, 0), beta


@dataclass(frozen=True, eq=False)
class Relational(Method[Mixtures]):
    """The two halves. The loop's x is the matrix D."""

    m: float
    tol: float
    D: Matrix

    why_not_lines = "it needs coordinates, and a relation has none. Try fuzzy_silhouette"

    def distances(self, x: Matrix, state: Mixtures) -> Matrix:
        return state.d2.T

    def memberships(self, d2: Matrix, state: Mixtures) -> Matrix:
        return memberships(d2, self.m)

    def update(self, x: Matrix, u: Matrix, state: Mixtures) -> Mixtures:
        return self.mixtures(u, state.beta)

    def mixtures(self, u: Matrix, beta: float) -> Mixtures:
        """vⱼᵢ = uᵢⱼᵐ / Σᵢ uᵢⱼᵐ, with the distances to these centres."""
        pull = pulls(u, self.m).T
        v = pull / pull.sum(axis=1, keepdims=True)
        d2, beta = spread(relational_distances(self.D, v), v, beta)
        return Mixtures(v, d2=d2, beta=beta)

    def at_rest(self, history: list[Mixtures], following: Mixtures, n: int) -> bool:
        weight_moved = np.abs(following.centers - history[-1].centers).sum(axis=1)
        return bool(weight_moved.max() < self.tol)

    @cached_property
    def map(self) -> Matrix:
        """Points in a plane whose distances are roughly D, by classical scaling."""
        from scipy.linalg import eigh

        n = len(self.D)
        if n == 1:
            return np.zeros((1, 2))
        products = -(self.D**2) / 2
        products -= products.mean(axis=0)
        products -= products.mean(axis=1, keepdims=True)
        values, vectors = eigh(products, subset_by_index=[n - 2, n - 1])
        if len(values) < 2:  # Many equal eigenvalues can defeat the search for only two.
            values, vectors = np.linalg.eigh(products)
        points = vectors * np.sqrt(np.maximum(values, 0))
        points[:, points[0] > 0] *= -1  # Either sign would do. Always take the same.
        return points[:, [-1, -2]]


class RelationalPartition(Partition):
    """A partition whose `centers` have a weight for each object, and whose `features` are those."""

    method: Relational

    def _plane(self) -> Plane:
        points = self.method.map
        return Plane(points, self.centers @ points, ["map of 1 − R, across", "map of 1 − R, up"])

    def _new_distances(self, x: Matrix) -> Matrix:
        """From new objects, given by their similarities. β spreads them from every old one."""
        v, beta = self.centers, self._states[-1].beta
        among_members = (v @ self.method.D * v).sum(axis=1)
        growth = ((v**2).sum(axis=1) + 1) / 2
        d2 = (1 - x) @ v.T - among_members / 2 + beta * growth
        return np.maximum(d2, 0)

    def _new_rows(self, X: ArrayLike) -> Matrix:
        new = as_table(X)
        n = len(self.labels)
        if len(new.columns) != n:
            raise ValueError(
                f"A new object is placed by its similarities to the {n} objects, so give a row of "
                f"{n} for each, not of {len(new.columns)}. Write a single one as [[0.2, 0.9, …]]."
            )
        outside = (new.values < 0) | (new.values > 1)
        if outside.any():
            i, j = first_true(outside)
            raise ValueError(
                f"Similarities are from 0 to 1, but {new.cell(i, j)} is {new.values[i, j]:g}."
            )
        return columns_like(new, self._table, "X")


def relational_cmeans(
    R: ArrayLike,
    count: int,
    m: float = 2,
    *,
    seed: Seed = 0,
    starts: int = 10,
    max_iter: int = 1000,
    tol: float = 1e-6,
) -> Partition:
    """Fuzzy clusters from a similarity: make Σⱼ (Σᵢₖ uᵢⱼᵐ uₖⱼᵐ Dᵢₖ) / (2 Σᵢ uᵢⱼᵐ) least.

    Here D = 1 - R. If D is proportional to squared distances, this is c-means. If to plain
    distances, it is ``cluster::fanny`` of the R language.

    Parameters
    ----------
    R : Relation or matrix
        Reflexive and symmetric.
    count : int
        The number of clusters, c.
    m : float
        The exponent, above 1. Relations often need one nearer to 1 than tables do.
    seed : int or Generator
        The source of the random starts.
    starts : int
        How many runs to make. The one with the least J is kept.
    max_iter : int
        The most iterations in a run.
    tol : float
        A run stops when no centre's weights change by this much in all. With 0, it makes
        `max_iter` iterations.

    Returns
    -------
    Partition
        Its `centers` are weights on the objects, and `predict` takes the similarities of new
        objects to these. `beta` is what was added to D, and so counts in J, to keep every distance
        from being negative. It is usually 0.

    Examples
    --------
    >>> R = [[1, 0.9, 0.1, 0], [0.9, 1, 0.2, 0.1], [0.1, 0.2, 1, 0.8], [0, 0.1, 0.8, 1]]
    >>> relational_cmeans(R, 2).classes()
    [['x1', 'x2'], ['x3', 'x4']]
    """
    relation = as_similarity(R)
    plan = runs.as_plan(count, m, seed, starts, max_iter, tol)
    D = 1 - np.asarray(relation)
    method = Relational(plan.m, plan.tol, D)
    runs.check_enough_rows(D, count, "R")

    splits = [random_split(lambda some: D[some].T, len(D), count, plan.rng) for _ in range(starts)]
    firsts = [method.mixtures(u, beta=0.0) for u in splits]
    tried = runs.from_each(method, D, firsts, plan)
    run = runs.renumbered(method, D, runs.best(tried))

    labels = tuple(relation.labels)
    unchanged = Units(np.zeros((1, len(D))))
    result = RelationalPartition(method, Table(D, labels, labels), unchanged, run.history)
    if runs.all_alike(result.memberships):
        warnings.warn(
            "All the centres have met at the mean, so every membership is about equal. Try an m "
            "nearer to 1, such as 1.5 or 1.2.",
            stacklevel=2,
        )
    else:
        runs.warn_of_twins(result.memberships, "Try fewer clusters, or an m nearer to 1.")
        runs.warn_if_moving(run, method.tol)
    return result
